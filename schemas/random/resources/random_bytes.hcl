resource "random_bytes" {
  description = "Secret bytes, such as a key."

  attribute "length" {
    type        = number
    required    = true
    replaces    = true
    description = "How many bytes to draw."
  }
  attribute "keepers" {
    type        = map(string)
    optional    = true
    replaces    = true
    description = "Any values. A change to one of them draws again."
  }
  attribute "base64" {
    type        = string
    computed    = true
    sensitive   = true
    description = "The bytes in base64."
  }
  attribute "hex" {
    type        = string
    computed    = true
    sensitive   = true
    description = "The bytes in hexadecimal."
  }
}
