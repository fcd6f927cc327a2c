resource "cloud_compute_endpoint" {
  description = "One address behind a load balancer."
  shape       = "named"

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
  attribute "instance" {
    type        = string
    optional    = true
    replaces    = true
    description = "The machine that takes the traffic sent to `client_port`."
  }
  block "health_check" {
    nesting     = "list"
    description = "How to tell that the endpoint is up."

    attribute "protocol" {
      type        = string
      optional    = true
      default     = "HTTP"
      one_of      = ["HTTP", "TCP", "GRPC"]
      description = "The protocol of the probe."
    }
    attribute "path" {
      type        = string
      optional    = true
      default     = "/"
      description = "What an `HTTP` probe asks for."
    }
    attribute "interval_seconds" {
      type        = number
      optional    = true
      description = "The time between probes."
    }
  }
  block "timeouts" {
    nesting = "single"
    shape   = "timeouts"
  }
  page {
    category   = "Compute"
    import_ids = ["{{network}}/{{name}}"]
    markdown   = "cloud_compute_endpoint.md"

    timeout "create" {
      default = "10 minutes"
    }
    timeout "delete" {
      default = "5 minutes"
    }
  }
}
