shape "settings" {
  attribute "endpoint" {
    type        = string
    optional    = true
    default     = "https://example.com"
    environment = ["WIDGETS_ENDPOINT", "WIDGETS_URL"]
    description = "Where the factory is."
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
    environment = ["WIDGETS_TOKEN"]
    description = "The key that signs each request."
  }
}

provider {
  description = "Signs in to the factory."
  shape       = "settings"
}

config {
  shape = "settings"
}
