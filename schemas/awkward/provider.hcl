# Blocks and no attributes.
provider {
  block "features" {
    nesting   = "list"
    min_items = 1
    max_items = 1

    block "preview" {
      nesting   = "list"
      max_items = 1
    }
  }
  block "endpoint" {
    nesting = "list"

    attribute "url" {
      type     = string
      required = true
    }
  }
}
