# Imported by schemagen. To change this, write an override block in overrides.hcl.

resource "cloud_compute_endpoint" {
  description = "One address behind a load balancer."

  attribute "address" {
    type        = string
    optional    = true
    computed    = true
    replaces    = true
    description = "The address to use. A free one is chosen when this is left out."
  }
  attribute "client_port" {
    type        = number
    optional    = true
    replaces    = true
    description = "The port that clients dial, when it differs from `port`."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
  attribute "instance" {
    type        = string
    optional    = true
    replaces    = true
    description = "The machine that takes the traffic sent to `client_port`."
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
  attribute "network" {
    type        = string
    required    = true
    replaces    = true
    description = "The `id` of the `cloud_compute_network` to join."
  }
  attribute "port" {
    type        = number
    required    = true
    replaces    = true
    description = "The port that takes traffic."
  }
  block "health_check" {
    nesting     = "list"
    max_items   = 1
    description = "How to tell that the endpoint is up."

    attribute "interval_seconds" {
      type        = number
      optional    = true
      description = "The time between probes."
    }
    attribute "path" {
      type        = string
      optional    = true
      default     = "/"
      description = "What an `HTTP` probe asks for."
    }
    attribute "protocol" {
      type        = string
      optional    = true
      default     = "HTTP"
      one_of      = ["HTTP", "TCP", "GRPC"]
      description = "The protocol of the probe."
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
  page {
    markdown   = "cloud_compute_endpoint.md"
    category   = "Compute"
    import_ids = ["{{network}}/{{name}}"]

    timeout "create" {
      default = "10 minutes"
    }
    timeout "delete" {
      default = "5 minutes"
    }
  }
}
