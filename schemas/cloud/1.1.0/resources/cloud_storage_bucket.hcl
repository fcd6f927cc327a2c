resource "cloud_storage_bucket" {
  description = "A place to keep objects."
  shape       = "named"

  attribute "storage_class" {
    type        = string
    optional    = true
    default     = "hot"
    one_of      = ["hot", "cold"]
    description = <<-EOT
      How the objects are kept.

      - `hot`: read at any time.
      - `cold`: cheaper to keep.
        - A read takes up to an hour.
    EOT
  }
  attribute "versioned" {
    type        = bool
    optional    = true
    default     = false
    description = "Whether overwritten objects are kept."
  }
  attribute "url" {
    type        = string
    computed    = true
    description = "Where the bucket is served."
  }
  block "lifecycle_rule" {
    nesting     = "set"
    description = "Removes objects as they age."

    attribute "prefix" {
      type        = string
      optional    = true
      description = "The start of the names that the rule covers."
    }
    attribute "age_days" {
      type        = number
      required    = true
      description = "How old an object must be."
    }
  }
}
