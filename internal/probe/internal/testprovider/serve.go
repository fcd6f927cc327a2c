// Package testprovider holds the providers that the tests probe. A test binary serves one when it runs under that provider's file name.
package testprovider

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

const childArgument = "--sleep-as-child"

// ServeIfProvider serves the provider that the program's file name selects, and then exits. Under any other name it returns.
func ServeIfProvider() {
	name, isProvider := strings.CutPrefix(filepath.Base(os.Args[0]), "terraform-provider-")
	name, _, _ = strings.Cut(name, "_")
	switch {
	case !isProvider:
		return
	case len(os.Args) > 1 && os.Args[1] == childArgument:
		time.Sleep(time.Hour)
	case name == "sdk":
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: newSDKProvider})
	case name == "large":
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: newLargeProvider})
	case name == "faulty":
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: newFaultyProvider})
	case name == "azurerm":
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: newCommandProvider})
	case name == "framework":
		serveFramework(frameworkProvider{})
	case name == "repeated":
		serveFramework(repeatedProvider{})
	default:
		log.Fatalf("no test provider is named %q", name)
	}
	os.Exit(0)
}

func serveFramework(served provider.Provider) {
	newProvider := func() provider.Provider { return served }
	if err := providerserver.Serve(context.Background(), newProvider, providerserver.ServeOpts{Address: "example.com/test/framework"}); err != nil {
		log.Fatal(err)
	}
}
