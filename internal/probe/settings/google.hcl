# Placeholder settings for probing. With a token, the provider does not look for default credentials or a metadata server.
provider "google" {
  project      = "placeholder-project"
  region       = "us-central1"
  zone         = "us-central1-a"
  access_token = "placeholder"
}

provider "google-beta" {
  project      = "placeholder-project"
  region       = "us-central1"
  zone         = "us-central1-a"
  access_token = "placeholder"
}
