package projectfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// LocateSettings returns a note for each setting of the file in directory whose value one of the errors quotes,
// or names as a file that it could not read. Those errors come from code that does not know the value's source.
func LocateSettings(directory string, diagnostics model.Diagnostics) (notes model.Diagnostics) {
	body, _ := parseFile(directory) // [Read] reports the error.
	if body == nil {
		return nil
	}
	for _, attribute := range tfconfig.SortAttributes(body) {
		value, _ := attribute.Expr.Value(nil) // An invalid expression gives an unknown value, which lists nothing.
		if slices.ContainsFunc(listStrings(value), func(text string) bool { return isNamedByError(text, diagnostics) }) {
			note := model.Notef("%s is set here", attribute.Name)
			note.Position = tfconfig.GetPosition(attribute.NameRange)
			notes = append(notes, note)
		}
	}
	return notes
}

func isNamedByError(value string, diagnostics model.Diagnostics) bool {
	id, _, _ := strings.Cut(value, "=")
	return slices.ContainsFunc(diagnostics, func(d model.Diagnostic) bool {
		return d.Level == model.Error && (strings.Contains(d.Message, strconv.Quote(id)) || d.File == value && strings.Contains(d.Message, "no such file"))
	})
}

func listStrings(value cty.Value) (texts []string) {
	_ = cty.Walk(value, func(_ cty.Path, element cty.Value) (bool, error) { // The visitor returns no error.
		if element.IsKnown() && !element.IsNull() && element.Type() == cty.String {
			texts = append(texts, element.AsString())
		}
		return true, nil
	})
	return texts
}
