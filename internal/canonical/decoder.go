package canonical

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// decoder turns the nodes of one file after another into the model. It continues after
// an error, with a placeholder for the invalid value, so that one run finds them all.
type decoder struct {
	*schema
	file        *parsedFile
	diagnostics model.Diagnostics
	freeBlocks  []*blockReader
	// depth counts the shapes and collections that are being read.
	depth int
	// probedFields is the probed_fields argument of the enclosing top-level block.
	probedFields model.FactSet
}

func (d *decoder) getPosition(n *syntax.Node) model.Position { return d.file.Position(n.Offset) }

func (d *decoder) reportError(n *syntax.Node, fix, format string, args ...any) {
	d.reportDiagnostic(model.Error, n, fix, format, args...)
}

func (d *decoder) reportDiagnostic(level model.Level, n *syntax.Node, fix, format string, args ...any) {
	if n.Kind == syntax.Invalid {
		return
	}
	diagnostic := d.file.Errorf(n.Offset, format, args...)
	diagnostic.Level, diagnostic.Fix = level, fix
	d.diagnostics = append(d.diagnostics, diagnostic)
}

func (d *decoder) reportUnknownName(n *syntax.Node, subjectLabel, name string, known iter.Seq[string]) {
	d.reportError(n, "declare it, or correct the name", "there is no %s %q", subjectLabel, name)
	d.deferSuggestion(n, name, known)
}

// deferSuggestion defers a search through all of a schema's names, so that it runs only for the first errors.
func (d *decoder) deferSuggestion(n *syntax.Node, name string, known iter.Seq[string]) {
	d.suggestions.Store(d.getPosition(n), func(fallback string) string { return text.FormatSuggestion(name, slices.Sorted(known), fallback) })
}

func (s *schema) addSuggestions(diagnostics model.Diagnostics) {
	const maxSuggestions = 100
	for i := range diagnostics[:min(len(diagnostics), maxSuggestions)] {
		if suggest, ok := s.suggestions.Load(diagnostics[i].Position); ok {
			diagnostics[i].Fix = suggest.(func(string) string)(diagnostics[i].Fix)
		}
	}
}

func (d *decoder) reportDuplicate(n *syntax.Node, first model.Position) {
	d.reportError(n, fmt.Sprintf("remove or rename this one or the first, at %s", first), "%s is declared twice", describeNode(n))
}

func (d *decoder) reportKindMismatch(n *syntax.Node, expected string) {
	d.reportError(n, "write "+expected, "%s has the wrong kind of value", describeNode(n))
}

func (d *decoder) expectKind(n *syntax.Node, kind syntax.Kind, expected string) bool {
	if n.Kind != kind {
		d.reportKindMismatch(n, expected)
	}
	return n.Kind == kind
}

// decodeLabel returns the name of a block that must have one.
func (d *decoder) decodeLabel(n *syntax.Node) string {
	if n.Kind != syntax.LabelledBlock {
		d.reportError(n, "write "+n.Name+` "NAME" { ... }`, "this %s has no name", n.Name)
	}
	return n.Text
}

func (d *decoder) rejectLabel(n *syntax.Node) {
	if n.Kind == syntax.LabelledBlock {
		d.reportError(n, "write "+n.Name+" { ... }", "a %s block takes no name", n.Name)
	}
}

func (d *decoder) decodeBoolNode(n *syntax.Node) bool {
	if n.Kind != syntax.Keyword || n.Text != "true" && n.Text != "false" {
		d.reportKindMismatch(n, "true or false, without quotes")
	}
	return n.Text == "true"
}

func (d *decoder) decodeStringNode(n *syntax.Node) string {
	switch {
	case n.Kind == syntax.String, n.Kind == syntax.Heredoc:
		return n.Text
	case isStringCall(n, "jsondecode"):
		return d.decodeVerbatimString(n)
	case isFileCall(n):
		if included := d.includeFile(&n.Items[0]); included != nil {
			return included.Text
		}
	default:
		d.reportKindMismatch(n, "a string in quotes")
	}
	return ""
}

func isFileCall(n *syntax.Node) bool { return isStringCall(n, "file") }

// decodeProseNode drops the line break that a heredoc or a file must end with.
func (d *decoder) decodeProseNode(n *syntax.Node) string {
	prose := d.decodeStringNode(n)
	if n.Kind != syntax.String {
		prose = strings.TrimSuffix(prose, "\n")
	}
	return prose
}

// includeFile reads the file that n names, relative to the file being decoded. It returns nil after an error.
func (d *decoder) includeFile(n *syntax.Node) *syntax.File {
	included, err := d.directory.readText(path.Join(path.Dir(d.file.path), n.Text))
	if err != nil || path.IsAbs(n.Text) {
		d.reportError(n, "name a file inside the schema's directory, relative to this file", "cannot read %q: %v", n.Text, unwrapPathError(err))
		return nil
	}
	return &syntax.File{Name: included.Name, Text: text.Normalize(included.Text)}
}

// sortMembers returns an object's members by key, and reports a key that is repeated.
func (d *decoder) sortMembers(object *syntax.Node) []*syntax.Node {
	members := make([]*syntax.Node, len(object.Items))
	for i := range object.Items {
		members[i] = &object.Items[i]
	}
	slices.SortStableFunc(members, func(a, b *syntax.Node) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(members); i++ {
		if members[i].Name == members[i-1].Name {
			d.reportDuplicate(members[i], d.getPosition(members[i-1]))
		}
	}
	return members
}
