package example

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/xslices"
)

// NamedImports collects the names that come from each module.
type NamedImports map[string]map[string]bool

// AddImport imports name from module, and returns it.
func (n NamedImports) AddImport(module, name string) string {
	if n[module] == nil {
		n[module] = map[string]bool{}
	}
	n[module][name] = true
	return name
}

// FormatImports returns one line for each module, in ascending order.
func (n NamedImports) FormatImports(format func(module, names string) string) string {
	return strings.Join(xslices.Map(slices.Sorted(maps.Keys(n)), func(module string) string { return format(module, JoinSortedKeys(n[module], ", ")) }), "\n")
}
