resource "awkward_derived" {
  description = "Fields whose derived names meet real ones."

  attribute "x" {
    type     = string
    optional = true
  }
  attribute "reset_x" {
    type     = string
    optional = true
  }
  attribute "x_input" {
    type     = string
    optional = true
  }
  attribute "put_rule" {
    type     = string
    optional = true
  }
  attribute "ip_v4" {
    type     = string
    optional = true
  }
  attribute "ipv4" {
    type     = string
    optional = true
  }
  attribute "a_1" {
    type     = string
    optional = true
  }
  attribute "a1" {
    type     = string
    optional = true
  }
  attribute "2fa" {
    type     = string
    optional = true
  }
  attribute "dashed-name" {
    type     = string
    optional = true
  }
  attribute "_leading" {
    type     = string
    optional = true
  }
  block "rule" {
    nesting = "list"

    attribute "value" {
      type     = string
      optional = true
    }
  }
  attribute "rules" {
    type     = list(string)
    optional = true
  }
  attribute "world" {
    nesting  = "map"
    optional = true

    attribute "value" {
      type     = string
      optional = true
    }
  }
  block "world_map" {
    nesting   = "list"
    max_items = 1

    attribute "value" {
      type     = string
      optional = true
    }
  }
  block "item" {
    nesting = "list"

    attribute "value" {
      type     = string
      optional = true
    }
  }
  block "item_list" {
    nesting   = "list"
    max_items = 1

    attribute "value" {
      type     = string
      optional = true
    }
  }
  block "item_array" {
    nesting   = "list"
    max_items = 1

    attribute "value" {
      type     = string
      optional = true
    }
  }
  block "config" {
    nesting   = "list"
    max_items = 1

    attribute "value" {
      type     = string
      optional = true
    }
  }
  block "state" {
    nesting   = "list"
    max_items = 1

    attribute "value" {
      type     = string
      optional = true
    }
  }
}
