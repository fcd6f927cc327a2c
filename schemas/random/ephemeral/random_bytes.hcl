ephemeral "random_bytes" {
  description = "Secret bytes that are never stored."

  attribute "length" {
    type        = number
    required    = true
    description = "How many bytes to draw."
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
