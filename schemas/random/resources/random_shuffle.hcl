resource "random_shuffle" {
  description = "A list in a new order."

  attribute "input" {
    type        = list(string)
    required    = true
    replaces    = true
    description = "The strings to shuffle."
  }
  attribute "result_count" {
    type        = number
    optional    = true
    replaces    = true
    description = "How many strings to return."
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
    type        = list(string)
    computed    = true
    description = "The shuffled strings."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
}
