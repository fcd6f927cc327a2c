// Command schemadiff specifies what changed between two releases of a provider, whom it breaks, and what to do about it.
package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/cli"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

func main() { cli.Main(newRootCommand()) }

// commandFlags holds the flags.
type commandFlags struct {
	// sharedOptions describes the two sources, where options.Old and options.New do not.
	sharedOptions schemagen.SourceOptions
	options       schemagen.DiffOptions
	outputFlags   outputFlags
	fix           fixSettings
	failOn        string
	explain       string
}

func newRootCommand() *cobra.Command {
	var s commandFlags
	command := &cobra.Command{
		Use:   "schemadiff OLD NEW",
		Short: "Say what changed between two releases of a provider, and whom it breaks",
		Long: `schemadiff says what changed between two releases of a provider, whom it breaks,
and what to do about it.

OLD and NEW are each a directory or file of canonical HCL, the output of "terraform
providers schema -json", or a Pulumi schema. REF:PATH reads one from git, and -
from standard input. They may also be two published packages.

Either may be a provider: its binary, its installed directory or zip, or
NAMESPACE/NAME@VERSION. The binary is run, without a network, and probed for
defaults, replacement triggers and validators.

The exit status is 0 when done, 1 when --fail-on trips, and 2 for bad input.`,
		Example: `  schemadiff aws-6.24.0.json aws-6.25.0.json
  schemadiff v1.2.0:schemas/cloud schemas/cloud --fail-on breaking --accept accepted.txt
  schemadiff v1.2.0:schemas/cloud schemas/cloud --prepend CHANGELOG.md
  schemadiff aws-5.100.0.json aws-6.25.0.json --used-by ./infra
  schemadiff main:.terraform.lock.hcl .terraform.lock.hcl --used-by . --fix
  schemadiff --explain field-removed`,
		Args: func(command *cobra.Command, args []string) error {
			if s.explain != "" && (len(args) > 0 || s.failOn != "") {
				return model.Errorf(model.Position{}, "--explain compares nothing, so it takes neither releases nor --fail-on").WithFix("run it on its own")
			}
			if s.explain != "" {
				return nil
			}
			return cli.RequireArguments("OLD", "NEW")(command, args)
		},
		RunE: s.runDiff,
	}
	flags := command.Flags()
	flags.StringVarP(&s.outputFlags.format, "format", "f", changelog.Formats()[0], "print in this `FORMAT`: "+strings.Join(changelog.Formats(), ", "))
	flags.StringVarP(&s.outputFlags.file, "output", "o", "", "write to `FILE` instead of standard output")
	flags.IntVar(&s.outputFlags.maxSize, "max-size", 0, "shorten the changelog to at most this many `BYTES`; its totals stay true")
	flags.StringVar(&s.outputFlags.prepend, "prepend", "", "add the release to the top of this changelog `FILE`, once")
	flags.StringVar(&s.outputFlags.style, "style", changelog.Styles()[0], "write the notes in this `STYLE`: "+strings.Join(changelog.Styles(), ", "))
	flags.StringSliceVar(&s.outputFlags.omit, "omit", nil, "leave this `SEVERITY` out of the notes, but not out of the totals or the gate; repeat for more")
	flags.BoolVar(&s.outputFlags.fullDocs, "full-docs", false, "list every change to docs in the notes, in place of a summary")
	flags.BoolVar(&s.outputFlags.showsSensitive, "show-sensitive", false, "leave the defaults of sensitive fields unmasked in hunks and patches")
	flags.StringVar(&s.options.Notes, "notes", "", "merge the go-changelog files and Markdown fragments in `DIR` into the notes")
	flags.StringVar(&s.explain, "explain", "", "say what the `RULE` means, and compare nothing")
	flags.StringSliceVarP(&s.options.Targets, "target", "t", nil, "count and show only the changes, code and files of this `CONSUMER`; repeat for more")
	flags.Func("fail-on", "exit 1 at this `LEVEL`: breaking, risky, or bump when the new version is too small", s.setGate)
	flags.StringArrayVar(&s.options.UsedBy, "used-by", nil, "keep only what touches the configuration, state or Pulumi stack export at `PATH`; repeat for more")
	flags.StringVar(&s.options.Accept, "accept", "", "let the changes listed in `FILE` through the gate")
	flags.StringVar(&s.options.Old.Version, "old-version", "", "the `VERSION` of OLD, when it has none")
	flags.StringVar(&s.options.New.Version, "new-version", "", "the `VERSION` of NEW, when it has none")
	flags.StringVar(&s.options.Old.Docs, "old-docs", "", "read the Markdown docs of OLD from `DIR`")
	flags.StringVar(&s.options.New.Docs, "new-docs", "", "read the Markdown docs of NEW from `DIR`")
	s.fix.addFlags(command)
	cli.AddSourceFlags(command, &s.sharedOptions)
	cli.RegisterChoices(command, "format", changelog.Formats()...)
	cli.RegisterChoices(command, "style", changelog.Styles()...)
	cli.RegisterChoices(command, "omit", diff.Severities()...)
	cli.RegisterChoices(command, "target", diff.Consumers()...)
	cli.RegisterChoices(command, "explain", xslices.Map(schemagen.Rules(), func(rule diff.Rule) string { return rule.ID })...)
	cli.RegisterChoices(command, "fail-on", diff.Gates()...)
	return command
}

