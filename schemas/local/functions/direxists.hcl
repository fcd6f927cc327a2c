function "direxists" {
  description = "Returns true when the path leads to a folder."
  summary     = "Tells whether a folder exists"
  returns     = bool

  parameter "path" {
    type        = string
    description = "The path to look at."
  }
}
