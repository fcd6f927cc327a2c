package pulumi

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// Pin returns the name that the schema pins on the type, or "".
func (o *Object) Pin() string {
	if o.Owner == nil || o.Module == ConfigModule {
		return ""
	}
	return o.Owner.Pin(PinKey, o.Path)
}

// DeclaredName is a name under which an SDK declares a symbol.
type DeclaredName struct {
	// Name is empty for a form of the symbol that the SDK lacks.
	Name string
	// Suffix is what the language's conventions may have added to the symbol's name.
	Suffix string
}

// CheckPins returns an error for each pin that a target cannot honour. listNames gives the names that the target resolved.
func (p *Package) CheckPins(target string, listNames func(*Symbol) []DeclaredName) error {
	var diagnostics model.Diagnostics
	check := func(symbol *Symbol, owner *model.Owner, path, pin string) {
		if pin == "" || symbol.Overlay.Is {
			return
		}
		names := listNames(symbol)
		if i := slices.IndexFunc(names, func(declared DeclaredName) bool { return !declared.matchesPin(pin) }); i >= 0 {
			diagnostics = append(diagnostics, model.Errorf(owner.Annotations[path].Pos,
				"the pinned Pulumi name %q in %s is reserved or already in use: %s would declare %q", pin, owner.Path(), target, names[i].Name).
				WithFix("pin another name, or remove the pin"))
		}
	}
	for _, r := range append([]*Resource{p.Provider}, p.Resources...) {
		if r.Owner != nil {
			check(&r.Symbol, r.Owner, "", r.Owner.Pin(PinKey, ""))
		}
	}
	for _, f := range p.Functions {
		if f.Owner != nil {
			check(&f.Symbol, f.Owner, "", f.Owner.Pin(PinKey, ""))
		}
	}
	for _, o := range p.Objects {
		check(&o.Symbol, o.Owner, o.Path, o.Pin())
	}
	return append(diagnostics, p.checkFieldPins()...).Err()
}

// checkFieldPins rejects a pin on a field of a Pulumi package, whose types have names of their own.
func (p *Package) checkFieldPins() (diagnostics model.Diagnostics) {
	if p.Model.Host != model.PulumiHost {
		return nil
	}
	for _, owner := range p.Model.Owners {
		for _, path := range slices.Sorted(maps.Keys(owner.Annotations)) {
			if path != "" && owner.Pin(PinKey, path) != "" {
				diagnostics = append(diagnostics, model.Errorf(owner.Annotations[path].Pos, "the field %s of %s has a pin, and its type takes its name from its token", path, owner.Path()).
					WithFix("change the type's token, or remove the pin"))
			}
		}
	}
	return diagnostics
}

// matchesPin ignores letter case and the underscores between words, which each language sets by its own conventions.
func (d DeclaredName) matchesPin(pin string) bool {
	normalize := func(name string) string {
		words := strings.TrimRight(name, "_")
		return strings.ToLower(strings.ReplaceAll(words, "_", "")) + name[len(words):]
	}
	return d.Name == "" || normalize(d.Name) == normalize(pin) || normalize(d.Name) == normalize(pin+d.Suffix)
}
