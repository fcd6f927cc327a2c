shape "entry" {
  attribute "key" {
    type     = string
    required = true
  }
  attribute "token" {
    type      = string
    optional  = true
    sensitive = true
  }
  attribute "result" {
    type     = string
    computed = true
  }
}

resource "awkward_nesting" {
  description    = "Every nesting mode."
  schema_version = 2

  block "single_block" {
    nesting = "single"
    shape   = "entry"
  }
  block "group_block" {
    nesting = "group"
    shape   = "entry"
  }
  block "list_block" {
    nesting = "list"
    shape   = "entry"
  }
  block "set_block" {
    nesting = "set"
    shape   = "entry"
  }
  block "map_block" {
    nesting = "map"
    shape   = "entry"
  }
  block "one_block" {
    nesting   = "list"
    shape     = "entry"
    min_items = 1
    max_items = 1
  }
  block "one_of_set" {
    nesting   = "set"
    shape     = "entry"
    max_items = 1
  }
  block "empty_block" {
    nesting = "list"
  }
  attribute "single_attribute" {
    nesting  = "single"
    optional = true
    shape    = "entry"
  }
  attribute "list_attribute" {
    nesting  = "list"
    optional = true
    shape    = "entry"
  }
  attribute "set_attribute" {
    nesting  = "set"
    optional = true
    shape    = "entry"
  }
  attribute "map_attribute" {
    nesting  = "map"
    optional = true
    shape    = "entry"
  }
  attribute "computed_attribute" {
    nesting  = "list"
    computed = true

    attribute "result" {
      type     = string
      computed = true
    }
  }
}
