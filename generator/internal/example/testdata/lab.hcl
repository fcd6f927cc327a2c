package "lab" {
  format  = 1
  version = "1.0.0"
  source  = "example/lab"
  modules = ["net"]
}

provider {
  attribute "region" {
    type     = string
    optional = true
  }
}

resource "lab_net_network" {
  attribute "id" {
    type     = string
    computed = true
  }
  attribute "range" {
    type     = string
    required = true
  }
  attribute "note" {
    type     = string
    optional = true
  }
  attribute "labels" {
    type     = map(string)
    optional = true
  }
  attribute "route" {
    type     = list(object({ to = string, via = string }))
    optional = true
  }
  attribute "zones" {
    type     = list(string)
    computed = true
  }
  attribute "gateway" {
    type     = list(object({ address = string, port = number }))
    computed = true
  }
}

resource "lab_server" {
  attribute "id" {
    type     = string
    computed = true
  }
  attribute "network" {
    type     = string
    required = true
  }
  attribute "peers" {
    type     = set(string)
    optional = true
  }
  attribute "script" {
    type     = string
    optional = true
  }
  attribute "extra" {
    type     = any
    optional = true
  }
  block "disk" {
    nesting   = "list"
    max_items = 1
    attribute "size" {
      type     = number
      required = true
    }
    attribute "image" {
      type     = string
      optional = true
    }
  }
  block "rule" {
    nesting = "list"
    attribute "port" {
      type     = number
      required = true
    }
    attribute "open" {
      type     = bool
      optional = true
    }
  }
}

data "lab_image" {
  attribute "family" {
    type     = string
    required = true
  }
  attribute "link" {
    type     = string
    computed = true
  }
  block "filter" {
    nesting = "list"
    attribute "arch" {
      type     = string
      required = true
    }
  }
}

data "lab_token" {
  attribute "passphrase" {
    type      = string
    computed  = true
    sensitive = true
  }
}
