data "lab_token" "deploy" {}

resource "lab_server" "a" {
  network = "n"
  script  = data.lab_token.deploy.passphrase
}
