shape "characters" {
  attribute "length" {
    type        = number
    required    = true
    replaces    = true
    description = "How many characters to draw."
  }
  attribute "lower" {
    type        = bool
    optional    = true
    computed    = true
    replaces    = true
    default     = true
    description = "Whether small letters may appear."
  }
  attribute "min_lower" {
    type        = number
    optional    = true
    computed    = true
    replaces    = true
    default     = 0
    description = "The fewest small letters to draw."
  }
  attribute "upper" {
    type        = bool
    optional    = true
    computed    = true
    replaces    = true
    default     = true
    description = "Whether capital letters may appear."
  }
  attribute "min_upper" {
    type        = number
    optional    = true
    computed    = true
    replaces    = true
    default     = 0
    description = "The fewest capital letters to draw."
  }
  attribute "numeric" {
    type        = bool
    optional    = true
    computed    = true
    replaces    = true
    default     = true
    description = "Whether digits may appear."
  }
  attribute "min_numeric" {
    type        = number
    optional    = true
    computed    = true
    replaces    = true
    default     = 0
    description = "The fewest digits to draw."
  }
  attribute "special" {
    type        = bool
    optional    = true
    computed    = true
    replaces    = true
    default     = true
    description = "Whether punctuation marks may appear."
  }
  attribute "min_special" {
    type        = number
    optional    = true
    computed    = true
    replaces    = true
    default     = 0
    description = "The fewest punctuation marks to draw."
  }
  attribute "override_special" {
    type        = string
    optional    = true
    replaces    = true
    description = "The punctuation marks to draw from, in place of the usual ones."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "keepers" {
    type        = map(string)
    optional    = true
    replaces    = true
    description = "Any values. A change to one of them draws again."
  }
  attribute "number" {
    type        = bool
    optional    = true
    computed    = true
    replaces    = true
    deprecated  = "Use `numeric`."
    description = "An earlier name of `numeric`."
  }
}
