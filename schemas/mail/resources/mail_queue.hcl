resource "mail_queue" {
  description     = "A queue of outgoing messages."
  moved_from      = ["mail_spool"]
  exactly_one_of  = [["name", "name_prefix"]]
  at_least_one_of = [["retry", "retention_days"]]
  probed          = ["exactly_one_of"]
  probed_fields   = ["default", "replaces"]

  attribute "name" {
    type       = string
    optional   = true
    replaces   = true
    min_length = 3
    max_length = 63
    pattern    = "^[a-z][a-z0-9-]*$"
  }
  attribute "name_prefix" {
    type           = string
    optional       = true
    replaces       = true
    conflicts_with = ["name"]
  }
  attribute "retention_days" {
    type     = number
    optional = true
    replaces = false
    default  = 7
    min      = 1
    max      = 30
  }
  attribute "region" {
    type        = string
    optional    = true
    environment = ["MAIL_REGION"]
    unprobed    = ["environment", "replaces"]
  }
  attribute "paused" {
    type               = bool
    optional           = true
    deprecated         = "Use enabled."
    successor          = "enabled"
    successor_inverted = true
  }
  attribute "enabled" {
    type     = bool
    optional = true
  }
  attribute "tier" {
    type     = string
    optional = true
    one_of   = ["bulk", "urgent"]
  }
  attribute "id" {
    type     = string
    computed = true
  }
  block "retry" {
    nesting   = "list"
    max_items = 1

    attribute "attempts" {
      type          = number
      optional      = true
      required_with = ["../retention_days"]
    }
  }
}

identity "mail_queue" {
  attribute "id" {
    type     = string
    required = true
  }
}

list "mail_queue" {
  attribute "region" {
    type     = string
    optional = true
  }
}
