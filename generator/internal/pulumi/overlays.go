package pulumi

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// CheckOverlays warns of each resource or function that the schema declares as hand-written in language,
// and that none of the sources, which are that language's overlay files, names.
func (p *Package) CheckOverlays(language string, sources []string) (warnings model.Diagnostics) {
	normalize := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, "_", "")) }
	supplied := normalize(strings.Join(sources, "\n"))
	check := func(symbol *Symbol) {
		languages, name := symbol.Overlay.Languages, symbol.Token[strings.LastIndexByte(symbol.Token, ':')+1:]
		if (len(languages) == 0 || slices.Contains(languages, language)) && !strings.Contains(supplied, normalize(name)) {
			warnings = append(warnings, model.Warningf(p.Model.Pos, "%s is an overlay, and the %s SDK has no file for it", symbol.Token, language).
				WithFix("pass --overlays DIR, with its source in DIR/%s", language))
		}
	}
	for _, resource := range p.Overlays.Resources {
		check(&resource.Symbol)
	}
	for _, function := range p.Overlays.Functions {
		check(&function.Symbol)
	}
	return warnings
}
