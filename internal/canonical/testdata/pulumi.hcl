package "rare" {
  dependencies = [{ package = "tls", version = "4.10.0", download_url = "github://api.github.com/example" }, { package = "dns", base_name = "terraform-provider", base_version = "1.0.0", parameter = "e30=" }]
  host                  = "pulumi"
  homepage              = "https://example.com"
  publisher             = "Example"
  attribution           = "By example."
  logo_url              = "https://example.com/logo.svg"
  namespace             = "example"
  plugin_download_url   = "https://example.com/plugins"
  module_format         = "(.*)"
  support_pack          = true
  allowed_package_names = ["other"]

  parameterization {
    base_name    = "base"
    base_version = "1.0.0"
    parameter    = "e30="
  }
}

type "rare:index:Unused" {
  deprecated        = "Gone."
  overlay           = true
  overlay_languages = ["go"]
  language          = { go = { a = [1, null] } }
}

resource "rare:index:Thing" {
  state_description = "State."
  language          = { python = {} }

  attribute "size" {
    type     = union([integer, plain(ref("rare:index:Unused"))], { fallback = string })
    state    = "required"
    language = { csharp = { name = "Bulk" } }

    view "state" {
      type = string
    }
  }
}

function "rare:index:count" {
  positional          = ["a"]
  returns             = map(integer)
  plain_result        = true
  empty_inputs        = true
  empty_outputs       = true
  output_form_only    = true
  inputs_description  = "In."
  outputs_description = "Out."
  overlay             = true

  attribute "a" {
    type     = string
    required = true
  }
}

type "p:index:Foreign" {
  attribute "subject" {
    type     = list(plain(ref("tls:index/Subject:Subject", { package = "tls", version = "4.10.0" })))
    optional = true
  }
  attribute "provider" {
    type     = resource("pulumi:providers:tls", { package = "tls", version = "4.10.0" })
    optional = true
  }
  attribute "café" {
    wire_name = jsondecode("\"cafe\\u0301\"")
    type      = string
    optional  = true
    default   = jsondecode("\"e\\u0301 \\u0024{\\ud83d\\ude00}\"")
  }
}
