# Imported by schemagen. To change this, write an override block in overrides.hcl.

data "cloud_compute_image" {
  description = "The newest disk image of a family."

  attribute "family" {
    type        = string
    required    = true
    description = "The family to look in."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "size_gb" {
    type        = number
    computed    = true
    description = "The size of the image."
  }
  block "filter" {
    nesting     = "list"
    description = "Narrows the search."

    attribute "name" {
      type        = string
      required    = true
      description = "The property to compare."
    }
    attribute "values" {
      type        = list(string)
      required    = true
      description = "The values that match."
    }
  }
}
