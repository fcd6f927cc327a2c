package compare

import (
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// consumer is one SDK in both releases.
type consumer struct {
	name     string
	language *sdkapi.Language
	old, new *sdkapi.API
}

// listConsumers returns the consumers that a package has.
func listConsumers(pkg *model.Package) []string {
	if pkg.Host == model.PulumiHost {
		return generator.SDKIDs(pkg)
	}
	return append([]string{diff.Terraform}, generator.SDKIDs(pkg)...)
}

// describeConsumers builds every SDK target's API description in both releases.
func describeConsumers(before, after *model.Package) ([]consumer, error) {
	releases := []*model.Package{before, after}
	apis := make([][]*sdkapi.API, len(releases))
	err := parallel.Each(len(releases), func(i int) (err error) {
		apis[i], err = generator.DescribeAPIs(releases[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	consumers := make([]consumer, len(apis[0]))
	for i, old := range apis[0] {
		consumers[i] = consumer{name: old.Target, language: old.Language, old: old, new: apis[1][i]}
	}
	return consumers, nil
}

// findSymbol returns the symbol of an owner or a type, or of the objects inside a field. It may be nil.
func findSymbol(api *sdkapi.API, s *side) *sdkapi.Symbol {
	switch {
	case s.field != nil:
		return findField(api, s).NestedSymbol()
	case s.namedType != nil:
		return api.FindType(s.namedType.Token)
	case s.isConfig:
		return api.Config
	case s.owner != nil:
		return api.FindOwner(s.owner)
	}
	return nil
}

// findField returns the SDK's counterpart of a field, or nil.
func findField(api *sdkapi.API, s *side) *sdkapi.Field {
	if s.field == nil {
		return nil
	}
	return findSymbol(api, s.parent).FindField(s.field.Name)
}

// formatSymbol returns the published name of what s locates, or "" when the SDK lacks it.
func formatSymbol(api *sdkapi.API, s *side) string {
	if s.field == nil {
		symbol := findSymbol(api, s)
		switch {
		case symbol == nil || !s.isPresent:
			return ""
		case s.member.Value != "":
			return indexConstants(symbol)[s.member.Value]
		}
		return symbol.QualifiedName()
	}
	parent := findSymbol(api, s.parent)
	field := parent.FindField(s.field.Name)
	switch {
	case field == nil && parent != nil && s.owner != nil && s.parent.path == "" && s.owner.Body.Field(s.field.Name) == nil:
		return parent.QualifiedName() // A parameter, or the result.
	case field == nil:
		return ""
	case s.isInputField:
		return parent.QualifiedInputs() + "." + field.Name
	}
	return parent.QualifiedOutputs() + "." + field.Name
}

// indexConstants returns the qualified name of each value of an enum.
func indexConstants(enum *sdkapi.Symbol) map[model.Value]string {
	names := map[model.Value]string{}
	for _, constant := range enum.ListConstants() {
		names[constant.Value] = enum.Module + constant.Name
	}
	return names
}
