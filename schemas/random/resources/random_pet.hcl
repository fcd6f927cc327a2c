resource "random_pet" {
  description = "A name made of words, which is easy to say aloud."

  attribute "length" {
    type        = number
    optional    = true
    computed    = true
    replaces    = true
    default     = 2
    description = "How many words to draw."
  }
  attribute "prefix" {
    type        = string
    optional    = true
    replaces    = true
    description = "A word to put first."
  }
  attribute "separator" {
    type        = string
    optional    = true
    computed    = true
    replaces    = true
    default     = "-"
    description = "What goes between the words."
  }
  attribute "keepers" {
    type        = map(string)
    optional    = true
    replaces    = true
    description = "Any values. A change to one of them draws again."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The name."
  }
  page {
    example "A name for each release" {
      hcl = <<-EOT
        resource "random_pet" "release" {
          length = 3
          keepers = {
            commit = "4be1c07"
          }
        }

        output "name" {
          value = random_pet.release.id
        }
      EOT
    }
  }
}
