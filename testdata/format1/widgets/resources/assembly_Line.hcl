# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "widgets:assembly/v1:Line" {
  description = "A component that makes several widgets."
  component   = true
  methods     = { inspect = "widgets:assembly/v1:Line/inspect" }

  attribute "labels" {
    type     = plain(map(string))
    optional = true
    output   = "absent"
  }
  attribute "stations" {
    type        = plain(integer)
    required    = true
    description = "How many stations to build."
    output      = "absent"
  }
  attribute "widgets" {
    type     = list(resource("widgets:index:Widget"))
    computed = true
  }
}
