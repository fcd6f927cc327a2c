# With pulumi.hcl and the schemas folder, this sets every field of the model.
package "renamed" {
  provider_name  = "rare"
  go_module      = "example.com/rare"
  npm_name       = "@example/rare"
  python_name    = "example-rare"
  plugin_version = "1.3.0"
}

shape "described" {
  attribute "for" {
    type        = tuple([])
    optional    = true
    description = "Too much to say in object()."
  }
}

resource "rare_thing" {
  deprecated = true

  attribute "a.b" {
    type     = list(shape("described"))
    optional = true
    replaces = false
    aliases  = ["ab"]
    min_size = 1
    max_size = 3
    default  = [{ "for" = [] }]
  }
  attribute "ratio" {
    type     = number
    optional = true
    default  = null
    one_of   = [-1.50, 1e3, 007, 12345678901234567890]
  }
  page {
    note {
      text = "<!-- example -->\nProse that holds a marker."
    }
  }
  documented {
    description = "From the docs."
  }
  documented "ratio" {
    default  = "not checked"
    one_of   = [1]
    replaces = true
  }
}

resource "rare_Thing" {}
resource "../con" {}

override "rare_thing" {
  pin = { pulumi = "Kept", cdktf = "Kept" }

  field "a.b" {
    description = "From the user."
  }
}
