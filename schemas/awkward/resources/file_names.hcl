# The first two differ only by case once they are class names.

resource "awkward_data_base" {
  attribute "value" {
    type     = string
    optional = true
  }
}

resource "awkward_database" {
  attribute "value" {
    type     = string
    optional = true
  }
}

resource "awkward_index" {
  attribute "value" {
    type     = string
    optional = true
  }
}

resource "awkward_load_test" {
  attribute "value" {
    type     = string
    optional = true
  }
}

resource "awkward_on_windows" {
  attribute "value" {
    type     = string
    optional = true
  }
}

resource "awkward_provider" {}
