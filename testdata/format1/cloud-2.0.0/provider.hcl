# Imported by schemagen. To change this, write an override block in overrides.hcl.

provider {
  description = "Signs in to the cloud."

  attribute "region" {
    type        = string
    optional    = true
    description = "Where resources go when they name no region."
  }
  attribute "token" {
    type        = string
    optional    = true
    sensitive   = true
    description = "The key that signs each request."
  }
  block "retry" {
    nesting     = "list"
    max_items   = 1
    description = "How to repeat a request that failed."

    attribute "attempts" {
      type        = number
      optional    = true
      default     = 3
      description = "How many times to try."
    }
  }
}
