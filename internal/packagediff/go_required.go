package packagediff

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

// tagsEveryRequiredField reports whether pkg is a Pulumi Go SDK that tags the required fields of nested types and functions too.
// Those of Pulumi's generator and of our first release, which has no table of secrets, check only a resource's arguments.
func tagsEveryRequiredField(pkg *archive.Package) bool {
	return slices.ContainsFunc(pkg.Files, func(file archive.File) bool { return strings.HasSuffix("/"+file.Path, "/internal/secrets.go") })
}

// isRequiredComparable reports whether both releases state if the field p is required.
func (p *symbolNode) isRequiredComparable() bool {
	if p.file.language != scan.Go || p.Kind != scan.Field || p.file.hasSameRequiredTags() {
		return true
	}
	constructor := "New" + strings.TrimSuffix(p.parent.Name, "Args")
	return slices.ContainsFunc(p.source.Members, func(symbol *scan.Symbol) bool { return symbol.Name == constructor })
}
