data "awkward_application" {
  description = "Shares its name with a resource."

  attribute "lambda" {
    type     = string
    optional = true
  }
  attribute "self" {
    type     = string
    computed = true
  }
  block "filter" {
    nesting = "set"

    attribute "values" {
      type     = list(string)
      required = true
    }
  }
  attribute "results" {
    type     = list(object({ name = string }))
    computed = true
  }
}
