// Command schemagen turns a provider's schema into SDKs and reference docs.
package main

import (
	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
	"github.com/schemagen/schemagen/model"
)

func main() { cli.Main(newRootCommand()) }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "schemagen",
		Short: "Turn a provider's schema into Pulumi and CDKTF SDKs and reference docs",
		Long: `schemagen turns a provider's schema into Pulumi and CDKTF SDKs and reference docs.

SCHEMA is a directory or file of canonical HCL, the output of "terraform providers
schema -json", or a Pulumi schema. REF:PATH reads it from git, and - from
standard input.

SCHEMA may also be a provider: its binary, its installed directory or zip, or
NAMESPACE/NAME@VERSION. The binary is run, without a network, and probed for
defaults, replacement triggers and validators.

The exit status is 0 when done, 1 when --check finds work to do, and 2 for bad input.`,
		Example: `  schemagen init schema --package-name cloud
  terraform providers schema -json | schemagen import - --out schema --package-version 1.2.0
  schemagen generate schema --out sdk`,
	}
	root.AddCommand(newInitCommand(), newImportCommand(), newCheckCommand(), newFmtCommand(), newGenerateCommand())
	return root
}

// loadSchema loads a schema and prints its warnings and notes.
func loadSchema(command *cobra.Command, name string, options schemagen.SourceOptions) (*model.Package, error) {
	options.Stdin = command.InOrStdin()
	finish := cli.ShowActivity(command.ErrOrStderr(), "reading")
	pkg, notes, err := schemagen.Load(name, options)
	finish()
	cli.PrintDiagnostics(command.ErrOrStderr(), notes)
	return pkg, err
}
