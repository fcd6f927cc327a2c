package "cloud" {
  format      = 1
  version     = "2.0.0"
  source      = "example/cloud"
  description = "Networks, machines and storage in an imaginary cloud."
  modules     = ["compute", "storage"]
  license     = "Apache-2.0"
  repository  = "https://example.com/cloud"
}
