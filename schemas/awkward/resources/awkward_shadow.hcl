resource "awkward_shadow" {
  description = "Fields named like what a generated file uses."

  attribute "builtins" {
    type     = string
    optional = true
  }
  attribute "str" {
    type     = string
    optional = true
  }
  attribute "float" {
    type     = string
    optional = true
  }
  attribute "property" {
    type     = string
    optional = true
  }
  attribute "self" {
    type     = string
    optional = true
  }
  attribute "pulumi" {
    type     = string
    optional = true
  }
  attribute "type" {
    type     = string
    optional = true
  }
  attribute "resource_name" {
    type     = string
    optional = true
  }
  attribute "node" {
    type     = string
    optional = true
  }
  attribute "element_type" {
    type     = string
    optional = true
  }
  attribute "opts" {
    type     = string
    optional = true
  }
  attribute "args" {
    type     = string
    optional = true
  }
  attribute "urn" {
    type     = string
    optional = true
  }
  attribute "id" {
    type     = string
    optional = true
  }
  attribute "constructor" {
    type     = string
    optional = true
  }
  attribute "to_string" {
    type     = string
    optional = true
  }
  attribute "friendly_unique_id" {
    type     = string
    optional = true
  }
  attribute "list" {
    type     = list(string)
    optional = true
  }
  attribute "bool" {
    type     = bool
    optional = true
  }
  block "typing" {
    nesting   = "list"
    max_items = 1

    attribute "builtins" {
      type     = string
      optional = true
    }
    attribute "str" {
      type     = string
      optional = true
    }
    attribute "property" {
      type     = string
      optional = true
    }
    attribute "self" {
      type     = string
      optional = true
    }
    attribute "pulumi" {
      type     = string
      optional = true
    }
    attribute "element_type" {
      type     = string
      optional = true
    }
    attribute "internal_value" {
      type     = string
      optional = true
    }
    attribute "fqn" {
      type     = string
      optional = true
    }
    attribute "get" {
      type     = string
      optional = true
    }
    attribute "float" {
      type     = number
      optional = true
    }
  }
}
