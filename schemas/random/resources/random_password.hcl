resource "random_password" {
  description    = "A string that is kept out of logs."
  schema_version = 3
  shape          = "characters"

  attribute "result" {
    type        = string
    computed    = true
    sensitive   = true
    description = "The password."
  }
  attribute "bcrypt_hash" {
    type        = string
    computed    = true
    sensitive   = true
    description = "The password, hashed with bcrypt."
  }
}
