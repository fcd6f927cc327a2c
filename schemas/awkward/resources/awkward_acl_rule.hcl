resource "awkward_acl_rule" {
  description = "Named like the `rule` of `awkward_acl`."

  block "statement" {
    nesting   = "list"
    max_items = 1

    attribute "outer" {
      type     = number
      optional = true
    }
  }
}
