data "local_command" {
  description = "The outcome of running a program."
  shape       = "command"
}
