package python

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/version"
	"github.com/schemagen/schemagen/internal/xmaps"
	"github.com/schemagen/schemagen/model"
)

// qualifyImport imports a dependency's root package, and returns the prefix of the names in one of its modules.
func (f *filePrinter) qualifyImport(other *Python, module string) string {
	// No field has a capital and no class starts in lower case, so nothing can hide the alias.
	alias := "_" + other.Root + "Package"
	xmaps.Set(&f.imports, alias, "import "+other.Root+" as "+alias)
	return strings.TrimSuffix(alias+"."+module, ".") + "."
}

// findImportedClass returns the input class of a dependency's object, or "" if its SDK has none.
func (f *filePrinter) findImportedClass(imported *pulumi.Import, as annotationFlags) string {
	other := f.py.Dependencies[imported.Dependency]
	d := other.Decl(&imported.Type.Object.Symbol)
	class := cmp.Or(getInputClass(d, as), d.Args, d.Plain)
	if class == "" {
		return ""
	}
	return f.qualifyImport(other, d.Module) + class
}

// printImport prints a type of another package. It is Any where that package's SDK has no class for this use.
func (f *filePrinter) printImport(imported *pulumi.Import, as annotationFlags) {
	other, t := f.py.Dependencies[imported.Dependency], imported.Type
	switch {
	case t.Resource != nil:
		d := other.Decl(&t.Resource.Symbol)
		f.Put("'", f.qualifyImport(other, d.Module), d.Name, "'")
	case t.Enum != nil && t.Enum.Elem.Kind == model.Bool:
		f.printBareType(t.Enum.Elem, as)
	case t.Enum != nil:
		d := other.Decl(&t.Enum.Symbol)
		f.Put("'", f.qualifyImport(other, d.Module), d.Name, "'")
	case as&inputAnnotation != 0:
		f.printImportedInput(f.findImportedClass(imported, as), other, as)
	case other.Decl(&t.Object.Symbol).Name == "":
		f.Put(f.useName(globalAny))
	default:
		d := other.Decl(&t.Object.Symbol)
		f.Put("'", f.qualifyImport(other, d.Module), "outputs.", d.Name, "'")
	}
}

func (f *filePrinter) printImportedInput(class string, other *Python, as annotationFlags) {
	switch {
	case class == "":
		f.Put(f.useName(globalAny))
	case as&(inDict|anyObject) == 0:
		f.Put("'", class, "'")
	case other.Settings.InputTypes != "classes-and-dicts":
		// Without that setting, the published SDK may be older than TypedDicts.
		f.Put(f.useName(globalPulumi), ".InputType['", class, "']")
	default:
		f.Put(f.useName(globalUnion), "['", class, "', '", class, "Dict']")
	}
}

// printResourceImports loads the dependencies whose resources the engine can send, so that the runtime has their classes.
func (s *sdkPlanner) printResourceImports(p *printer.Printer) {
	for _, dependency := range s.pkg.Dependencies {
		if dependency.HasResourceReference {
			p.Line("_utilities.load_dependency(\"", s.py.Dependencies[dependency].Root, "\")")
		}
	}
}

// addDependencyRequirements requires each dependency's distribution, unless the schema's own settings do.
func (s *sdkPlanner) addDependencyRequirements(specifiers map[string]string) {
	normalize := func(name string) string {
		return strings.NewReplacer("_", "-", ".", "-").Replace(strings.ToLower(name))
	}
	required := map[string]bool{}
	for name := range specifiers {
		required[normalize(name)] = true
	}
	// The highest version of a package comes last.
	for _, dependency := range slices.Backward(s.pkg.Dependencies) {
		name := normalize(s.py.Dependencies[dependency].Distribution)
		if required[name] {
			continue
		}
		required[name], specifiers[name] = true, ""
		if minimum := dependency.MinimumVersion; minimum != "" {
			major, _, _ := strings.Cut(minimum, ".")
			specifiers[name] = ">=" + version.ToPEP440(minimum) + ",==" + major + ".*"
		}
	}
}
