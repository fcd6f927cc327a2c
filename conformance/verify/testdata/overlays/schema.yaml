name: shop
version: 1.0.0
resources:
  shop:index:Basket:
    isComponent: true
    isOverlay: true
  shop:index:Till: {}
