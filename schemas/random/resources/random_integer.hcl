resource "random_integer" {
  description = "A whole number from a range."

  attribute "min" {
    type        = number
    required    = true
    replaces    = true
    description = "The lowest possible result."
  }
  attribute "max" {
    type        = number
    required    = true
    replaces    = true
    description = "The highest possible result."
  }
  attribute "seed" {
    type        = string
    optional    = true
    replaces    = true
    description = "Makes the draw repeatable."
  }
  attribute "keepers" {
    type        = map(string)
    optional    = true
    replaces    = true
    description = "Any values. A change to one of them draws again."
  }
  attribute "result" {
    type        = number
    computed    = true
    description = "The number."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
}
