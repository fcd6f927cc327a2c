package sdkapi

import (
	"cmp"
	"fmt"

	"github.com/schemagen/schemagen/model"
)

// Language specifies how strict a programming language is, and how it writes the statements that a changelog shows.
type Language struct {
	// Name opens a code fence.
	Name string
	// ExactTypes marks a language in which any change to a declared type breaks a program.
	ExactTypes bool
	// IsCompiled marks one in which a program breaks on the type that an output may have, whatever its value.
	IsCompiled bool
	// HasIntegers marks one that distinguishes integers from other numbers.
	HasIntegers bool
	// TransparentTypes names the generic types that accept nothing but their arguments.
	TransparentTypes []string

	// Samples holds an expression for each kind of type. That of a collection
	// is a format that takes an element, and that of an object one that takes its class.
	Samples map[model.Kind]string
	// These are formats for fmt. SetField takes a class, a member and a value; OmitField a class;
	// ReadField a type, an object and a member; Comment a text.
	SetField, OmitField, ReadField, Comment string
}

// FormatSample returns an expression of type t. The class names the objects inside t.
func (l *Language) FormatSample(t *model.Type, class string) string {
	switch sample := l.Samples[t.Kind]; {
	case t.Kind == model.Union && len(t.Members) > 0:
		return l.FormatSample(t.Members[0], "")
	case sample != "" && t.IsCollection():
		return fmt.Sprintf(sample, l.FormatSample(t.Elem, class))
	case t.Kind != model.Object:
		return cmp.Or(sample, "...")
	case sample != "" && class != "":
		return fmt.Sprintf(sample, class)
	}
	return "..."
}
