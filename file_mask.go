package schemagen

import (
	"cmp"
	"encoding/json/v2"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/packagediff"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
)

// newFileMask returns the replacer that masks the defaults of sensitive fields in generated code, or nil if there are none.
func newFileMask(before, after *model.Package) *strings.Replacer {
	return newValueMask(listSensitiveValues(before, after), listSensitiveValues(after, before))
}

// newValueMask returns the replacer that masks each value in every quoted form, or nil if there are none.
// A value that only the new release has gets its own placeholder, so that its line still differs.
func newValueMask(oldValues, newValues []model.Value) *strings.Replacer {
	var replacements []string
	for _, side := range []struct {
		values      []model.Value
		placeholder string
	}{{oldValues, diff.MaskedValue}, {newValues, "(new sensitive value)"}} {
		for _, value := range side.values {
			var text string
			if json.Unmarshal([]byte(value), &text) != nil {
				replacements = append(replacements, string(value), side.placeholder)
				continue
			}
			// Each language has its own escape sequences.
			for _, literal := range []string{string(value), strconv.Quote(text), tssyntax.Quote(text)} {
				for _, quote := range []string{`"`, "'", "`"} {
					replacements = append(replacements, quote+literal[1:len(literal)-1]+quote, quote+side.placeholder+quote)
				}
			}
			if isDistinctive(text) {
				// Prose has no quotes, and the name of an enum's constant changes the case.
				for _, form := range []string{text, casing.UpperFirst(text), casing.Pascal(text), strings.ToUpper(casing.Snake(text)), strings.ToUpper(text)} {
					replacements = append(replacements, form, side.placeholder)
				}
			}
		}
	}
	if replacements == nil {
		return nil
	}
	return strings.NewReplacer(replacements...)
}

// isDistinctive reports whether text, unlike a word, would not occur in generated code by chance.
func isDistinctive(text string) bool {
	const minLength = 7
	return len(casing.Pascal(text)) >= minLength && strings.ContainsFunc(text, unicode.IsDigit) && strings.ContainsFunc(text, unicode.IsLetter)
}

// listSensitiveValues returns the defaults, constants and allowed values in pkg of the fields that it or
// the other release marks as sensitive, if they are non-empty strings or long numbers.
func listSensitiveValues(pkg, other *model.Package) []model.Value {
	c := &secretCollector{isVisited: map[shapeVisit]bool{}}
	for _, owner := range pkg.Owners {
		c.visitOwner(owner, cmp.Or(other.Find(owner.Kind, owner.Name), owner))
	}
	sensitiveTypes, otherSensitiveTypes := pkg.FindSensitiveTypes(), other.FindSensitiveTypes()
	for _, t := range pkg.Types {
		counterpart := cmp.Or(other.FindType(t.Token), t)
		c.visitShape(shapeVisit{shape: t.Shape, counterpart: counterpart.Shape})
		if sensitiveTypes[t.Named] != nil || otherSensitiveTypes[counterpart.Named] != nil {
			for _, member := range t.Named.Values {
				c.values = append(c.values, member.Value)
			}
		}
	}
	if pkg.Pulumi != nil {
		c.visitShape(shapeVisit{shape: pkg.Pulumi.Config, counterpart: cmp.Or(other.Pulumi, pkg.Pulumi).Config})
	}
	return slices.DeleteFunc(c.values, func(value model.Value) bool { return !packagediff.IsMaskable(value) })
}

// secretCollector lists the values of sensitive fields.
type secretCollector struct {
	values    []model.Value
	isVisited map[shapeVisit]bool
}

// shapeVisit is a shape, with the shape at the same path in the other release or nil.
type shapeVisit struct {
	shape, counterpart *model.Shape
	isSensitive        bool
}

func (c *secretCollector) visitOwner(owner, counterpart *model.Owner) {
	c.visitShape(shapeVisit{shape: owner.Body, counterpart: counterpart.Body})
	// Overrides, and the views of a Pulumi property, belong to the owner.
	paths := slices.Sorted(maps.Keys(owner.Annotations))
	for _, f := range owner.Body.Fields {
		paths = append(paths, f.Name)
	}
	for _, path := range paths {
		if f := owner.Body.FieldAt(path); f != nil && (owner.IsSensitive(path, f) || counterpart.IsSensitive(path, f)) {
			c.values = append(c.values, owner.ListValues(path, f, false)...)
		}
	}
}

func (c *secretCollector) visitShape(v shapeVisit) {
	if v.shape == nil || c.isVisited[v] {
		return
	}
	c.isVisited[v] = true
	for _, f := range v.shape.Fields {
		counterpart := cmp.Or(cmp.Or(v.counterpart, v.shape).Field(f.Name), f)
		isSensitive := v.isSensitive || f.IsSecret() || counterpart.IsSecret()
		if isSensitive {
			c.values = append(c.values, (*model.Owner)(nil).ListValues(f.Name, f, false)...)
		}
		c.visitShape(shapeVisit{f.Shape(), counterpart.Shape(), isSensitive})
	}
}
