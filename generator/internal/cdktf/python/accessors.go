package python

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/pysyntax"
)

// tokenNames names each [cdktf.Type.Token] as it is in the runtime's method names.
var tokenNames = map[string]string{
	"String": "string", "Number": "number", "Boolean": "boolean", "List": "list", "NumberList": "number_list",
	"StringMap": "string_map", "NumberMap": "number_map", "BooleanMap": "boolean_map", "AnyMap": "any_map",
}

var conversionNames = map[string]string{"Fn.tolist": "Fn.tolist", "Token.asAny": "Token.as_any", "Token.asNumberList": "Token.as_number_list"}

// printAccessors prints the members of a construct or of a reference. An input is described in its constructor.
func (f *filePrinter) printAccessors(s *cdktf.Struct) {
	for _, m := range s.Members {
		f.printProperty(m.Name(language))
		f.printGetterType(m)
		f.Put(":\n")
		if !m.IsInput() {
			f.printDoc("        ", f.formatDescription(s, m))
		}
		f.Put("        return ")
		f.printGetterValue(s, m)
		if m.Assignable() {
			f.printAssignment(m)
		}
		if m.IsInput() {
			f.printMutators(m)
		}
	}
}

// printProperty starts a getter, up to its type.
func (f *filePrinter) printProperty(name string) {
	f.Put("\n    @_builtins.property\n    def ", name, "(self) -> ")
}

// printSetter starts a setter, up to the type of its value.
func (f *filePrinter) printSetter(name string) {
	f.Put("\n    @", name, ".setter\n    def ", name, "(self, value: ")
}

func (f *filePrinter) printGetterType(m *cdktf.Member) {
	switch {
	case m.Access == cdktf.AsCore || m.Access == cdktf.AsReference:
		f.printClassName(m)
	case m.Access == cdktf.AsStored:
		f.printInputType(m.Type, propertyPosition)
		f.Put(" | None")
	case m.IsInput():
		f.printInputType(m.Type, propertyPosition)
	default:
		f.printTokenType(m.Type)
	}
}

func (f *filePrinter) printClassName(m *cdktf.Member) {
	if m.Access == cdktf.AsCore {
		f.Put(f.runtimeAlias, ".")
	}
	f.Put(m.Class(f.runtime))
}

func (f *filePrinter) printGetterValue(s *cdktf.Struct, m *cdktf.Member) {
	switch m.Access {
	case cdktf.AsStored:
		f.printStoredValue(m)
	case cdktf.AsToken:
		f.printToken(m)
	case cdktf.AsReference, cdktf.AsCore:
		f.Put(`self._tf_values.reference("`, m.Name(language), `", `)
		f.printClassName(m)
		f.Put(", ")
		adapters := m.ListAdapters(s)
		for _, adapter := range adapters {
			f.Put("_runtime.", casing.Snake(string(adapter)), "(")
		}
		f.Put("self, ")
		pysyntax.PrintQuotedString(f.Printer, m.Field.Name)
		for range adapters {
			f.Put("), ")
			pysyntax.PrintQuotedString(f.Printer, m.Field.Name)
		}
		f.End(m.ConstructorKind().FormatWrapsSet(language), ")")
	}
}

func (f *filePrinter) printStoredValue(m *cdktf.Member) {
	f.End(`_runtime.typed(self._tf_values.get("`, m.Name(language), `"))`)
}

func (f *filePrinter) printToken(m *cdktf.Member) {
	token, conversions := m.Type.Token(), m.Type.Conversions()
	for _, conversion := range conversions {
		f.Put(f.runtimeAlias, ".", conversionNames[conversion], "(")
	}
	if token == "" {
		f.Put("self.interpolation_for_attribute(")
	} else {
		f.Put("self.get_", tokenNames[token], "_attribute(")
	}
	pysyntax.PrintQuotedString(f.Printer, m.Field.Name)
	f.End(strings.Repeat(")", len(conversions)+1))
}

func (f *filePrinter) printAssignment(m *cdktf.Member) {
	f.printSetter(m.Name(language))
	if m.Access == cdktf.AsReference {
		f.printInputType(m.Type, argumentPosition)
	} else {
		f.printGetterType(m)
	}
	f.Put(") -> None:\n", `        self._tf_values.set("`, m.Name(language), "\", value)\n")
}

func (f *filePrinter) printMutators(m *cdktf.Member) {
	if m.Access == cdktf.AsReference {
		f.printPutMethod(m)
	}
	if m.Optional {
		f.Put("\n    def ", m.Reset(language), "(self) -> None:\n", `        self._tf_values.set("`, m.Name(language), "\", None)\n")
	}
	f.printProperty(m.Input(language))
	f.printStoredType(m)
	f.Put(":\n        return ")
	f.printStoredValue(m)
}

// printStoredType prints the type of the value that was set.
func (f *filePrinter) printStoredType(m *cdktf.Member) {
	if m.Access == cdktf.AsReference && m.Type.Kind == cdktf.Object {
		f.printStructValueType(m.Type.Struct)
	} else {
		f.printInputType(m.Type, propertyPosition)
	}
	f.Put(" | None")
}

// printPutMethod prints the method that sets a block. For a single one it takes the block's own keywords.
func (f *filePrinter) printPutMethod(m *cdktf.Member) {
	f.Put("\n    def ", m.Setter(language))
	if s := m.Type.Struct; s != nil {
		f.Put("(\n        self,\n")
		f.printKeywords(s, nil)
		f.Put(`        self._tf_values.set("`, m.Name(language), `", `, s.Name, "(\n")
		f.forwardInputs(s)
		f.Put("        ))\n")
		return
	}
	f.Put("(self, value: ")
	f.printInputType(m.Type, argumentPosition)
	f.Put(") -> None:\n", `        self._tf_values.set("`, m.Name(language), "\", value)\n")
}
