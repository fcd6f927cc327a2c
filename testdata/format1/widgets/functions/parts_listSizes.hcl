# Imported by schemagen. To change this, write an override block in overrides.hcl.

function "widgets:parts:listSizes" {
  description = "Lists the sizes in stock."

  attribute "sizes" {
    type     = list(integer)
    computed = true
  }
}
