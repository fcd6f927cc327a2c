package main

import (
	"os/exec"

	"github.com/schemagen/schemagen/conformance/internal/generatedprovider"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// listProviderRows compare a provider's code and its Registry pages with those of HashiCorp's generators.
func (b *bench) listProviderRows() []benchmarkRow {
	const azurerm = "azurerm-4.74.0"
	return []benchmarkRow{{
		job: "terraform-provider", input: azurerm, minTimeRatio: 10, ownSide: b.newGenerateCommands(b.getDumpPath(azurerm), "terraform-provider"),
		peerLabel: "tfplugingen-framework",
		peerSide: func(out string) []*exec.Cmd {
			specification := b.getOrBuildInput("specification "+azurerm, func(directory string) string {
				return generatedprovider.WriteSpecification(b, b.getDumpFile(azurerm), directory)
			})
			return newCommandList(generatedprovider.NewPeerCommand(specification, out))
		},
	}, {
		job: "docs", input: azurerm, minTimeRatio: 4, ownSide: b.newGenerateCommands(b.getDumpPath(azurerm), "docs"),
		peerLabel: "tfplugindocs",
		peerSide: func(out string) []*exec.Cmd {
			return newCommandList(harness.NewPluginDocsCommand(b, out, "generate", b.getDumpFile(azurerm)))
		},
	}}
}
