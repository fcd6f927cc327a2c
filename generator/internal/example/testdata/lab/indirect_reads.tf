data "lab_image" "base" {
  family = "a"
}

locals {
  image = data.lab_image.base
}

resource "lab_server" "a" {
  network = local.image.link
}
