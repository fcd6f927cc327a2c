variable "settings" {
  type    = map(string)
  default = {}
}

variable "token" {
  type      = string
  sensitive = true
}

provider "helm" {
  kubernetes {
    host = "https://cluster.example.com"

    exec {
      api_version = "client.authentication.k8s.io/v1"
      command     = "get-token" # Prints a short-lived token.
    }
  }
}

resource "helm_release" "app" {
  name  = "app"
  chart = "./chart"

  # The ingress needs a fixed port.
  set {
    name  = "service.port"
    value = 8080
  }

  dynamic "set" {
    # One entry for each setting of the caller.
    for_each = var.settings
    content {
      name  = set.key
      value = set.value
    }
  }

  set_sensitive {
    name  = "token"
    value = var.token
  }

  postrender {
    binary_path = "./render"
  }
}

output "revision" {
  value = helm_release.app.metadata[0].revision
}
