provider "lab" {
  region = "west"
}

resource "lab_server" "web" {
  network = "main"

  disk {
    size = 10
  }
}

output "disk_count" {
  value = length(lab_server.web.disk)
}
