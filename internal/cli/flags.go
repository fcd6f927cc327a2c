package cli

import (
	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen/internal/load"
)

// AddSourceFlags adds the flags that describe a source.
func AddSourceFlags(command *cobra.Command, options *load.Options) {
	flags := command.Flags()
	flags.StringVar(&options.Provider, "provider", "", "pick the provider of this `NAME` from a dump of several")
	flags.StringVar(&options.Docs, "docs", "", "read the provider's Markdown docs from `DIR`")
	flags.StringVar(&options.Overrides, "overrides", "", "apply the override blocks in `FILE`")
	flags.StringArrayVar(&options.Dependencies, "dependency", nil, "read the schema of a referenced Pulumi package from `FILE`; repeat for more")
	flags.StringVar(&options.Name, "package-name", "", "give the SDKs this `NAME` instead of the provider's")
	flags.StringVar(&options.Version, "package-version", "", "the provider's `VERSION`, when the schema has none")
	flags.StringSliceVar(&options.Modules, "modules", nil, "move resources with these `PREFIXES` into modules, as in compute,storage")
	flags.StringVar(&options.Publishing.GoModule, "go-module", "", "the Go SDK's module `PATH`")
	flags.StringVar(&options.Publishing.NPMName, "npm-name", "", "the TypeScript SDK's package `NAME`")
	flags.StringVar(&options.Publishing.PythonName, "python-name", "", "the Python SDK's distribution `NAME`")
	flags.StringVar(&options.Publishing.License, "license", "", "the SDKs' licence, as an `SPDX` expression")
	flags.StringVar(&options.Publishing.Repository, "repository", "", "the `URL` of the SDKs' repository")
	flags.StringVar(&options.Publishing.PluginVersion, "plugin-version", "", "the `VERSION` of Pulumi's terraform-provider plugin to run on")
	addProbeFlags(command, &options.Probe)
}

// RegisterChoices makes the shell complete a flag's values.
func RegisterChoices(command *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
