resource "time_sleep" "delay" {
  create_duration = "30s"
}

resource "lab_server" "web" {
  count      = var.copies
  network    = lab_net_network.main[count.index].id
  peers      = lab_server.peer[*].id
  script     = "${random_id.suffix.hex}-%{stage}-${time_sleep.delay.id}"
  depends_on = [time_sleep.delay, lab_net_network.other]

  rule {
    port = lab_net_network.other.gateway[0].port
    open = local.is_public
  }
}

output "default" {
  value = var.copies > 0 ? lab_server.web[0].id : "none"
}

output "a_b" {
  value = var.c_d
}

output "aB" {
  value = var.cD
}
