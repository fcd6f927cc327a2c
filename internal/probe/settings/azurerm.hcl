# Placeholder settings for probing. The provider accepts no static token, so it takes one from azurerm/bin/az.
provider "azurerm" {
  subscription_id            = "00000000-0000-4000-8000-00000000000a"
  tenant_id                  = "00000000-0000-4000-8000-00000000000b"
  use_cli                    = true
  use_msi                    = false
  skip_provider_registration = true

  features {}
}
