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
    default     = 1460
    description = "The size of the largest packet, in bytes."
  }
  attribute "legacy_routing" {
    type        = bool
    optional    = true
    deprecated  = "Every network is regional from 2.0.0."
    description = "Whether routes ignore regions."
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
