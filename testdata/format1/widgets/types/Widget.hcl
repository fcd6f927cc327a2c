# Imported by schemagen. To change this, write an override block in overrides.hcl.

enum "widgets:index:Colour" {
  type        = string
  description = "The paint on a widget."

  member {
    value       = "red"
    description = "The usual one."
  }
  member {
    value = "sea-green"
  }
  member "Blue" {
    value = "#00f"
  }
  member {
    value      = "mauve"
    deprecated = "No longer made."
  }
}

type "widgets:parts:Finish" {
  description = "How a part is painted."

  attribute "coats" {
    type     = integer
    optional = true
    default  = 2
  }
  attribute "colour" {
    type     = ref("widgets:index:Colour")
    optional = true
    default  = "red"
  }
  attribute "recipe" {
    type      = string
    optional  = true
    sensitive = true
  }
}

type "widgets:index:Circle" {
  attribute "kind" {
    type     = string
    required = true
    const    = "circle"
  }
  attribute "radius" {
    type     = number
    optional = true
    default  = 1.5
  }
}

type "widgets:index:Square" {
  attribute "kind" {
    type     = string
    required = true
    const    = "square"
  }
  attribute "side" {
    type     = number
    required = true
  }
}

type "widgets:index:Rule" {
  description = "A type that contains itself."

  attribute "operator" {
    type     = ref("widgets:index:Operator")
    required = true
  }
  attribute "rules" {
    type        = list(ref("widgets:index:Rule"))
    optional    = true
    description = "The rules that the operator joins."
  }
  attribute "unless" {
    type     = ref("widgets:index:Rule")
    optional = true
  }
}

enum "widgets:index:Operator" {
  type        = string
  description = "Values that make poor names."

  member {
    value = ""
  }
  member {
    value = "*"
  }
  member {
    value = "<="
  }
  member {
    value = "1"
  }
  member {
    value = "and"
  }
  member {
    value = "AND"
  }
}
