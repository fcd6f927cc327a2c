# Imported by schemagen. To change this, write an override block in overrides.hcl.

function "widgets:assembly/v1:Line/inspect" {
  description = "Looks the line over."

  attribute "__self__" {
    type     = resource("widgets:assembly/v1:Line")
    required = true
    output   = "absent"
  }
  attribute "report" {
    type     = string
    computed = true
  }
  attribute "thorough" {
    type     = bool
    optional = true
    output   = "absent"
  }
}
