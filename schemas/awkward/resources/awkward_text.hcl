resource "awkward_text" {
  description = "Closes a comment */ opens one /* and ends in a quote\""

  attribute "comment" {
    type        = string
    optional    = true
    default     = "*/"
    description = "A glob such as `**/*.txt` holds */."
  }
  attribute "triple" {
    type        = string
    optional    = true
    default     = "\"\"\""
    description = "Holds \"\"\" and '''."
  }
  attribute "backslash" {
    type        = string
    optional    = true
    default     = "C:\\users\\"
    description = "Paths such as C:\\new\\users end in \\"
  }
  attribute "template" {
    type        = string
    optional    = true
    default     = "$${name}"
    description = "Keeps $${name}, %%{ if x } and {{ .Name }} as they are."
  }
  attribute "markup" {
    type        = string
    optional    = true
    description = "Shows <script>alert(1)</script>, a | bar, @deprecated and naïve 雪 as text."
  }
  attribute "mode" {
    type        = string
    optional    = true
    one_of      = ["", "*", "1", "fast_path", "FAST_PATH", "backslash"]
    description = <<-EOT
      One of these values, which are not fields:

      - `fast_path`: skips checks.
      - `backslash`: is spelled like a field.
        - A nested bullet.
    EOT
  }
  attribute "fenced" {
    type        = string
    optional    = true
    description = <<-EOT
      Has a fence.

      ```
      ## Not a heading
      ```

      -> A note.

      ~> A caution.

      !> A warning.
    EOT
  }
  attribute "old" {
    type       = string
    optional   = true
    deprecated = "Use \"mode\" */ or \\"
  }
  attribute "older" {
    type       = string
    optional   = true
    deprecated = true
  }
  page {
    example "Keys, order and labels" {
      hcl = <<-EOT
        resource "awkward_types" "same" {
          required_text = awkward_acl.same.rule.0.statement.0.inner
          number        = "60"
          string_map = {
            "Mixed-Case/key"           = "kept"
            "$${awkward_text.same.old}" = "computed"
          }
        }

        resource "awkward_acl" "same" {
          rule {
            statement {
              inner = "declared after its use"
            }
          }
        }

        resource "awkward_text" "same" {
          old = "*/ \"\"\" \\"
        }
      EOT
    }
  }
}
