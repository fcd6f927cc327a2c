package cdktf

import (
	"cmp"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/pysyntax"
)

// Release is the release of the runtime that bindings are written for. Its minor releases break them.
func (r Runtime) Release() string {
	if r == CDKTN {
		return "0.24.0"
	}
	return "0.21.0"
}

// ForRuntime returns a package that has the published names of runtime, and no classes.
func (p *Package) ForRuntime(runtime Runtime) *Package {
	return &Package{Model: p.Model, Runtime: runtime}
}

// NPMName names the TypeScript package. A class is imported from NPMName/lib/MODULE.
func (p *Package) NPMName() string { return cmp.Or(p.Model.Publishing.NPMName, p.formatDefaultName()) }

// PythonName names the Python distribution.
func (p *Package) PythonName() string {
	return cmp.Or(p.Model.Publishing.PythonName, p.formatDefaultName())
}

// PythonRoot names the Python package that holds the modules.
func (p *Package) PythonRoot() string { return pysyntax.ToIdentifier(strings.ToLower(p.PythonName())) }

func (p *Package) formatDefaultName() string {
	return string(p.Runtime) + "-provider-" + casing.Kebab(casing.ASCII(p.Model.Name))
}

// Version is the version of the generated package, which its manifest must state.
func (p *Package) Version() string { return cmp.Or(p.Model.Version, "0.0.0") }

// Source is the provider's address in required_providers.
func (p *Package) Source() string { return cmp.Or(p.Model.Source, p.Model.ProviderName) }

// BuildManifest returns what the templates of every language need to know. It quotes each text that is not empty.
func (p *Package) BuildManifest(quote func(string) string) map[string]string {
	facts := map[string]string{
		"Description": strings.ToUpper(string(p.Runtime)) + " bindings for the " + p.Model.ProviderName + " provider.",
		"License":     p.Model.Publishing.License, "Repository": p.Model.Publishing.Repository,
		"Source": p.Source(), "Provider": p.Model.ProviderName, "ProviderVersion": p.Model.Version,
	}
	for key, text := range facts {
		if text != "" {
			facts[key] = quote(text)
		}
	}
	facts["Runtime"], facts["RuntimeRelease"], facts["Terrain"] = string(p.Runtime), p.Runtime.Release(), ""
	if p.Runtime == CDKTN {
		facts["Terrain"] = "yes"
	}
	return facts
}
