resource "cloud_storage_tape" {
  description = "An archive on tape."
  deprecated  = "Use a `cloud_storage_bucket` whose `storage_class` is `cold`."
  shape       = "named"
}
