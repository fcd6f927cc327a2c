data "local_sensitive_file" {
  description = "A secret file that is read from disk."
  shape       = "checksums"

  attribute "filename" {
    type        = string
    required    = true
    description = "The file to read."
  }
  attribute "content" {
    type        = string
    computed    = true
    sensitive   = true
    description = "The text of the file."
  }
  attribute "content_base64" {
    type        = string
    computed    = true
    sensitive   = true
    description = "The bytes of the file, in base64."
  }
}
