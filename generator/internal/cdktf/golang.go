package cdktf

import (
	"cmp"

	"github.com/schemagen/schemagen/internal/gosyntax"
)

// GoRuntime is the import path of [CDKTF], the only runtime that Go bindings build on.
const GoRuntime = "github.com/hashicorp/terraform-cdk-go/cdktf"

// GoModule is the path of the Go module.
func (p *Package) GoModule() string {
	return gosyntax.AppendMajorVersion(p.UnversionedGoModule(), p.Version())
}

// UnversionedGoModule is [Package.GoModule] before the major version is added.
func (p *Package) UnversionedGoModule() string {
	return cmp.Or(p.Model.Publishing.GoModule, "example.com/"+p.formatDefaultName())
}

// GetGoImportPath is the import path of a module's Go package.
func (p *Package) GetGoImportPath(m Module) string { return p.GoModule() + "/" + m.Name(Go) }

// GoType is the type in Go of what a program may set. Go has no unions, so each of them is "any".
func (t *Type) GoType() string {
	if s := t.Innermost().Struct; t.TakesResolvable() || s != nil && s.AcceptsRawValue {
		return "any"
	}
	return t.GoLiteralType("")
}

// GoLiteralType is the type of a value that is written out. The qualifier goes before the name of a struct.
func (t *Type) GoLiteralType(qualifier string) string {
	switch t.Kind {
	case String:
		return "*string"
	case Number:
		return "*float64"
	case Object:
		return "*" + qualifier + t.Struct.Name
	case List, Set:
		return "*[]" + t.Elem.GoLiteralType(qualifier)
	case Map:
		return "*map[string]" + t.Elem.GoLiteralType(qualifier)
	default:
		return "any"
	}
}
