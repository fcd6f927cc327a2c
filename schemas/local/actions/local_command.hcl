action "local_command" {
  description = "Runs a program, and fails if its exit status is not 0."

  attribute "arguments" {
    type        = list(string)
    optional    = true
    description = "The program's arguments."
  }
  attribute "command" {
    type        = string
    required    = true
    description = "The program's name or path."
  }
  attribute "environment" {
    type        = map(string)
    optional    = true
    description = "Variables to add to the environment."
  }
  attribute "stdin" {
    type        = string
    optional    = true
    description = "Text for standard input."
  }
  attribute "working_directory" {
    type        = string
    optional    = true
    description = "The directory in which the program runs."
  }
}