// setGate rejects a second level, which would replace the first and let its changes pass.
func (s *commandFlags) setGate(level string) error {
	if s.failOn != "" && s.failOn != level {
		return fmt.Errorf("it is already %q; run once for each level", s.failOn)
	}
	s.failOn = level
	return nil
}

func (s *commandFlags) runDiff(command *cobra.Command, args []string) error {
	if s.explain != "" {
		return explainRule(command, s.explain)
	}
	if s.failOn == "" && command.Flags().Changed("fail-on") {
		return model.Errorf(model.Position{}, "--fail-on is empty").WithFix("give breaking, risky or bump, or omit the flag")
	}
	gate := diff.Gate(s.failOn)
	if err := cmp.Or(gate.Validate(), s.outputFlags.validateFlags(s.listInputs(command, args))); err != nil {
		return err
	}
	format, _ := changelog.FindFormat(s.outputFlags.format) // It has been validated.
	s.options.Files = format.Files
	s.options.FilesAlone = format.Files == changelog.WholeFiles && s.failOn == "" && s.options.Accept == "" && s.outputFlags.prepend == ""
	s.sharedOptions.Stdin = command.InOrStdin()
	s.options.Old, s.options.New = s.mergeSourceOptions(s.options.Old), s.mergeSourceOptions(s.options.New)
	document, notes, err := s.buildDocument(command, args[0], args[1])
	if err != nil {
		return err
	}
	cli.PrintDiagnostics(command.ErrOrStderr(), notes)
	reason, err := gate.Check(document.Report)
	if err != nil {
		return err
	}
	if document.Gate = gate; gate == diff.FailOnBump {
		cli.Printf(command.ErrOrStderr(), "--fail-on bump: %s", document.DescribeVersions())
	}
	if err := s.writeDocument(command, document); err != nil || reason == "" {
		return err
	}
	printGateFailures(command, document, reason)
	return cli.ErrCheckFailed
}

// printGateFailures names the first changes that failed the gate, with the ids that --accept takes.
func printGateFailures(command *cobra.Command, document *changelog.Document, reason string) {
	const shown = 10
	stderr, count := command.ErrOrStderr(), 0
	cli.Printf(stderr, "--fail-on %s: %s", document.Gate, reason)
	for i := range document.Changes {
		if c := &document.Changes[i]; document.Gate.Stops(document.Report, c) {
			if count++; count <= shown {
				cli.Printf(stderr, "  %s  %s  %s", c.ID, c.Rule, diff.Code(c.Path))
			}
		}
	}
	if count > shown {
		cli.Printf(stderr, "  and %d more; --format text shows every id", count-shown)
	}
}

func explainRule(command *cobra.Command, id string) error {
	rule, err := diff.FindRule(id, schemagen.Rules())
	if err == nil {
		cli.Printf(command.OutOrStdout(), "%s: %s\n\n%s", rule.ID, rule.Summary, rule.Explanation)
	}
	return err
}

// mergeSourceOptions overrides the flags for both sources with those for one.
func (s *commandFlags) mergeSourceOptions(own schemagen.SourceOptions) schemagen.SourceOptions {
	options := s.sharedOptions
	options.Version, options.Docs = cmp.Or(own.Version, options.Version), cmp.Or(own.Docs, options.Docs)
	return options
}
