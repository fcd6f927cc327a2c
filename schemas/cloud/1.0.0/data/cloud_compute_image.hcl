data "cloud_compute_image" {
  description = "The newest disk image of a family."

  attribute "family" {
    type        = string
    required    = true
    description = "The family to look in."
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
  attribute "size_gb" {
    type        = number
    computed    = true
    description = "The size of the image."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
}
