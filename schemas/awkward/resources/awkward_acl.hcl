resource "awkward_acl" {
  description = "Its `rule.statement` meets the `statement` of `awkward_acl_rule`."

  block "rule" {
    nesting = "list"

    block "statement" {
      nesting   = "list"
      max_items = 1

      attribute "inner" {
        type     = string
        optional = true
      }
    }
  }
}
