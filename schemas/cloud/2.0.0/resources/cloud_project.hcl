resource "cloud_project" {
  description = "A group of resources that share a bill."
  shape       = "named"

  attribute "budget" {
    nesting     = "single"
    optional    = true
    description = "Warns when spending is high."

    attribute "amount" {
      type        = number
      required    = true
      description = "The monthly limit."
    }
    attribute "notify" {
      type        = list(string)
      optional    = true
      description = "Who is told."
    }
  }
}
