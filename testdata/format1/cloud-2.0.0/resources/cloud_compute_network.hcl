# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "cloud_compute_network" {
  description = "A private network that machines and endpoints join."

  attribute "cidr" {
    type        = string
    required    = true
    replaces    = true
    description = "The range of addresses, such as `10.0.0.0/16`."
  }
  attribute "gateway" {
    type        = string
    computed    = true
    description = "The address of the router."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "labels" {
    type        = map(string)
    optional    = true
    description = "Keys and values to find the resource by."
  }
  attribute "mtu" {
    type        = number
    optional    = true
    default     = 1500
    description = "The size of the largest packet, in bytes."
  }
  attribute "name" {
    type        = string
    required    = true
    replaces    = true
    description = "A name that is unique in the project."
  }
  block "timeouts" {
    nesting = "single"

    attribute "create" {
      type        = string
      optional    = true
      description = "How long to wait for the resource to be created."
    }
    attribute "delete" {
      type        = string
      optional    = true
      description = "How long to wait for the resource to be deleted."
    }
  }
}
