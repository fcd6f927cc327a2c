package cdktf

import (
	"go/token"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/pysyntax"
)

// Language is a language that bindings are printed in. Classes and structs have one name in all of them.
type Language uint8

// The languages.
const (
	TypeScript Language = iota
	Python
	Go
)

// nameVariants is one name in the manner of each language.
type nameVariants struct{ camel, pascal, snake string }

func deriveNameVariants(camel string) nameVariants {
	return nameVariants{camel, casing.UpperFirst(camel), casing.Snake(byteUnits.Replace(camel))}
}

// byteUnits keeps a unit in one word, as jsii does when it makes a Python name.
var byteUnits = strings.NewReplacer("KiB", "Kib", "MiB", "Mib", "GiB", "Gib")

func (s nameVariants) getName(language Language) string {
	switch {
	case language == TypeScript:
		return s.camel
	case language == Go:
		return s.pascal
	case pysyntax.IsKeyword(s.snake):
		return s.snake + "_"
	}
	return s.snake
}

// toPascalCase joins the words of any text. A letter after a digit also starts a word: "s3bucket" is "S3Bucket".
func toPascalCase(text string) string {
	name := casing.AppendPascal(nil, casing.Snake(casing.ASCII(text)))
	for i := 1; i < len(name); i++ {
		if '0' <= name[i-1] && name[i-1] <= '9' && name[i] >= 'a' {
			name[i] -= 'a' - 'A'
		}
	}
	return string(name)
}

// toCamelCase is [toPascalCase] as an identifier that starts with a lowercase letter.
func toCamelCase(text string) string {
	return casing.LowerFirst(casing.AddPrefix("N", toPascalCase(text)))
}

// Module is the module, or Go package, of one class. Its value is the TypeScript directory: "batch-scheduling-policy".
type Module string

// Name returns the module's name as a member of the package: "batchSchedulingPolicy",
// "batch_scheduling_policy" or "batchschedulingpolicy". In Python and Go it is also the file or directory.
func (m Module) Name(language Language) string {
	name := deriveNameVariants(toCamelCase(string(m)))
	switch language {
	case Python:
		return casing.FileStem(name.getName(Python))
	case Go:
		lower := strings.ToLower(name.camel)
		// These directories mean something to the go command.
		if token.IsKeyword(lower) || lower == "internal" || lower == "main" || lower == "vendor" || lower == "testdata" || lower == "init" {
			lower += "_"
		}
		return casing.FileStem(lower)
	default:
		return name.camel
	}
}
