# The part of the tls provider that has a secret inside a block.
package "tls" {
  source  = "hashicorp/tls"
  version = "4.3.0"
}

provider {
  block "proxy" {
    nesting   = "list"
    max_items = 1

    attribute "password" {
      type      = string
      optional  = true
      sensitive = true
    }

    attribute "url" {
      type     = string
      optional = true
    }

    attribute "username" {
      type     = string
      optional = true
    }
  }
}

resource "tls_private_key" {
  attribute "algorithm" {
    type     = string
    required = true
  }
}
