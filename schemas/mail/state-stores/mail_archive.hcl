state_store "mail_archive" {
  attribute "mailbox" {
    type     = string
    required = true
  }
}
