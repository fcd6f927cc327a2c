shape "named" {
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "name" {
    type        = string
    required    = true
    replaces    = true
    description = "A name that is unique in the project."
  }
  attribute "labels" {
    type        = map(string)
    optional    = true
    description = "Keys and values to find the resource by."
  }
}

shape "timeouts" {
  attribute "create" {
    type        = string
    optional    = true
    description = "How long to wait for the resource to be created."
  }
  attribute "delete" {
    type        = string
    optional    = true
    description = "How long to wait for the resource to be deleted."
  }
}
