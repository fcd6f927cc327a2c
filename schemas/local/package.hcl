package "local" {
  format      = 1
  version     = "2.9.0"
  source      = "registry.terraform.io/hashicorp/local"
  description = "Files and commands on the machine that deploys."
}

provider {}
