// Package changelog prints a report of changes in each output format.
package changelog

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Document is a report and how to print it.
type Document struct {
	*diff.Report
	// Gate picks the changes that the CI formats show as failures. Without one, those are the breaking changes.
	Gate diff.Gate
	// MaxSize, when above zero, limits the output to that many bytes.
	MaxSize int
	// Color allows a terminal's escape sequences.
	Color bool
	// Files are the files that differ, in order of path.
	Files []textdiff.File
	// FileMask, when set, masks secrets in Files. The patch format fails where it would apply.
	FileMask *strings.Replacer
	// Builds distinguish the files of one release on each side, as "py3-none-any.whl" does.
	Builds [2]string
	// Baseline is a digest of the old schema, or "". [Prepend] uses it to distinguish two comparisons.
	Baseline string
	// Directory is the directory of the new release, when the positions of changes are relative to it.
	Directory string
	// Style selects the conventions of the markdown and text formats.
	Style Style
	// Omit lists the severities that those formats count and do not list.
	Omit []diff.Severity
	// FullDocs makes those formats list every change to docs in place of a summary.
	FullDocs bool
	// ReleaseNotes are hand-written entries to merge with the changes.
	ReleaseNotes []Note
	// Repository is the web URL under which the pull requests of ReleaseNotes are linked, or "".
	Repository string
}

// Style is a set of conventions for release notes. The empty style is [DefaultStyle].
type Style string

// The styles.
const (
	DefaultStyle   Style = "default"
	HashiCorpStyle Style = "hashicorp"
)

// Styles returns the name of every style.
func Styles() []string { return []string{string(DefaultStyle), string(HashiCorpStyle)} }

// Format is one way to print a document.
type Format struct {
	Name  string
	Write func(io.Writer, *Document) error
	// Shortens reports whether the format can keep within [Document.MaxSize].
	Shortens bool
	// Files specifies how much of [Document.Files] the format prints.
	Files FileNeed
}

var formats = []Format{
	{Name: "markdown", Write: markdownRenderer.writeText, Shortens: true},
	{Name: "text", Write: writeText, Shortens: true},
	{Name: "json", Write: writeJSON},
	{Name: "files", Write: writeFiles, Files: WholeFiles},
	{Name: "patch", Write: writePatch, Files: WholeFiles},
	{Name: "html", Write: writeHTML, Files: SourceFiles},
	{Name: "github", Write: writeGitHub},
	{Name: "junit", Write: writeJUnit},
}

// Formats returns the name of every format. The first is the default.
func Formats() []string {
	return xslices.Map(formats, func(format Format) string { return format.Name })
}

// FindFormat returns the format of that name.
func FindFormat(name string) (Format, error) {
	all := Formats()
	if i := slices.Index(all, name); i >= 0 {
		return formats[i], nil
	}
	return Format{}, model.Errorf(model.Position{}, "there is no format %q", name).
		WithFix("%s", text.FormatSuggestion(name, all, "choose from "+strings.Join(all, ", ")))
}

// isFailure reports whether the CI formats show a change as a failure.
func (d *Document) isFailure(c *diff.Change) bool {
	return cmp.Or(d.Gate, diff.FailOnBreaking).Stops(d.Report, c)
}
