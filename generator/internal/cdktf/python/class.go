package python

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/model"
)

// metaArgument is a keyword that every resource takes, and the runtime module's name for its type.
type metaArgument struct{ name, alias string }

var (
	resourceArguments = []metaArgument{
		{"connection", "Connection"}, {"count", "Count"}, {"depends_on", "DependsOn"}, {"for_each", "ForEach"},
		{"lifecycle", "Lifecycle"}, {"provider", "Provider"}, {"provisioners", "Provisioners"},
	}
	ephemeralArguments = []metaArgument{
		{"count", "Count"}, {"depends_on", "DependsOn"}, {"for_each", "ForEach"},
		{"lifecycle", "EphemeralLifecycle"}, {"provider", "Provider"},
	}
)

func (f *filePrinter) buildMetaArguments() []metaArgument {
	switch f.class.Owner.Kind {
	case model.Provider:
		return nil
	case model.Ephemeral:
		return ephemeralArguments
	default:
		return resourceArguments
	}
}

// printModule prints a construct and all its types.
func (f *filePrinter) printModule(class *cdktf.Class) {
	f.class = class
	f.Blank()
	imports := len(f.Buf)
	f.Put("import constructs as _constructs\n\nfrom . import _runtime\n")
	if f.hasFunctions() {
		f.Line("from .", cdktf.FunctionsModule.Name(language), " import ", f.pkg.Functions.Name)
	}
	f.printConstruct()
	f.printConfig()
	for _, s := range class.Structs {
		f.printStruct(s)
		if s.HasReferenceClasses {
			f.printReference(s)
			for depth := range s.Collections {
				f.printCollection(s, depth+1)
			}
		}
	}
	// Only a provider can do without the runtime library.
	if class != f.pkg.Provider || strings.Contains(string(f.Buf[imports:]), f.runtimeAlias+".") {
		f.Buf = slices.Insert(f.Buf, imports, []byte("import "+string(f.pkg.Runtime)+" as "+f.runtimeAlias+"\n")...)
	}
}

func (f *filePrinter) hasFunctions() bool { return f.class == f.pkg.Provider && f.pkg.Functions != nil }

func (f *filePrinter) printConstruct() {
	c := f.class
	f.Put("\n\nclass ", c.Name, "(_runtime.", c.Base(), "):\n")
	f.printDoc("    ", f.appendDeprecation(f.pkg.FormatClassDoc(c, f.docWriter.FormatOwner(c.Owner)), c.Owner, c.Owner.Deprecation))
	f.Put("\n    TF_RESOURCE_TYPE = ", pysyntax.Quote(c.TerraformType), "\n\n")

	scope, id := formatPositionalName(c, "scope"), formatPositionalName(c, "id")
	f.Put("    def __init__(\n        self,\n        ", scope, ": _constructs.Construct,\n        ", id, ": _builtins.str,\n")
	f.printKeywords(c.Config, f.buildMetaArguments())
	f.printKeywordDocs(c.Config)
	f.Put("        _runtime.", c.Base(), ".__init__(self, ", scope, ", ", id, ", ", c.Config.Name, "(\n")
	f.forwardInputs(c.Config)
	f.forwardMetaArguments()
	f.Put("        ))\n")
	f.printAccessors(c.Config)
	if f.hasFunctions() {
		f.printProperty("functions")
		f.Put(f.pkg.Functions.Name, ":\n", `        """The functions that this provider defines."""`, "\n")
		f.Put(`        return self._tf_values.reference("functions", `, f.pkg.Functions.Name, ", self.terraform_resource_type)\n")
	}
}

// formatPositionalName names a positional parameter, which yields to a keyword of the same name.
func formatPositionalName(c *cdktf.Class, name string) string {
	if slices.ContainsFunc(c.Config.Members, func(m *cdktf.Member) bool { return m.IsInput() && m.Name(language) == name }) {
		return name + "_"
	}
	return name
}

func (f *filePrinter) forwardMetaArguments() {
	for _, meta := range f.buildMetaArguments() {
		f.Put("            ", meta.name, "=", meta.name, ",\n")
	}
}

func (f *filePrinter) printConfig() {
	s, base := f.class.Config, f.class.ConfigBase()
	f.Put("\n\nclass ", s.Name, "(_runtime.Inputs")
	if base != "" {
		f.Put(", ", f.runtimeAlias, ".", base)
	}
	f.Put("):\n    def __init__(\n        self,\n")
	f.printKeywords(s, f.buildMetaArguments())
	if base != "" {
		f.Put("        ", f.runtimeAlias, ".", base, ".__init__(\n            self,\n")
		f.forwardMetaArguments()
		f.Put("        )\n")
	}
	f.printInputs(s)
}

func (f *filePrinter) printFunctions() {
	f.Put("\nimport ", string(f.pkg.Runtime), " as ", f.runtimeAlias, "\n\n\nclass ", f.pkg.Functions.Name, `:
    """The functions that the provider defines."""

    def __init__(self, provider_local_name: _builtins.str) -> None:
        """The argument is the provider's key in required_providers."""
        self._provider_local_name = provider_local_name
`)
	for _, method := range f.pkg.Functions.Methods {
		f.printMethod(method)
	}
}

func (f *filePrinter) printMethod(m *cdktf.Method) {
	f.Put("\n    def ", m.Name(language), "(self")
	arguments := make([]string, len(m.Parameters))
	for i, p := range m.Parameters {
		f.printParameter(p)
		if arguments[i] = p.Name(language); p.IsVariadic {
			arguments[i] = "*" + arguments[i]
		} else if p.IsNullable {
			arguments[i] = f.runtimeAlias + ".Token.null_value() if " + arguments[i] + " is None else " + arguments[i]
		}
	}
	f.Put(") -> ")
	f.printTokenType(m.Returns)
	f.End(":")
	f.printDoc("        ", f.appendDeprecation(f.docWriter.FormatText(m.Owner, m.FormatDoc(language, f.docWriter.FormatOwner(m.Owner))), m.Owner, m.Owner.Deprecation))
	call := f.runtimeAlias + ".TerraformProviderFunction.invoke(self._provider_local_name, " +
		pysyntax.Quote(m.Owner.Name) + ", [" + strings.Join(arguments, ", ") + "])"
	if token := m.Returns.Token(); token != "" && m.Returns.Kind != cdktf.Bool {
		call = f.runtimeAlias + ".Token.as_" + tokenNames[token] + "(" + call + ")"
	}
	f.Line("        return ", call)
}

func (f *filePrinter) printParameter(p cdktf.Parameter) {
	f.Put(", ", p.Name(language), ": ")
	f.printParameterType(p)
	f.PutIf(p.IsOptional, " = None")
}

func (f *filePrinter) printParameterType(p cdktf.Parameter) {
	if p.IsVariadic {
		f.printTyping("Sequence[")
		defer f.Put("]")
	}
	f.printInputType(p.Type, argumentPosition)
	if p.IsNullable && !p.Type.TakesResolvable() && p.Type.Kind != cdktf.Any {
		f.printResolvableUnion()
	}
	f.PutIf(p.IsOptional, " | None")
}
