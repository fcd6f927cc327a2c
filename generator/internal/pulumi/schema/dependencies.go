package schema

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/model"
)

type dependencySpec struct {
	Name             string                   `json:"name"`
	Version          string                   `json:"version,omitzero"`
	DownloadURL      string                   `json:"downloadURL,omitzero"`
	Parameterization *dependencyParameterSpec `json:"parameterization,omitzero"`
}

type dependencyParameterSpec struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Value   string `json:"value"`
}

func newDependencySpecs(dependencies []model.Dependency) (specs []dependencySpec) {
	for _, dependency := range dependencies {
		spec := dependencySpec{Name: dependency.Name, Version: dependency.Version, DownloadURL: dependency.DownloadURL}
		if p := dependency.Parameterization; p != nil {
			spec.Name, spec.Version = p.BaseName, p.BaseVersion
			spec.Parameterization = &dependencyParameterSpec{Name: dependency.Name, Version: dependency.Version, Value: p.Parameter}
		}
		specs = append(specs, spec)
	}
	return specs
}

func formatExternalRef(t *model.Type) string {
	location := "/" + t.Package.Name + "/v" + t.Package.Version + "/schema.json"
	switch {
	case t.Kind == model.External:
		return location + formatTypeRef(t.Token)
	case t.Token == pulumi.FormatProviderToken(t.Package.Name):
		return location + "#/provider"
	}
	return location + "#/resources/" + tokenEscaper.Replace(t.Token)
}

// formatMappingRef takes a token of this package, or a whole reference to a type of another.
func formatMappingRef(target string) string {
	location, token, isExternal := strings.Cut(target, "#/types/")
	if !isExternal {
		return formatTypeRef(target)
	}
	return location + formatTypeRef(token)
}
