resource "lab_net_network" "main" {
  range = "10.0.0.0/16"
}

data "lab_image" "base" {
  family = lab_net_network.main.range

  filter {
    arch = lab_net_network.main.id
  }
}
