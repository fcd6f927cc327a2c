package main

import (
	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/cli"
	"github.com/schemagen/schemagen/model"
)

// fixSettings holds --fix and --dry-run.
type fixSettings struct {
	isEnabled, isDryRun bool
}

func (f *fixSettings) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&f.isEnabled, "fix", false, "edit the configuration of --used-by for NEW, and report what is left")
	command.Flags().BoolVar(&f.isDryRun, "dry-run", false, "with --fix, print the edits as a patch and change no file")
}

func (s *commandFlags) validateFix() error {
	switch {
	case s.fix.isDryRun && !s.fix.isEnabled:
		return model.Errorf(model.Position{}, "--dry-run needs --fix").WithFix("add --fix")
	case s.fix.isEnabled && s.outputFlags.prepend != "":
		return model.Errorf(model.Position{}, "--prepend cannot be combined with --fix, whose report has only what is left").WithFix("run them separately")
	}
	return nil
}

// buildDocument compares the releases. With --fix it edits the configuration, and returns the report on the files as they then are.
func (s *commandFlags) buildDocument(command *cobra.Command, oldName, newName string) (*changelog.Document, model.Diagnostics, error) {
	if err := s.validateFix(); err != nil {
		return nil, nil, err
	} else if !s.fix.isEnabled {
		return schemagen.Diff(oldName, newName, s.options)
	}
	plan, notes, err := schemagen.PlanFix(oldName, newName, s.options)
	if err != nil {
		return nil, nil, err
	}
	notes = append(notes, plan.Remaining...)
	// A gate that cannot be evaluated stops the run before any edit.
	if _, err := diff.Gate(s.failOn).Check(plan.Before.Report); err != nil {
		return nil, nil, err
	} else if s.fix.isDryRun {
		_, err = command.OutOrStdout().Write(plan.FormatPatch())
		return plan.Before, notes, err
	} else if err := plan.Write(); err != nil {
		return nil, nil, err
	}
	for _, name := range plan.ListFiles() {
		cli.Printf(command.ErrOrStderr(), "edited %s", name)
	}
	return plan.After, notes, nil
}

// writeDocument prints the report, unless the patch has taken standard output.
func (s *commandFlags) writeDocument(command *cobra.Command, document *changelog.Document) error {
	if s.fix.isDryRun && (s.outputFlags.file == "" || s.outputFlags.file == "-") {
		return nil
	}
	return s.outputFlags.writeDocument(command, document)
}
