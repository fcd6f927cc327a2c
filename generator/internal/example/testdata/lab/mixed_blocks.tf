variable "has_disk" {
  default = true
}

resource "lab_server" "mixed" {
  network = "edge"
  rule {
    port = 1
  }
  dynamic "rule" {
    for_each = [80, 443]
    iterator = port
    content {
      port = port.value
    }
  }
  dynamic "disk" {
    for_each = var.has_disk ? [1] : []
    content {
      size = 10
    }
  }
}
