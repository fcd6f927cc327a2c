ephemeral "local_command" {
  description = "The outcome of running a program, which is never stored."
  shape       = "command"
}
