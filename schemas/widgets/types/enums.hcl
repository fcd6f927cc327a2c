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

enum "widgets:parts:Teeth" {
  type = integer

  member "Coarse" {
    value = 8
  }
  member "Fine" {
    value = 32
  }
}

enum "widgets:parts:Ratio" {
  type = number

  member "Half" {
    value = 0.5
  }
  member "Double" {
    value = 2
  }
}
