package load

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// setting is a value that ends up in paths, imports or manifests, where it cannot be escaped.
type setting struct {
	name, value, example string
	isValid              func(string) bool
}

var (
	packageName       = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9_-]*$`)
	moduleName        = lazy.Regexp(`^[a-z][a-z0-9]*(?:_[a-z0-9]+)*$`)
	addressPattern    = lazy.Regexp(`^(?:\w[\w.:-]*/){0,2}\w[\w-]*$`)
	goModule          = lazy.Regexp(`^\w[\w.~-]*(?:/\w[\w.~-]*)*$`)
	npmName           = lazy.Regexp(`^(?:@\w[\w.-]*/)?\w[\w.-]*$`)
	pythonName        = lazy.Regexp(`^[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?$`)
	singleLinePattern = lazy.Regexp(`^[^\pC]*$`)
)

// validatePackage holds every source to the same rules and limits.
func validatePackage(pkg *model.Package) model.Diagnostics {
	// This comes first, because the other diagnostics quote the values.
	if diagnostics := rejectCredentials(pkg); diagnostics != nil {
		return diagnostics
	}
	settings := []setting{
		{"package name", pkg.Name, "cloud", packageName().MatchString},
		{"package version", pkg.Version, "1.2.0", isValidVersion},
		{"plugin version", pkg.Publishing.PluginVersion, "1.3.0", isValidVersion},
		{"Go module path", pkg.Publishing.GoModule, "example.com/cloud/sdk", goModule().MatchString},
		{"npm name", pkg.Publishing.NPMName, "@example/cloud", npmName().MatchString},
		{"Python distribution name", pkg.Publishing.PythonName, "example-cloud", pythonName().MatchString},
		{"license", pkg.Publishing.License, "MPL-2.0", singleLinePattern().MatchString},
		{"repository", pkg.Publishing.Repository, "https://example.com/cloud", singleLinePattern().MatchString},
	}
	for _, module := range pkg.Modules {
		settings = append(settings, setting{"module name", module, "compute,cloud_run", moduleName().MatchString})
	}
	for _, dependency := range pkg.ListDependencies() {
		settings = append(settings,
			setting{"dependency name", dependency.Name, "aws", packageName().MatchString},
			setting{"dependency version", dependency.Version, "7.0.0", isValidVersion})
	}
	var diagnostics model.Diagnostics
	for _, s := range settings {
		if s.value != "" && !s.isValid(s.value) {
			diagnostics = append(diagnostics, model.Errorf(pkg.Pos, "%q is not a valid %s", s.value, s.name).
				WithFix("set it, by the flag or in the schema, to something like %s", s.example))
		}
	}
	if !packageName().MatchString(pkg.ProviderName) || pkg.Source != "" && !addressPattern().MatchString(pkg.Source) {
		diagnostics = append(diagnostics, model.Errorf(pkg.Pos, "the provider %q at %q has no valid name and address", pkg.ProviderName, pkg.Source).
			WithFix("use letters, digits, - and _ in the name, and an address such as example/cloud"))
	}
	if pkg.Host == model.PulumiHost && len(pkg.Modules) > 0 {
		diagnostics = append(diagnostics, model.Errorf(pkg.Pos, "a Pulumi schema brings its own modules").WithFix("leave --modules out"))
	}
	return slices.Concat(diagnostics, checkModules(pkg), checkLimits(pkg))
}

// checkModules only warns, since a release may drop the last member of a module.
func checkModules(pkg *model.Package) (warnings model.Diagnostics) {
	for _, module := range pkg.Modules {
		if slices.ContainsFunc(pkg.Owners, func(owner *model.Owner) bool { return strings.Contains("_"+owner.Name+"_", "_"+module+"_") }) {
			continue
		}
		var prefixes []string
		for _, owner := range pkg.Owners {
			if words := strings.Split(owner.Name, "_"); len(words) > 1 {
				prefixes = append(prefixes, words[1])
			}
		}
		warnings = append(warnings, model.Warningf(pkg.Pos, "the module %q matches no name in the schema", module).
			WithFix("%s", text.FormatSuggestion(module, slices.Compact(prefixes), "use the words that follow the provider's prefix")))
	}
	return warnings
}
