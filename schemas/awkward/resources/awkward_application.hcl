resource "awkward_application" {
  description = "Its output type meets another resource."

  attribute "value" {
    type     = string
    optional = true
  }
}
