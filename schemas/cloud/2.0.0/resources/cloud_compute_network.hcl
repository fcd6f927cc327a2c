resource "cloud_compute_network" {
  description = "A private network that machines and endpoints join."
  shape       = "named"

  attribute "cidr" {
    type        = string
    required    = true
    replaces    = true
    description = "The range of addresses, such as `10.0.0.0/16`."
  }
  attribute "mtu" {
    type        = number
    optional    = true
    default     = 1500
    description = "The size of the largest packet, in bytes."
  }
  attribute "gateway" {
    type        = string
    computed    = true
    description = "The address of the router."
  }
  block "timeouts" {
    nesting = "single"
    shape   = "timeouts"
  }
}
