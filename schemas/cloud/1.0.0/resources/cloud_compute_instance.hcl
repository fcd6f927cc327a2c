resource "cloud_compute_instance" {
  description = "A virtual machine."
  shape       = "named"

  attribute "size" {
    type        = string
    required    = true
    one_of      = ["small", "large"]
    description = "How large the machine is."
  }
  attribute "zone" {
    type        = string
    optional    = true
    computed    = true
    replaces    = true
    description = "Where the machine runs."
  }
  attribute "tags" {
    type        = set(string)
    optional    = true
    description = "Words that firewall rules match."
  }
  attribute "admin_password" {
    type        = string
    optional    = true
    sensitive   = true
    description = "The password of the first account."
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
      type        = string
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
  attribute "interfaces" {
    type        = list(object({ address = string, primary = bool }))
    computed    = true
    description = "The addresses that the machine was given."
  }
  block "timeouts" {
    nesting = "single"
    shape   = "timeouts"
  }
}
