// Package pinning keeps the published class names of a Terraform provider's SDKs when a new release is imported.
package pinning

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// KeepNames pins, in after, each class name of before that would change. It returns the new pins.
func KeepNames(before, after *model.Package) (pins []canonical.Pin, err error) {
	if after.Host != model.TerraformHost {
		return nil, nil // A Pulumi schema names its own classes.
	}
	// New modules or a new package name change names on purpose.
	baseline := *before
	baseline.Name, baseline.Modules = after.Name, after.Modules
	published, err := generator.DescribeAPIs(&baseline)
	if err != nil {
		return nil, err
	}
	// A pin can displace another class, so this repeats until no pin is added.
	for {
		next, err := generator.DescribeAPIs(after)
		if err != nil {
			return nil, err
		}
		previousCount := len(pins)
		for i, api := range published {
			pins = append(pins, pinRenamedSymbols(api, next[i])...)
		}
		if len(pins) > previousCount {
			continue
		}
		for i, api := range published {
			pins = append(pins, pinCollidingSymbols(api, next[i])...)
		}
		return pins, nil
	}
}

func isPinnable(symbol *sdkapi.Symbol) bool {
	return symbol.Origin.Owner != nil && symbol.BaseName != ""
}

// applyPin gives symbol a name unless it has a pin. It returns the pins that it added.
func applyPin(api *sdkapi.API, symbol *sdkapi.Symbol, name string) []canonical.Pin {
	pin := canonical.Pin{Owner: symbol.Origin.Owner, Path: symbol.Origin.Path, Runtime: api.Runtime, Name: name}
	if pin.Owner.Pin(pin.Runtime, pin.Path) != "" {
		return nil
	}
	pin.ApplyToOwner()
	return []canonical.Pin{pin}
}

// pinRenamedSymbols pins the published base name on each symbol that has another in next.
func pinRenamedSymbols(published, next *sdkapi.API) (pins []canonical.Pin) {
	var renamed []struct{ old, new *sdkapi.Symbol }
	keepsName := map[*sdkapi.Symbol]bool{}
	for _, old := range published.ListSymbols() {
		switch current := next.Find(old.Origin); {
		case !isPinnable(old) || current == nil || !isPinnable(current):
		case current.BaseName == old.BaseName:
			keepsName[current] = true
		default:
			renamed = append(renamed, struct{ old, new *sdkapi.Symbol }{old, current})
		}
	}
	for _, symbols := range renamed {
		// Two types that have merged can keep only one name.
		if !keepsName[symbols.new] {
			pins = append(pins, applyPin(next, symbols.new, symbols.old.BaseName)...)
		}
	}
	return pins
}

// pinCollidingSymbols pins another name on each new symbol that takes a name which a language derived for a published one,
// as a new resource does in Go when a nested type has its name. A pin on the published symbol cannot prevent that.
func pinCollidingSymbols(published, next *sdkapi.API) (pins []canonical.Pin) {
	displacedNames := map[string]bool{}
	for _, old := range published.ListSymbols() {
		if current := next.Find(old.Origin); current != nil && current.BaseName == old.BaseName && (current.Names != old.Names || current.Variant != old.Variant) {
			keptNames := listDeclaredNames(current)
			for _, name := range listDeclaredNames(old) {
				displacedNames[name] = displacedNames[name] || !slices.Contains(keptNames, name)
			}
		}
	}
	for _, symbol := range next.ListSymbols() {
		if len(displacedNames) == 0 || !isPinnable(symbol) || published.Find(symbol.Origin) != nil ||
			!slices.ContainsFunc(listDeclaredNames(symbol), func(name string) bool { return displacedNames[name] }) {
			continue
		}
		suffix := "Data"
		if symbol.Origin.Path != "" {
			suffix = "Block"
		} else if symbol.Origin.Owner.Kind == model.Resource {
			suffix = "Resource"
		}
		pins = append(pins, applyPin(next, symbol, symbol.BaseName+suffix)...)
	}
	return pins
}

// listDeclaredNames returns qualified names in lower case, since Pulumi's tokens collide regardless of case.
func listDeclaredNames(symbol *sdkapi.Symbol) (names []string) {
	for _, declaration := range symbol.ListDeclarations() {
		names = append(names, strings.ToLower(declaration.Module+"."+declaration.Name))
	}
	return names
}
