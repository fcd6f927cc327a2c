resource "lab_net_network" "main" {
  range = "10.0.0.0/16"

  route {
    to = "10.1.0.0/16"
  }
}
