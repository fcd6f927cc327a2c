resource "random_id" {
  description = "A short identifier that makes a name unique."

  attribute "byte_length" {
    type        = number
    required    = true
    replaces    = true
    description = "How many bytes to draw."
  }
  attribute "prefix" {
    type        = string
    optional    = true
    replaces    = true
    description = "Text to put before each form of the identifier."
  }
  attribute "keepers" {
    type        = map(string)
    optional    = true
    replaces    = true
    description = "Any values. A change to one of them draws again."
  }
  attribute "b64_std" {
    type        = string
    computed    = true
    description = "The identifier in base64."
  }
  attribute "b64_url" {
    type        = string
    computed    = true
    description = "The identifier in the base64 that is safe in a URL."
  }
  attribute "dec" {
    type        = string
    computed    = true
    description = "The identifier in decimal."
  }
  attribute "hex" {
    type        = string
    computed    = true
    description = "The identifier in hexadecimal."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
}
