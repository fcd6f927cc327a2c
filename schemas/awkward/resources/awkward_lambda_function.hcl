resource "awkward_lambda_function" {
  description = "Keywords as a module and as fields."

  attribute "default" {
    type     = string
    optional = true
  }
  attribute "func" {
    type     = string
    optional = true
  }
  attribute "class" {
    type     = string
    optional = true
  }
  attribute "from" {
    type     = string
    optional = true
  }
  attribute "none" {
    type     = string
    optional = true
  }
  attribute "lambda" {
    type     = string
    required = true
  }
  block "import" {
    nesting   = "list"
    max_items = 1

    attribute "in" {
      type     = string
      optional = true
    }
    attribute "range" {
      type     = number
      required = true
    }
  }
}
