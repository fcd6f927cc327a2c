package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
	"github.com/schemagen/schemagen/model"
)

func newImportCommand() *cobra.Command {
	var options schemagen.ImportOptions
	command := &cobra.Command{
		Use:   "import SCHEMA --out DIR",
		Short: "Write a schema as canonical HCL",
		Long: `Write a schema as canonical HCL, a file a resource.

SCHEMA may also be a provider's binary, which is run, and whose probed facts are
stored. --provider NAMESPACE/NAME gives its address.

An import over an earlier release keeps your settings and overrides, and pins
each published class name that the new release would change.`,
		Example: `  schemagen import aws-6.25.0.json --docs website/docs --out schema
  terraform providers schema -json | schemagen import - --package-version 3.9.0 --out schema
  schemagen import terraform-provider-cloud_v1.2.0 --provider example/cloud --out schema`,
		Args: cli.RequireArguments("SCHEMA"),
		RunE: func(command *cobra.Command, args []string) error {
			start := time.Now()
			if options.Out == "" {
				return model.Errorf(model.Position{}, "import needs a directory to write to").WithFix("pass --out DIR")
			}
			options.Source.Stdin = command.InOrStdin()
			finish := cli.ShowActivity(command.ErrOrStderr(), "importing")
			result, err := schemagen.Import(command.Context(), args[0], options)
			if finish(); err != nil {
				return err
			}
			return printSummary(command, result, options.Check, start)
		},
	}
	command.Flags().StringVarP(&options.Out, "out", "o", "", "write into `DIR`")
	command.Flags().BoolVar(&options.Check, "check", false, "change nothing, and exit 1 if the directory is out of date")
	cli.AddSourceFlags(command, &options.Source)
	return command
}
