# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "widgets:parts:Gear" {
  description = "A gear inside a widget."

  attribute "finish" {
    type     = ref("widgets:parts:Finish")
    optional = true
  }
  attribute "lambda" {
    type     = list(list(number))
    optional = true
  }
  attribute "ratio" {
    type     = ref("widgets:parts:Ratio")
    optional = true
  }
  attribute "teeth" {
    type     = ref("widgets:parts:Teeth")
    required = true
  }
  attribute "widget" {
    type     = resource("widgets:index:Widget")
    optional = true
  }
}
