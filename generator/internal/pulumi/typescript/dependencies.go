package typescript

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// printImport prints a type of another package. It is any where that package's SDK has no interface for the form.
func (f *filePrinter) printImport(imported *pulumi.Import, form TSForm) {
	other, t := f.Dependencies[imported.Dependency], imported.Type
	root := "import(" + tssyntax.Quote(other.PackageName) + ")."
	switch {
	case t.Resource != nil:
		f.Put(root, other.Decl(&t.Resource.Symbol).Qualified())
		return
	case t.Enum != nil:
		f.Put(root, other.Decl(&t.Enum.Symbol).Qualified())
		return
	}
	d := other.Decl(&t.Object.Symbol)
	switch form = selectImportedForm(d, form); form {
	case 0:
		f.Put("any")
	case TSOutput:
		f.Put(root, "types.output.", d.Module.TypeQualifier, d.Name)
	default:
		f.Put(root, "types.input.", d.Module.TypeQualifier, d.GetInterfaceName(form))
	}
}

// selectImportedForm returns the form of a dependency's object that serves for the expected form, or 0.
func selectImportedForm(d *TSDecl, expected TSForm) TSForm {
	if expected == TSPlain && d.Forms&TSPlain == 0 {
		expected = TSInput
	}
	return d.Forms & expected
}

// formatImportedFill returns the function of another package that fills in an object's defaults, or "".
func (s *sdkPlanner) formatImportedFill(imported *pulumi.Import, form TSForm) string {
	if imported.Type.Object == nil {
		return ""
	}
	other := s.Dependencies[imported.Dependency]
	d := other.Decl(&imported.Type.Object.Symbol)
	if form = selectImportedForm(d, form); form == 0 || d.GetDefaultsFunctionName(form) == "" {
		return ""
	}
	return "(value) => require(" + tssyntax.Quote(other.PackageName) + ").types.input." + d.Module.TypeQualifier + d.GetDefaultsFunctionName(form) + "(value)"
}

// listResourceImports returns the quoted names of the packages whose resources the engine can send.
func (s *sdkPlanner) listResourceImports() (names []string) {
	for _, dependency := range s.pkg.Dependencies {
		if dependency.HasResourceReference {
			names = append(names, tssyntax.Quote(s.Dependencies[dependency].PackageName))
		}
	}
	return slices.Compact(names)
}

// addDependencyRanges requires each dependency's npm package, unless the schema's own settings do.
func (s *sdkPlanner) addDependencyRanges(ranges map[string]string) {
	// The highest version of a package comes last.
	for _, dependency := range slices.Backward(s.pkg.Dependencies) {
		name := s.Dependencies[dependency].PackageName
		if ranges[name] == "" && s.Settings.PeerDependencies[name] == "" {
			ranges[name] = "*"
			if dependency.MinimumVersion != "" {
				ranges[name] = "^" + dependency.MinimumVersion
			}
		}
	}
}
