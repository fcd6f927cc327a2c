resource "cloud_storage_tape" {
  description = "An archive on tape."
  shape       = "named"
}
