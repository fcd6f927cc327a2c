# This release has neither mail_spool nor mail_queue.priority.
override "mail_spool" {
  successor = "mail_queue"
}

override "mail_queue" {
  field "priority" {
    successor        = "tier"
    successor_values = [[0, "bulk"], [1, "urgent"]]
  }
}
