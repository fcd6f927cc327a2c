package testprovider

import (
	"context"
	"encoding/json/v2"
	"os"
	"os/exec"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// newCommandProvider returns a provider that takes its credentials from a command, and cannot plan without them.
func newCommandProvider() *schema.Provider {
	type token struct {
		AccessToken string `json:"accessToken"`
	}
	return &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			var parsed token
			output, err := exec.Command("az", "account", "get-access-token").Output()
			if err == nil {
				err = json.Unmarshal(output, &parsed)
			}
			if err != nil || parsed.AccessToken == "" || os.Getenv("ARM_PROVIDER_ENHANCED_VALIDATION") != "false" {
				return nil, diag.Errorf("no token in %q, or the metadata look-up is on: %v", output, err)
			}
			return parsed, nil
		},
		ResourcesMap: map[string]*schema.Resource{"azurerm_disk": {
			Schema: fields{"size": {Type: schema.TypeInt, Optional: true, ForceNew: true, Default: 3}},
			CustomizeDiff: func(_ context.Context, _ *schema.ResourceDiff, client any) error {
				_ = client.(token)
				return nil
			},
		}},
	}
}
