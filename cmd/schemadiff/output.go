package main

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/atomicfile"
	"github.com/schemagen/schemagen/internal/cli"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// outputFlags holds the destination and format of the changelog.
type outputFlags struct {
	format         string
	file           string
	prepend        string
	maxSize        int
	style          string
	omit           []string
	fullDocs       bool
	showsSensitive bool
}

// validateFlags rejects invalid flags before the comparison starts.
func (o *outputFlags) validateFlags(inputs inputSet) error {
	format, err := changelog.FindFormat(o.format)
	switch {
	case err != nil:
		return err
	case o.maxSize < 0:
		return model.Errorf(model.Position{}, "--max-size %d is negative", o.maxSize).WithFix("give a number of bytes")
	case o.maxSize > 0 && !format.Shortens:
		return model.Errorf(model.Position{}, "--max-size cannot shorten the %s format", o.format).WithFix("use it with markdown or text")
	}
	for _, severity := range o.omit {
		if err := checkChoice("--omit", severity, diff.Severities()); err != nil {
			return err
		}
	}
	if err := checkChoice("--style", o.style, changelog.Styles()); err != nil {
		return err
	}
	if o.file != "" && filepath.Clean(o.file) == filepath.Clean(o.prepend) || isSameFile(o.file, o.prepend) {
		return model.Errorf(model.Position{File: o.file}, "--output would overwrite the file of --prepend").WithFix("omit --output")
	}
	return cmp.Or(inputs.checkDestination("--output", o.file), inputs.checkDestination("--prepend", o.prepend))
}

func checkChoice(flag, value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return model.Errorf(model.Position{}, "invalid value %q for %s", value, flag).
		WithFix("%s", text.FormatSuggestion(value, choices, "choose from "+strings.Join(choices, ", ")))
}

// writeDocument prints the changelog. With --prepend it does so only when --output or --format is set as well.
func (o *outputFlags) writeDocument(command *cobra.Command, document *changelog.Document) error {
	document.Style, document.FullDocs = changelog.Style(o.style), o.fullDocs
	if o.showsSensitive {
		document.FileMask = nil
	}
	for _, severity := range o.omit {
		document.Omit = append(document.Omit, diff.Severity(slices.Index(diff.Severities(), severity)))
	}
	if o.prepend != "" {
		if err := o.prependRelease(command, document); err != nil || o.file == "" && !command.Flags().Changed("format") {
			return err
		}
	}
	format, err := changelog.FindFormat(o.format)
	if err != nil {
		return err
	}
	document.MaxSize = o.maxSize
	write := func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 1<<16)
		return cmp.Or(format.Write(buffered, document), buffered.Flush())
	}
	if o.file != "" && o.file != "-" {
		return atomicfile.Replace(o.file, write)
	}
	document.Color = cli.IsTerminal(command.OutOrStdout()) && os.Getenv("NO_COLOR") == ""
	return write(command.OutOrStdout())
}

var prependMessages = map[schemagen.PrependResult]string{
	schemagen.PrependUpToDate:    "is up to date",
	schemagen.PrependHandWritten: "is unchanged: it has hand-written notes for this version",
	schemagen.PrependGateTripped: "is unchanged: the gate tripped",
}

func (o *outputFlags) prependRelease(command *cobra.Command, document *changelog.Document) error {
	result, err := schemagen.PrependRelease(o.prepend, document)
	if err == nil && result != schemagen.PrependWritten {
		cli.Printf(command.ErrOrStderr(), "%s %s", o.prepend, prependMessages[result])
	}
	return err
}
