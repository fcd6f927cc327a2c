variable "tags" {
  type    = map(string)
  default = { Name = "web", "app.kubernetes.io/name" = "x" }
}

variable "enabled" {
  default = false
}

locals {
  offset = 0
}

resource "random_id" "web" {
  count       = 2
  byte_length = 4
}

resource "random_id" "web-1" {
  byte_length = 4
}

output "tags" {
  value = var.tags
}

output "directory" {
  value = var.enabled ? "" : "C:\\temp"
}

output "texts" {
  value = ["C:\\temp\\new", "say \"hi\"", "[a", "42", "one\ntwo"]
}

output "offset" {
  value = local.offset
}
