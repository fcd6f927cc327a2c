package "random" {
  format      = 1
  version     = "3.9.0"
  source      = "registry.terraform.io/hashicorp/random"
  description = "Values that are drawn at random once and then kept."
}

provider {}
