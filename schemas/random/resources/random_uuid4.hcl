resource "random_uuid4" {
  description = "A UUID of version 4."

  attribute "keepers" {
    type        = map(string)
    optional    = true
    replaces    = true
    description = "Any values. A change to one of them draws again."
  }
  attribute "result" {
    type        = string
    computed    = true
    description = "The UUID."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
}
