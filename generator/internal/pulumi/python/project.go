package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/internal/version"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

// pythonRequirement is that of Pulumi's runtime.
const pythonRequirement = ">=3.10"

// requirements are what every SDK needs. The runtime's floor is the release whose API the SDK calls.
var requirements = map[string]string{
	"pulumi":            ">=3.269.0,<4.0.0",
	"semver":            ">=3.0.0",
	"typing-extensions": `>=4.11; python_version < "3.11"`,
}

func (s *sdkPlanner) planProject() {
	source, root := s.pkg.Model, s.py.Root
	facts := cmp.Or(source.Pulumi, &model.PulumiPackage{})
	description := cmp.Or(s.docWriter.FormatText(nil, source.Description), "The Pulumi SDK of the "+source.Name+" provider.")
	summary, _, _ := strings.Cut(description, "\n\n")
	dependencies, pluginPackage := s.listDependencies(), s.planPluginPackage()
	keywords := xslices.Map(facts.Keywords, pysyntax.QuoteTOML)
	readme := cmp.Or(s.py.Settings.Readme, "# "+s.py.Distribution+"\n\n"+description+"\n\n"+facts.Attribution)
	s.files = append(s.files,
		templates.File("pyproject.toml", "pulumi-python/pyproject.toml", map[string]any{
			"Notice": target.GeneratedNotice, "Root": root, "PluginPackage": pluginPackage, "Name": pysyntax.QuoteTOML(s.py.Distribution),
			"Version": pysyntax.QuoteTOML(version.ToPEP440(s.pkg.Version)), "Description": pysyntax.QuoteTOML(strings.Join(strings.Fields(summary), " ")),
			"Python": pysyntax.QuoteTOML(s.raiseRequirement("Python", s.py.Settings.PythonRequires, pythonRequirement)), "Dependencies": dependencies, "Keywords": keywords,
			"License":  formatFallback(source.Publishing.License, pysyntax.QuoteTOML, ""),
			"Homepage": formatFallback(facts.Homepage, pysyntax.QuoteTOML, ""), "Repository": formatFallback(source.Publishing.Repository, pysyntax.QuoteTOML, ""),
		}),
		outtree.NewFixedFile(".gitignore", headerComment+"\n/build/\n/dist/\n/*.egg-info/\n__pycache__/\n"),
		outtree.NewFixedFile("README.md", strings.TrimSpace(readme)+"\n"),
		outtree.NewFixedFile(root+"/py.typed", ""),
		outtree.NewFixedFile(root+"/pulumi-plugin.json", s.pkg.Plugin(s.pkg.Version).JSON()),
		templates.File(root+"/_utilities.py", "pulumi-python/_utilities.py", map[string]any{
			"Notice": target.GeneratedNotice, "Name": pysyntax.Quote(s.pkg.Name), "Parameterization": quoteParameterization(s.pkg.Parameterization),
			"Version": formatFallback(s.pkg.Version, pysyntax.Quote, "None"), "DownloadURL": formatFallback(facts.PluginDownloadURL, pysyntax.Quote, "None"),
		}),
	)
}

// listDependencies returns the manifest's requirements as TOML strings.
func (s *sdkPlanner) listDependencies() []string {
	specifiers := map[string]string{}
	maps.Copy(specifiers, s.py.Settings.Requires)
	s.addDependencyRequirements(specifiers)
	for _, name := range slices.Sorted(maps.Keys(requirements)) {
		specifiers[name] = s.raiseRequirement(name, specifiers[name], requirements[name])
	}
	return xslices.Map(slices.Sorted(maps.Keys(specifiers)), func(name string) string { return pysyntax.QuoteTOML(name + specifiers[name]) })
}

func (s *sdkPlanner) raiseRequirement(dependency, configured, required string) string {
	specifier, notes := pulumi.RaiseRequirement(dependency, configured, required)
	s.notes = append(s.notes, notes...)
	return specifier
}

// planPluginPackage plans the package that is named like the distribution, unless that is the root package, and returns its name.
// Pulumi's Python host looks for pulumi-plugin.json nowhere else.
func (s *sdkPlanner) planPluginPackage() string {
	name := strings.NewReplacer("-", "_", ".", "_").Replace(s.py.Distribution)
	if strings.EqualFold(name, s.py.Root) {
		return ""
	}
	docstring := "Holds pulumi-plugin.json, where Pulumi looks for it. Programs import " + s.py.Root + "."
	s.files = append(s.files,
		outtree.NewFixedFile(name+"/__init__.py", headerComment+"\n\n\"\"\"\n"+docstring+"\n\"\"\"\n"),
		outtree.NewFixedFile(name+"/pulumi-plugin.json", s.pkg.Plugin(s.pkg.Version).JSON()),
	)
	return name
}

func formatFallback(text string, quote func(string) string, absent string) string {
	if text == "" {
		return absent
	}
	return quote(text)
}

func quoteParameterization(p *model.Parameterization) *model.Parameterization {
	if p == nil {
		return nil
	}
	return &model.Parameterization{
		BaseName: pysyntax.Quote(p.BaseName), BaseVersion: pysyntax.Quote(p.BaseVersion), Parameter: pysyntax.Quote(p.Parameter),
	}
}
