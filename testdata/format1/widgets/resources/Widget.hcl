# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "widgets:index:Widget" {
  description = "A thing that the factory makes."
  aliases     = ["widgets:index:Gadget"]
  has_state   = true

  attribute "batch" {
    type               = integer
    optional           = true
    computed           = true
    replace_on_changes = true
  }
  attribute "colour" {
    type        = union([string, ref("widgets:index:Colour")])
    optional    = true
    description = "A known colour, or any other."
  }
  attribute "drawings" {
    type     = archive
    optional = true
  }
  attribute "extra" {
    type     = any
    optional = true
  }
  attribute "finishes" {
    type     = map(ref("widgets:parts:Finish"))
    optional = true
  }
  attribute "manual" {
    type     = asset
    optional = true
  }
  attribute "metadata" {
    type     = json
    optional = true
  }
  attribute "name" {
    type        = string
    required    = true
    replaces    = true
    description = "What the widget is called."
  }
  attribute "outline" {
    type = union([ref("widgets:index:Circle"), ref("widgets:index:Square")], {
      discriminator = "kind"
      mapping       = { circle = "widgets:index:Circle", square = "widgets:index:Square" }
    })
    optional = true
  }
  attribute "rule" {
    type     = ref("widgets:index:Rule")
    optional = true
  }
  attribute "serialNumber" {
    type        = string
    computed    = true
    description = "The number stamped on the widget."
  }
  attribute "size" {
    type       = string
    optional   = true
    deprecated = "Use `outline`."
  }
  attribute "unlockCode" {
    type      = string
    optional  = true
    sensitive = true
    output    = "absent"
  }
}
