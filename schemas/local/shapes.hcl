shape "checksums" {
  attribute "content_md5" {
    type        = string
    computed    = true
    description = "The MD5 of the content, in hexadecimal."
  }
  attribute "content_sha1" {
    type        = string
    computed    = true
    description = "The SHA-1 of the content, in hexadecimal."
  }
  attribute "content_sha256" {
    type        = string
    computed    = true
    description = "The SHA-256 of the content, in hexadecimal."
  }
  attribute "content_sha512" {
    type        = string
    computed    = true
    description = "The SHA-512 of the content, in hexadecimal."
  }
  attribute "content_base64sha256" {
    type        = string
    computed    = true
    description = "The SHA-256 of the content, in base64."
  }
  attribute "content_base64sha512" {
    type        = string
    computed    = true
    description = "The SHA-512 of the content, in base64."
  }
  attribute "id" {
    type        = string
    computed    = true
    description = "The identifier that the provider assigns."
  }
}

shape "command" {
  attribute "command" {
    type        = string
    required    = true
    description = "The program to run."
  }
  attribute "arguments" {
    type        = list(string)
    optional    = true
    description = "What to pass to the program."
  }
  attribute "stdin" {
    type        = string
    optional    = true
    description = "What the program reads."
  }
  attribute "working_directory" {
    type        = string
    optional    = true
    description = "Where the program runs."
  }
  attribute "allow_non_zero_exit_code" {
    type        = bool
    optional    = true
    description = "Whether to go on when the program fails."
  }
  attribute "exit_code" {
    type        = number
    computed    = true
    description = "The status that the program ended with."
  }
  attribute "stdout" {
    type        = string
    computed    = true
    description = "What the program printed."
  }
  attribute "stderr" {
    type        = string
    computed    = true
    description = "What the program printed as errors."
  }
}
