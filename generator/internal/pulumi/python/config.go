package python

import (
	"cmp"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/model"
)

// configReaders name the method of pulumi.Config for each kind. Any other kind is read as its JSON text.
var configReaders = map[model.Kind]string{model.Bool: "get_bool", model.Integer: "get_int", model.Number: "get_float"}

func (s *sdkPlanner) planConfig() {
	if len(s.pkg.Config) > 0 {
		s.getModule(pulumi.ConfigModule)
		s.addSource(pulumi.ConfigModule, "vars.py", nil, (*filePrinter).printConfig)
	}
}

func (f *filePrinter) listVariables() []field {
	var owner *model.Owner
	if f.pkg.Model.Host == model.TerraformHost {
		owner = f.pkg.Provider.Owner
	}
	f.declareFields(f.pkg.Config)
	return f.listFields(owner, NameConfigFields(f.pkg), f.pkg.Config)
}

func (f *filePrinter) printConfig() {
	variables := f.listVariables()
	f.Line("__config__ = ", f.useName(globalPulumi), ".Config(", pysyntax.Quote(f.pkg.Name), ")")
	f.printBlankLines()
	f.Start("class _ExportableConfig(", f.useName(globalUtilities), ".LazyModule):")
	for _, x := range variables {
		f.Put("\n    @", f.useName(globalBuiltins), ".property\n    def ", x.name, "(self) -> ", f.formatVariableType(x), ":\n")
		pysyntax.PrintDoc(f.Printer, "        ", x.doc)
		read := "__config__." + cmp.Or(configReaders[getUnderlyingKind(x.Type)], "get") + "(" + pysyntax.Quote(x.Name) + ")"
		if !x.HasDefault() {
			f.Line("        return ", read)
			continue
		}
		f.Start("        return ", f.useName(globalUtilities), ".first(", read)
		f.printDefaults(x.Property)
		f.End(")")
	}
	for _, x := range variables {
		if hasAlias(x) {
			f.Put("\n    ", x.Name, " = ", x.name, "\n")
		}
	}
}

// hasAlias reports whether a variable is also exported under its wire name, as the type stubs of Pulumi's SDKs declare.
func hasAlias(x field) bool {
	return x.Name != strings.ToLower(x.Name) && x.Name[0] >= 'a' && pysyntax.ToIdentifier(x.Name) == x.Name
}

func (f *filePrinter) printConfigStub() {
	for _, x := range f.listVariables() {
		f.Blank()
		f.Line(x.name, ": ", f.formatVariableType(x))
		pysyntax.PrintDoc(f.Printer, "", x.doc)
		if hasAlias(x) {
			f.Line(x.Name, ": ", f.formatVariableType(x))
		}
	}
}

func (f *filePrinter) formatVariableType(x field) string {
	name := f.useName(globalBuiltins) + cmp.Or(primitiveTypes[getUnderlyingKind(x.Type)], ".str")
	if x.Default != "" {
		return name
	}
	return f.useName(globalOptional) + "[" + name + "]"
}
