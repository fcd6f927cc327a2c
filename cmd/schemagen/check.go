package main

import (
	"fmt"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
	"github.com/schemagen/schemagen/internal/projectfile"
	"github.com/schemagen/schemagen/model"
)

func newCheckCommand() *cobra.Command {
	var (
		config schemagen.Config
		format string
		strict bool
	)
	command := &cobra.Command{
		Use:   "check [SCHEMA]",
		Short: "Report a schema's errors, and how well it is documented",
		Long: `Report a schema's errors, what each target would leave out, and how well it is
documented. The exit status is 2 when there is an error.`,
		Example: `  schemagen check schema
  schemagen check google-7.33.0.json --docs website/docs --format json`,
		Args: cli.RequireArguments("[SCHEMA]"),
		RunE: func(command *cobra.Command, args []string) error {
			if format != "text" && format != "json" {
				return model.Errorf(model.Position{}, "there is no format %q", format).WithFix("choose text or json")
			}
			if err := applyConfig(command, args, &config); err != nil {
				return err
			}
			config.Source.Stdin = command.InOrStdin()
			finish := cli.ShowActivity(command.ErrOrStderr(), "checking")
			report := schemagen.Check(config.Schema, config.Source)
			finish()
			report.Diagnostics = append(report.Diagnostics, model.AsDiagnostics(config.ValidateTargets())...)
			report.Diagnostics = append(report.Diagnostics, projectfile.LocateSettings(".", report.Diagnostics)...)
			switch err := printReport(command, report, format); {
			case err != nil:
				return err
			case report.Count(model.Error) > 0:
				return cli.ErrReported
			case strict && report.Count(model.Warning) > 0:
				return cli.ErrCheckFailed
			}
			return nil
		},
	}
	command.Flags().StringVarP(&format, "format", "f", "text", "print the report in this `FORMAT`: text or json")
	command.Flags().BoolVar(&strict, "strict", false, "exit 1 when there is a warning")
	cli.AddSourceFlags(command, &config.Source)
	cli.RegisterChoices(command, "format", "text", "json")
	return command
}

func printReport(command *cobra.Command, report *schemagen.CheckReport, format string) error {
	stdout := command.OutOrStdout()
	if format == "json" {
		encoder := jsontext.NewEncoder(stdout, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
		return json.MarshalEncode(encoder, report)
	}
	// Errors come last, where they are seen, and on standard error as in every command.
	var failures model.Diagnostics
	for _, d := range report.Diagnostics {
		if d.Level == model.Error {
			failures = append(failures, d)
		} else {
			cli.Printf(stdout, "%s", d.Error())
		}
	}
	cli.PrintDiagnostics(command.ErrOrStderr(), failures)
	if known := report.Probed; known != nil {
		cli.Printf(stdout, "replacement is known for %s top-level fields and %s nested ones", known.TopLevelReplacement, known.NestedReplacement)
		cli.Printf(stdout, "defaults are known for %s, allowed values for %s, cross-field rules for %s", known.Defaults, known.AllowedValues, known.CrossFieldRules)
	}
	summary := fmt.Sprintf("errors: %d, warnings: %d, notes: %d", len(failures), report.Count(model.Warning), report.Count(model.Note))
	if report.Fields > 0 {
		summary += fmt.Sprintf("; %d of %d fields (%d%%) have a description", report.Described, report.Fields, 100*report.Described/report.Fields)
	}
	cli.Printf(stdout, "%s", summary)
	return nil
}
