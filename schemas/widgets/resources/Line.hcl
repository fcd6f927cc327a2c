resource "widgets:assembly/v1:Line" {
  description = "A component that makes several widgets."
  component   = true
  methods     = { inspect = "widgets:assembly/v1:Line/inspect" }

  attribute "stations" {
    type        = plain(integer)
    required    = true
    output      = "absent"
    description = "How many stations to build."
  }
  attribute "labels" {
    type     = plain(map(string))
    optional = true
    output   = "absent"
  }
  attribute "widgets" {
    type     = list(resource("widgets:index:Widget"))
    computed = true
  }
}

function "widgets:assembly/v1:Line/inspect" {
  description = "Looks the line over."

  attribute "__self__" {
    type     = resource("widgets:assembly/v1:Line")
    required = true
    output   = "absent"
  }
  attribute "thorough" {
    type     = bool
    optional = true
    output   = "absent"
  }
  attribute "report" {
    type     = string
    computed = true
  }
}
