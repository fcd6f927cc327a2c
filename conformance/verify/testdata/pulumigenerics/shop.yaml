name: shop
version: 1.0.0
language:
  go: {importBasePath: example.com/shop/sdk/go/shop, generics: side-by-side}
types:
  shop:index:Size: {type: string, enum: [{value: small}]}
  shop:index:Item:
    type: object
    properties:
      count: {type: integer, default: 1}
      coupon: {type: string, secret: true}
      size: {$ref: "#/types/shop:index:Size"}
      parts: {type: array, items: {$ref: "#/types/shop:index:Item"}}
resources:
  shop:index:Cart:
    inputProperties: &cart
      gift: {type: boolean, default: true}
      item: {$ref: "#/types/shop:index:Item"}
      note: {type: string}
    properties: *cart
functions:
  shop:index:getPrice:
    inputs: {properties: {item: {$ref: "#/types/shop:index:Item"}}}
    outputs: {properties: {result: {type: string}}, required: [result]}
