ephemeral "random_password" {
  description = "A password that is never stored."

  attribute "length" {
    type        = number
    required    = true
    description = "How many characters to draw."
  }
  attribute "lower" {
    type        = bool
    optional    = true
    computed    = true
    default     = true
    description = "Whether small letters may appear."
  }
  attribute "min_lower" {
    type        = number
    optional    = true
    computed    = true
    default     = 0
    description = "The fewest small letters to draw."
  }
  attribute "upper" {
    type        = bool
    optional    = true
    computed    = true
    default     = true
    description = "Whether capital letters may appear."
  }
  attribute "min_upper" {
    type        = number
    optional    = true
    computed    = true
    default     = 0
    description = "The fewest capital letters to draw."
  }
  attribute "numeric" {
    type        = bool
    optional    = true
    computed    = true
    default     = true
    description = "Whether digits may appear."
  }
  attribute "min_numeric" {
    type        = number
    optional    = true
    computed    = true
    default     = 0
    description = "The fewest digits to draw."
  }
  attribute "special" {
    type        = bool
    optional    = true
    computed    = true
    default     = true
    description = "Whether punctuation marks may appear."
  }
  attribute "min_special" {
    type        = number
    optional    = true
    computed    = true
    default     = 0
    description = "The fewest punctuation marks to draw."
  }
  attribute "override_special" {
    type        = string
    optional    = true
    description = "The punctuation marks to draw from, in place of the usual ones."
  }
  attribute "result" {
    type        = string
    computed    = true
    sensitive   = true
    description = "The password."
  }
  attribute "bcrypt_hash" {
    type        = string
    computed    = true
    sensitive   = true
    description = "The password, hashed with bcrypt."
  }
}
