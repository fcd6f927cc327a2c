resource "awkward_application_output" {
  description = "Named like the output type of `awkward_application`."

  attribute "value" {
    type     = string
    optional = true
  }
}
