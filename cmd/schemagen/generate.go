package main

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
	"github.com/schemagen/schemagen/model"
)

func newGenerateCommand() *cobra.Command {
	var config schemagen.Config
	options := &config.Generate
	command := &cobra.Command{
		Use:   "generate [SCHEMA]",
		Short: "Write SDKs and docs, each to DIR/TARGET",
		Long:  "Write SDKs and docs, each to DIR/TARGET.\n\nA .schemagen.hcl in the current directory supplies SCHEMA and any flag that is not given.\n\nTargets:\n  " + strings.Join(schemagen.Targets(), "\n  "),
		Example: `  schemagen generate schemas/cloud --out sdk
  schemagen generate aws-6.25.0.json --target cdktf-typescript --only 'aws_s3_*'
  schemagen generate schema.json --target pulumi-go=sdk --target pulumi-python=sdk/python --adopt
  schemagen generate schemas/cloud --out sdk --check`,
		Args: cli.RequireArguments("[SCHEMA]"),
		RunE: func(command *cobra.Command, args []string) error {
			start := time.Now()
			if err := applyConfig(command, args, &config); err != nil {
				return err
			}
			if options.Out == "" {
				return model.Errorf(model.Position{}, "--out is empty").WithFix("name a directory, or . for this one")
			}
			// The site holds the names of every SDK at once.
			if slices.ContainsFunc(options.Targets, func(target string) bool { return target == "site" || strings.HasPrefix(target, "site=") }) {
				cli.LimitHeapGrowth()
			}
			pkg, err := loadSchema(command, config.Schema, config.Source)
			if err != nil {
				return err
			}
			step, finish := cli.NewProgress(command.ErrOrStderr())
			options.Progress = step
			result, err := schemagen.Generate(pkg, *options)
			if finish(); err != nil {
				return err
			}
			return printSummary(command, result, options.Check, start)
		},
	}
	flags := command.Flags()
	flags.StringSliceVarP(&options.Targets, "target", "t", nil, "generate this `TARGET`, or write it straight into DIR with TARGET=DIR; repeat for more (default: all that suit the schema)")
	flags.StringVarP(&options.Out, "out", "o", "sdk", "write into `DIR`")
	flags.StringArrayVar(&options.Only, "only", nil, "keep just the resources that match this `GLOB`; repeat for more")
	flags.StringVar(&options.Runtime, "runtime", "cdktf", "build CDKTF bindings on this `LIBRARY`: cdktf or cdktn")
	flags.StringVar(&options.Readme, "readme", "", "publish `FILE` as the README of the Python and TypeScript packages")
	flags.StringVar(&options.Overlays, "overlays", "", "add the hand-written files in the nodejs, python and go sub-directories of `DIR` to the Pulumi SDKs")
	flags.BoolVar(&options.Adopt, "adopt", false, "take over the files of another generator, or of this package under another name")
	flags.BoolVar(&options.Check, "check", false, "change nothing, and exit 1 if the output is out of date")
	cli.AddSourceFlags(command, &config.Source)
	cli.RegisterChoices(command, "target", schemagen.Targets()...)
	cli.RegisterChoices(command, "runtime", "cdktf", "cdktn")
	return locateConfigErrors(command)
}

// printSummary ends a command that writes files. When it only checked, the files that are out of date are its result.
func printSummary(command *cobra.Command, result *schemagen.Result, checked bool, start time.Time) error {
	stderr := command.ErrOrStderr()
	cli.PrintDiagnostics(stderr, result.Diagnostics)
	switch {
	case !checked:
		cli.Printf(stderr, "%d written, %d removed, %d unchanged, in %s",
			len(result.Written), len(result.Removed), result.Unchanged, time.Since(start).Round(time.Millisecond))
	case result.UpToDate():
		cli.Printf(stderr, "all %d files are up to date", result.Unchanged)
	default:
		for _, path := range append(result.Written, result.Removed...) {
			cli.Printf(command.OutOrStdout(), "%s", path)
		}
		cli.Printf(stderr, "out of date: %d to write, %d to remove; run again without --check", len(result.Written), len(result.Removed))
		return cli.ErrCheckFailed
	}
	return nil
}
