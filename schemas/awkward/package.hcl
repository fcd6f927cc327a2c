# Every name, text and type here is of a kind that breaks a careless generator.
package "awkward" {
  format      = 1
  version     = "0.1.0"
  source      = "example/awkward"
  description = "Ends a comment */ and a \"\"\"docstring\"\"\""
  modules     = ["default", "func", "lambda"]
}
