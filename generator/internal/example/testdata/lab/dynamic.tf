variable "rules" {
  type    = list(object({ port = number, open = bool }))
  default = [{ port = 22, open = false }]
}

variable "big" {
  default = false
}

resource "lab_server" "edge" {
  network = "edge"
  dynamic "rule" {
    for_each = var.rules
    content {
      port = rule.value.port
      open = rule.value.open
    }
  }
  script = var.big ? "grow" : null
}
