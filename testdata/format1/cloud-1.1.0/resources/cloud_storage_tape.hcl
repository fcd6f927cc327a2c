# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "cloud_storage_tape" {
  description = "An archive on tape."
  deprecated  = "Use a `cloud_storage_bucket` whose `storage_class` is `cold`."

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
}
