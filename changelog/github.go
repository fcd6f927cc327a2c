package changelog

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/locate"
	"github.com/schemagen/schemagen/model"
)

// The escapes of a workflow command's message, and of its properties.
var (
	commandDataEscaper     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandPropertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// maxAnnotationsPerLevel is the number that GitHub's runner keeps from one step.
const maxAnnotationsPerLevel = 10

var annotationLevels = []string{"error", "warning", "notice"}

type annotation struct {
	level    string
	position model.Position
	// useIndex counts the earlier annotations of the same change.
	useIndex int
	section  section
	change   *diff.Change
	// title and message are set when change is nil.
	title, message string
}

// writeGitHub prints the summary, and then the most severe annotations of each level.
func writeGitHub(w io.Writer, d *Document) error {
	summary := annotation{level: "notice", title: d.formatTitle(), message: strings.Join(append([]string{d.formatSummary()}, d.Notes...), " ")}
	if d.Gate == diff.FailOnBump && d.VersionTooSmall() {
		summary.level = "error"
	}
	var (
		lines   []string
		locator locate.Locator
	)
	counts, droppedCount := map[string]int{summary.level: 1}, 0
	for _, a := range d.listAnnotations() {
		if counts[a.level]++; counts[a.level] > maxAnnotationsPerLevel {
			droppedCount++
			continue
		}
		if a.change != nil && a.position == a.change.Pos {
			a.position = findPosition(&locator, a.change)
		}
		if a.change != nil {
			a.title, a.message = a.change.Rule+": "+a.change.Path, d.formatPlainText(a.change)
		}
		lines = append(lines, a.formatCommand())
	}
	if droppedCount > 0 {
		summary.message += " " + diff.Plural(droppedCount, "more annotation") + " not shown: GitHub keeps " + strconv.Itoa(maxAnnotationsPerLevel) + " of each level."
	}
	summary.message = replaceControlCharacters(summary.message)
	return writeStrings(w, summary.formatCommand(), strings.Join(lines, ""))
}

// listAnnotations returns the annotations by level, most severe first. Every change precedes the second use of any.
func (d *Document) listAnnotations() (annotations []annotation) {
	for i := range d.Changes {
		c := &d.Changes[i]
		a := annotation{level: "notice", position: c.Pos, section: d.getSection(c), change: c}
		switch weight := d.Weight(c); {
		case weight >= diff.Risky && d.isFailure(c):
			a.level = "error"
		case weight >= diff.Risky && c.Accepted == "":
			a.level = "warning"
		case weight < diff.Deprecated:
			continue
		}
		if d.Directory != "" && a.position.File != "" {
			a.position.File = filepath.Join(d.Directory, a.position.File)
		}
		if len(c.Uses) == 0 {
			annotations = append(annotations, a)
		}
		for useIndex, use := range c.Uses {
			a.useIndex, a.position = useIndex, model.Position{File: use.File, Line: use.Line}
			annotations = append(annotations, a)
		}
	}
	for _, entry := range d.Stale {
		message, fix := entry.Describe()
		annotations = append(annotations, annotation{level: "warning", position: entry.Pos, section: generalNotesSection, title: "stale acceptance", message: message + "; " + fix})
	}
	slices.SortStableFunc(annotations, func(a, b annotation) int {
		return cmp.Or(slices.Index(annotationLevels, a.level)-slices.Index(annotationLevels, b.level), a.useIndex-b.useIndex, cmp.Compare(a.section, b.section))
	})
	return annotations
}

func (a annotation) formatCommand() string {
	properties := ""
	if a.position.File != "" {
		properties = "file=" + commandPropertyEscaper.Replace(getCheckoutPath(a.position.File)) + ","
		if a.position.Line > 0 {
			properties += "line=" + strconv.Itoa(a.position.Line) + ","
		}
	}
	return "::" + a.level + " " + properties + "title=" + commandPropertyEscaper.Replace(replaceControlCharacters(a.title)) + "::" + commandDataEscaper.Replace(a.message) + "\n"
}

// getCheckoutPath returns the path of a file from GITHUB_WORKSPACE, the only form that GitHub resolves.
func getCheckoutPath(file string) string {
	_, err := os.Stat(file)
	if _, path, isInGit := strings.Cut(file, ":"); err != nil && isInGit && !filepath.IsAbs(file) {
		// As in git, the path of REF:PATH starts at the repository's root unless it starts with a dot.
		if !strings.HasPrefix(path, "./") && !strings.HasPrefix(path, "../") {
			return filepath.ToSlash(path)
		}
		file = path
	}
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" {
		if relative, err := filepath.Rel(resolvePath(workspace), resolvePath(file)); err == nil && filepath.IsLocal(relative) {
			file = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(file))
}

// resolvePath returns an absolute path, without symbolic links if the file exists.
func resolvePath(name string) string {
	absolute, _ := filepath.Abs(name) // Without a working directory the input could not have been read.
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, absolute)
}
