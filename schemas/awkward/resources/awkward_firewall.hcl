# A recursive statement, unrolled into more than 500 blocks, and a chain 14 deep.
resource "awkward_firewall" {
  description = "Large enough that its repeated shapes fold."

  attribute "name" {
    type     = string
    required = true
  }
  block "statement" {
    nesting   = "list"
    shape     = "statement_7"
    max_items = 1
  }
  block "then" {
    nesting   = "list"
    shape     = "step_13"
    max_items = 1
  }
}

shape "match" {
  attribute "pattern" {
    type     = string
    required = true
  }
}

shape "statement_0" {
  block "match" {
    nesting   = "list"
    shape     = "match"
    max_items = 1
  }
}

shape "statement_1" {
  block "match" {
    nesting   = "list"
    shape     = "match"
    max_items = 1
  }
  block "all" {
    nesting = "list"
    shape   = "statement_0"
  }
  block "any" {
    nesting = "list"
    shape   = "statement_0"
  }
}

shape "statement_2" {
  block "match" {
    nesting   = "list"
    shape     = "match"
    max_items = 1
  }
  block "all" {
    nesting = "list"
    shape   = "statement_1"
  }
  block "any" {
    nesting = "list"
    shape   = "statement_1"
  }
}

shape "statement_3" {
  block "match" {
    nesting   = "list"
    shape     = "match"
    max_items = 1
  }
  block "all" {
    nesting = "list"
    shape   = "statement_2"
  }
  block "any" {
    nesting = "list"
    shape   = "statement_2"
  }
}

shape "statement_4" {
  block "match" {
    nesting   = "list"
    shape     = "match"
    max_items = 1
  }
  block "all" {
    nesting = "list"
    shape   = "statement_3"
  }
  block "any" {
    nesting = "list"
    shape   = "statement_3"
  }
}

shape "statement_5" {
  block "match" {
    nesting   = "list"
    shape     = "match"
    max_items = 1
  }
  block "all" {
    nesting = "list"
    shape   = "statement_4"
  }
  block "any" {
    nesting = "list"
    shape   = "statement_4"
  }
}

shape "statement_6" {
  block "match" {
    nesting   = "list"
    shape     = "match"
    max_items = 1
  }
  block "all" {
    nesting = "list"
    shape   = "statement_5"
  }
  block "any" {
    nesting = "list"
    shape   = "statement_5"
  }
}

shape "statement_7" {
  block "match" {
    nesting   = "list"
    shape     = "match"
    max_items = 1
  }
  block "all" {
    nesting = "list"
    shape   = "statement_6"
  }
  block "any" {
    nesting = "list"
    shape   = "statement_6"
  }
}

shape "step_0" {
  attribute "value" {
    type     = string
    optional = true
  }
}

shape "step_1" {
  block "then" {
    nesting   = "list"
    shape     = "step_0"
    max_items = 1
  }
}

shape "step_2" {
  block "then" {
    nesting   = "list"
    shape     = "step_1"
    max_items = 1
  }
}

shape "step_3" {
  block "then" {
    nesting   = "list"
    shape     = "step_2"
    max_items = 1
  }
}

shape "step_4" {
  block "then" {
    nesting   = "list"
    shape     = "step_3"
    max_items = 1
  }
}

shape "step_5" {
  block "then" {
    nesting   = "list"
    shape     = "step_4"
    max_items = 1
  }
}

shape "step_6" {
  block "then" {
    nesting   = "list"
    shape     = "step_5"
    max_items = 1
  }
}

shape "step_7" {
  block "then" {
    nesting   = "list"
    shape     = "step_6"
    max_items = 1
  }
}

shape "step_8" {
  block "then" {
    nesting   = "list"
    shape     = "step_7"
    max_items = 1
  }
}

shape "step_9" {
  block "then" {
    nesting   = "list"
    shape     = "step_8"
    max_items = 1
  }
}

shape "step_10" {
  block "then" {
    nesting   = "list"
    shape     = "step_9"
    max_items = 1
  }
}

shape "step_11" {
  block "then" {
    nesting   = "list"
    shape     = "step_10"
    max_items = 1
  }
}

shape "step_12" {
  block "then" {
    nesting   = "list"
    shape     = "step_11"
    max_items = 1
  }
}

shape "step_13" {
  block "then" {
    nesting   = "list"
    shape     = "step_12"
    max_items = 1
  }
}
