data "local_file" {
  description = "A file that is read from disk."
  shape       = "checksums"

  attribute "filename" {
    type        = string
    required    = true
    description = "The file to read."
  }
  attribute "content" {
    type        = string
    computed    = true
    description = "The text of the file."
  }
  attribute "content_base64" {
    type        = string
    computed    = true
    description = "The bytes of the file, in base64."
  }
}
