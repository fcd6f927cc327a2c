package golang

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
)

// hasResourceName reports whether the schema gives a resource of the package, other than the provider, the declaration's name.
func (d *GoDecl) hasResourceName() bool {
	return slices.ContainsFunc(d.Package.Decls, func(other *GoDecl) bool {
		return other.Resource != nil && !other.Resource.IsProvider && strings.EqualFold(other.Symbol.Name, d.Symbol.Name)
	})
}

// listPinnedNames allows for the two names that Pulumi's Go SDKs change beside a resource: a type gains "Type", and "Get" becomes "Lookup".
func (g *Go) listPinnedNames(symbol *pulumi.Symbol) []pulumi.DeclaredName {
	d := g.Decl(symbol)
	switch {
	case d.Object != nil && d.hasResourceName():
		return []pulumi.DeclaredName{{Name: d.Name, Suffix: "Type"}}
	case d.Function != nil && d.Name == "Lookup"+strings.TrimPrefix(toGoTitleCase(symbol.Name), "Get"):
		return nil
	}
	return []pulumi.DeclaredName{{Name: d.Name}}
}
