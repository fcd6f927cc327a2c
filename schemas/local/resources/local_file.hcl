resource "local_file" {
  description = "A file that is written to disk."
  shape       = "checksums"

  attribute "filename" {
    type        = string
    required    = true
    replaces    = true
    description = "Where to write the file. Missing folders are made."
  }
  attribute "content" {
    type        = string
    optional    = true
    replaces    = true
    description = "The text to write."
  }
  attribute "content_base64" {
    type        = string
    optional    = true
    replaces    = true
    description = "The bytes to write, in base64."
  }
  attribute "source" {
    type        = string
    optional    = true
    replaces    = true
    description = "A file to copy."
  }
  attribute "file_permission" {
    type        = string
    optional    = true
    computed    = true
    replaces    = true
    description = "The mode of the file, in octal."
  }
  attribute "directory_permission" {
    type        = string
    optional    = true
    computed    = true
    replaces    = true
    description = "The mode of new folders, in octal."
  }
  attribute "sensitive_content" {
    type        = string
    optional    = true
    sensitive   = true
    replaces    = true
    deprecated  = "Use `local_sensitive_file`."
    description = "Secret text to write."
  }
  page {
    example "A greeting" {
      hcl = <<-EOT
        resource "local_file" "greeting" {
          filename = "out/greeting.txt"
          content  = "Good morning"
        }
      EOT
    }
  }
}
