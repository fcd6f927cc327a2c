resource "awkward_default_route" {
  description = "A module that is a keyword in TypeScript and Go."

  attribute "value" {
    type     = string
    optional = true
  }
}
