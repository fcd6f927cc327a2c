function "join_all" {
  description = "Joins values, and skips a `null`."
  summary     = "Joins values"
  returns     = object({ text = string, count = number })

  parameter "default" {
    type        = string
    nullable    = true
    description = "What an empty result becomes."
  }
  variadic "values" {
    type = any
  }
}
