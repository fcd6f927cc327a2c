package "mail" {
  format      = 1
  version     = "1.0.0"
  source      = "example/mail"
  description = "Shows constraints, successors, probed facts, and the kinds that only Terraform has."
}

document "guides/migrating.md" {
  text = <<-EOT
    ---
    page_title: "Moving from spools to queues"
    ---

    A `moved` block turns a `mail_spool` into a `mail_queue`.
  EOT
}

data "mail_domain" {
  attribute "id" {
    type     = string
    optional = true
    computed = true
  }
  page {
    id_is_argument = true
  }
}
