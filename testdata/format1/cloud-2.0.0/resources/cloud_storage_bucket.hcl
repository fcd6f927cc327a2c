# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "cloud_storage_bucket" {
  description = "A place to keep objects."

  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "labels" {
    type        = map(string)
    optional    = true
    description = "Keys and values to find the resource by."
  }
  attribute "name" {
    type        = string
    required    = true
    replaces    = true
    description = "A name that is unique in the project."
  }
  attribute "storage_class" {
    type        = string
    optional    = true
    replaces    = true
    default     = "hot"
    one_of      = ["hot", "cold"]
    description = <<-EOT
      How the objects are kept.

      - `hot`: read at any time.
      - `cold`: cheaper to keep.
        - A read takes up to an hour.
    EOT
  }
  attribute "url" {
    type        = string
    computed    = true
    description = "Where the bucket is served."
  }
  attribute "versioned" {
    type        = bool
    optional    = true
    default     = false
    description = "Whether overwritten objects are kept."
  }
  block "lifecycle_rule" {
    nesting     = "set"
    description = "Removes objects as they age."

    attribute "age_days" {
      type        = number
      required    = true
      description = "How old an object must be."
    }
    attribute "prefix" {
      type        = string
      optional    = true
      description = "The start of the names that the rule covers."
    }
  }
}
