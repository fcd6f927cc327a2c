resource "random_string" {
  description    = "A string that is no secret."
  schema_version = 2
  shape          = "characters"

  attribute "result" {
    type        = string
    computed    = true
    description = "The string."
  }
}
