resource "awkward_func_index" {
  description = "A file that would be the index of its module."

  attribute "value" {
    type     = string
    optional = true
  }
}
