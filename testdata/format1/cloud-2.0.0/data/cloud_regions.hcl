# Imported by schemagen. To change this, write an override block in overrides.hcl.

data "cloud_regions" {
  description = "The regions that the account can use."

  attribute "continent" {
    type        = string
    optional    = true
    description = "Keeps only the regions on this continent."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "names" {
    type        = list(string)
    computed    = true
    description = "The names of the regions."
  }
}
