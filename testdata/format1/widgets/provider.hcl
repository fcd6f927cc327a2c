# Imported by schemagen. To change this, write an override block in overrides.hcl.

provider {
  description = "Signs in to the factory."

  attribute "endpoint" {
    type        = string
    optional    = true
    default     = "https://example.com"
    description = "Where the factory is."
    environment = ["WIDGETS_ENDPOINT", "WIDGETS_URL"]
  }
  attribute "retries" {
    type        = integer
    optional    = true
    default     = 3
    description = "How many times to try."
  }
  attribute "token" {
    type        = string
    optional    = true
    sensitive   = true
    description = "The key that signs each request."
    environment = ["WIDGETS_TOKEN"]
  }
}
