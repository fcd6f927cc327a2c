# Declared before what it refers to.
resource "lab_server" "default" {
  provider = lab.west
  network  = lab_net_network.default.note # An optional output for a required input.
  peers    = [lab_net_network.default.gateway.0.address, lab_net_network.default.id]
  script   = <<-EOT
    #!/bin/sh
    echo "$${HOME} 100% on ${lab_net_network.default.range}:${lab_net_network.default.gateway[0].port}"
  EOT
  extra    = { size = 1, of = [lab_net_network.default.id] }
  disk {
    size  = "60"
    image = data.lab_image.default.link
  }
  rule {
    port = 80
  }
  rule {
    port = 443
    open = "true"
  }
  depends_on = [lab_net_network.default]
  lifecycle {
    prevent_destroy = true
    ignore_changes  = [disk[0].size, script]
  }
}

provider "lab" {
  alias  = "west"
  region = "west"
}

resource "lab_net_network" "default" {
  range  = cidrsubnet("10.0.0.0/16", 8, 2)
  note   = trimspace(file("${path.module}/note.txt"))
  labels = { "Cost-Centre/ID" = 7, "${data.lab_image.default.family}-key" = "x" }
}

data "lab_image" "default" {
  family = "base"
  filter {
    arch = "arm"
  }
}

output "disk_size" {
  value = lab_server.default.disk[0].size * 2
}

output "gateways" {
  value = join(",", lab_net_network.default.gateway[*].address)
}
