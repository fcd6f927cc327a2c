# Imported by schemagen. To change this, write an override block in overrides.hcl.

function "widgets:index:getWidget" {
  description = "Finds a widget by name."

  attribute "colour" {
    type     = ref("widgets:index:Colour")
    computed = true
  }
  attribute "finish" {
    type     = ref("widgets:parts:Finish")
    computed = true
    output   = "optional"
  }
  attribute "name" {
    type     = string
    required = true
  }
}
