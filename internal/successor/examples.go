package successor

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// ambiguousValue matches a value that two unrelated arguments often share.
var ambiguousValue = lazy.Regexp(`^(?:true|false|null|[01]|""|[\[\]{}(]*|<<.*|\w+\([\[{]?)$`)

// locatorSuffix matches the last word of a field whose value locates an object in a fixed format.
var locatorSuffix = lazy.Regexp(`(?:^|_)(?:id|arn|ur[il]|link)s?$`)

// listExampleLines returns the lines of an owner's examples, without whitespace.
func listExampleLines(owner *model.Owner) (lines []string) {
	if owner.Page == nil {
		return nil
	}
	for _, example := range owner.Page.Examples {
		for line := range strings.Lines(example.HCL) {
			lines = append(lines, strings.Join(strings.Fields(line), ""))
		}
	}
	return lines
}

// IsRenamedInExamples reports whether a line of oldOwner's examples that sets or reads old
// was replaced in newOwner's by one that differs only in naming field.
func IsRenamedInExamples(oldOwner, newOwner *model.Owner, old, field *model.Field) bool {
	// An example often keeps a placeholder when a name is replaced by an ID.
	if !acceptsSameValues(old, field) || locatorSuffix().FindString(old.Name) != locatorSuffix().FindString(field.Name) {
		return false
	}
	oldLines, newLines := listExampleLines(oldOwner), listExampleLines(newOwner)
	return slices.ContainsFunc(oldLines, func(line string) bool {
		renamed := renameInLine(line, oldOwner.Name, old, field)
		isReplaced := renamed != "" && slices.Contains(newLines, renamed) && !slices.Contains(newLines, line) && !slices.Contains(oldLines, renamed)
		return isReplaced && !sharesValue(oldLines, line) && !sharesValue(newLines, renamed)
	})
}

// sharesValue reports whether another argument in lines has the literal string that line assigns, as it may a placeholder.
func sharesValue(lines []string, line string) bool {
	_, value, isString := strings.Cut(line, `="`)
	return isString && slices.ContainsFunc(lines, func(other string) bool { return other != line && strings.HasSuffix(other, `="`+value) })
}

// renameInLine returns line with the name of field in place of old's, or "" if line is no evidence of old's value.
func renameInLine(line, typeName string, old, field *model.Field) string {
	if value, isSet := strings.CutPrefix(line, old.Name+"="); isSet && !ambiguousValue().MatchString(value) {
		return field.Name + "=" + value
	}
	// A block's header has no value, so the names must agree too.
	if oldWords, ownWords := splitWords(old.Name), splitWords(field.Name); line == old.Name+"{" && oldWords.equalsWords(ownWords) && oldWords.isNegated == ownWords.isNegated {
		return field.Name + "{"
	}
	before, after, isRead := strings.CutLast(line, "."+old.Name)
	if isRead && strings.Contains(before, typeName+".") && strings.Trim(after, `,])}"`) == "" {
		return before + "." + field.Name + after
	}
	return ""
}
