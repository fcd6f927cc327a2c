package "widgets" {
  format       = 1
  host         = "pulumi"
  version      = "1.4.0"
  description  = "Widgets, served by a Pulumi provider."
  license      = "Apache-2.0"
  repository   = "https://example.com/widgets"
  display_name = "Widgets"
  keywords     = ["widgets"]
  language = {
    go     = { importBasePath = "example.com/widgets/sdk/go/widgets" }
    nodejs = { packageName = "@example/widgets" }
  }
}
