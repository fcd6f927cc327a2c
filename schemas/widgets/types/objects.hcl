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

type "widgets:parts:Finish" {
  description = "How a part is painted."

  attribute "colour" {
    type     = ref("widgets:index:Colour")
    optional = true
    default  = "red"
  }
  attribute "coats" {
    type     = integer
    optional = true
    default  = 2
  }
  attribute "recipe" {
    type      = string
    optional  = true
    sensitive = true
  }
}
