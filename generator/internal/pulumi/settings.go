package pulumi

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/model"
)

// Language reads a Pulumi schema's settings for one target. It honours those that Settings has a field for.
type Language[Settings any] struct {
	Target, Key string
	// ImplicitSettings lists the settings that select behaviour that every SDK always has, and TypeSettings those honoured on an object type.
	ImplicitSettings, TypeSettings []string
	// Choices holds the settings that are honoured only with one of some values.
	Choices map[string][]any
}

// ReadSettings decodes the settings that source has for the language.
func (l Language[Settings]) ReadSettings(source *model.Package) (settings Settings, err error) {
	if source.Pulumi == nil {
		return settings, nil
	}
	if err := json.Unmarshal([]byte(cmp.Or(source.Pulumi.Language[l.Key], "{}")), &settings); err != nil {
		return settings, model.Errorf(source.Pos, "cannot read the settings in language.%s: %v", l.Key, err).
			WithFix("give each setting the type that Pulumi documents")
	}
	return settings, nil
}

func (l Language[Settings]) supportsSetting(name string, value any) bool {
	if allowed, isChoice := l.Choices[name]; isChoice {
		return slices.Contains(allowed, value)
	}
	for field := range reflect.TypeFor[Settings]().Fields() {
		if field.Tag.Get("json") == name {
			return true
		}
	}
	return slices.Contains(l.ImplicitSettings, name)
}

// ReportUnsupportedSettings has a note for each setting that the target ignores, wherever the schema has it.
func (l Language[Settings]) ReportUnsupportedSettings(p *Package) (notes model.Diagnostics) {
	if p.Model.Pulumi == nil {
		return nil
	}
	ignored := map[string]bool{}
	check := func(where string, all model.Language, supports func(name string, value any) bool) {
		if all[l.Key] == "" {
			return
		}
		var settings map[string]any
		if json.Unmarshal([]byte(all[l.Key]), &settings) != nil {
			ignored[where+"language."+l.Key] = true
		}
		for name, value := range settings {
			if hasNoInputs := value == nil || value == false || value == ""; !hasNoInputs && !supports(name, value) {
				ignored[where+"language."+l.Key+"."+name] = true
			}
		}
	}
	checkSymbol := func(where string, s *Symbol, isSupported []string, views ...[]*Property) {
		check(where, s.Language, func(name string, _ any) bool { return slices.Contains(isSupported, name) })
		for _, view := range views {
			for _, property := range view {
				check("properties.*.", property.Language, func(string, any) bool { return false })
			}
		}
	}
	check("", p.Model.Pulumi.Language, l.supportsSetting)
	checkSymbol("provider.", &p.Provider.Symbol, nil, p.Provider.Inputs, p.Provider.Outputs, p.Config)
	for _, r := range p.Resources {
		checkSymbol("resources.*.", &r.Symbol, nil, r.Inputs, r.Outputs, r.State)
	}
	for _, f := range p.functions {
		checkSymbol("functions.*.", &f.Symbol, nil, f.Inputs, f.Outputs)
	}
	for _, o := range p.Objects {
		checkSymbol("types.*.", &o.Symbol, l.TypeSettings, o.Properties)
	}
	for _, e := range p.Enums {
		checkSymbol("types.*.", &e.Symbol, nil)
	}
	for _, name := range slices.Sorted(maps.Keys(ignored)) {
		notes = append(notes, model.Notef("%s does not honour the setting %q", l.Target, name))
	}
	return notes
}

// The compatibility modes. In both an object has one input type, for resources and functions.
const (
	TFBridge20 = "tfbridge20"
	// Kubernetes20 also makes arguments optional and outputs required, and silences deprecations.
	Kubernetes20 = "kubernetes20"
)

// CompatibilityModes are the values that a `compatibility` setting may have.
var CompatibilityModes = []any{TFBridge20, Kubernetes20}

// IsCompatibilityMode reports whether mode is one of CompatibilityModes.
func IsCompatibilityMode(mode string) bool { return slices.Contains(CompatibilityModes, any(mode)) }
