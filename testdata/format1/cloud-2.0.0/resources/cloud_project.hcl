# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "cloud_project" {
  description = "A group of resources that share a bill."

  attribute "budget" {
    nesting     = "single"
    optional    = true
    description = "Warns when spending is high."

    attribute "amount" {
      type        = number
      required    = true
      description = "The monthly limit."
    }
    attribute "notify" {
      type        = list(string)
      optional    = true
      description = "Who is told."
    }
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "labels" {
    type        = map(string)
    optional    = true
    description = "Keys and values to find the resource by."
  }
  attribute "name" {
    type        = string
    required    = true
    replaces    = true
    description = "A name that is unique in the project."
  }
}
