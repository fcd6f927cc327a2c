# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "cloud_compute_instance" {
  description = "A virtual machine."

  attribute "admin_password" {
    type        = string
    optional    = true
    sensitive   = true
    description = "The password of the first account."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "interfaces" {
    type        = list(object({ address = string, primary = bool }))
    computed    = true
    description = "The addresses that the machine was given."
  }
  attribute "labels" {
    type        = map(string)
    optional    = true
    description = "Keys and values to find the resource by."
  }
  attribute "name" {
    type        = string
    required    = true
    replaces    = true
    description = "A name that is unique in the project."
  }
  attribute "size" {
    type        = string
    required    = true
    one_of      = ["small", "large"]
    description = <<-EOT
      How large the machine is.

      - `small` has one core.
      - `large` has eight.
        - It needs a `disk` of 50 GB or more.
        - It is not offered in every region.
    EOT
  }
  attribute "tags" {
    type        = set(string)
    optional    = true
    description = "Words that firewall rules match."
  }
  attribute "zone" {
    type        = string
    required    = true
    replaces    = true
    description = "Where the machine runs."
  }
  block "disk" {
    nesting     = "list"
    min_items   = 1
    description = "The disks. The first one boots."

    attribute "image" {
      type        = string
      optional    = true
      description = "The image to copy onto the disk."
    }
    attribute "size_gb" {
      type        = number
      optional    = true
      computed    = true
      description = "The size of the disk."
    }
    block "encryption" {
      nesting     = "list"
      max_items   = 1
      description = "Encrypts the disk with your own key."

      attribute "key" {
        type        = string
        required    = true
        sensitive   = true
        description = "The key, in base64."
      }
    }
  }
  block "timeouts" {
    nesting = "single"

    attribute "create" {
      type        = string
      optional    = true
      description = "How long to wait for the resource to be created."
    }
    attribute "delete" {
      type        = string
      optional    = true
      description = "How long to wait for the resource to be deleted."
    }
  }
}
