action "mail_flush" {
  description = "Sends every message in a queue."

  attribute "queue_id" {
    type     = string
    required = true
  }
}
