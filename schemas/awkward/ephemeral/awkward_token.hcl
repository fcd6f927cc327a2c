ephemeral "awkward_token" {
  description = "A secret that is never stored."

  attribute "scope" {
    type     = string
    required = true
  }
  attribute "value" {
    type      = string
    computed  = true
    sensitive = true
  }
}
