package typescript

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// printAccessors prints the members of a construct or of a reference. An input is described in its interface.
func (f *filePrinter) printAccessors(s *cdktf.Struct) {
	for _, m := range s.Members {
		f.Blank()
		if m.IsInput() {
			f.printMemberDoc("", s, m)
			f.printGetter(s, m)
			f.printMutators(m)
		} else {
			f.printMemberDoc(f.formatDescription(s, m), s, m)
			f.printGetter(s, m)
		}
	}
}

func (f *filePrinter) printGetter(s *cdktf.Struct, m *cdktf.Member) {
	name := m.Name(language)
	f.Put("  get ", name, "(): ")
	f.printGetterType(m)
	switch m.Access {
	case cdktf.AsStored:
		f.printStoredValue(m)
	case cdktf.AsToken:
		f.Put(" { return ")
		f.printToken(m)
		f.End("; }")
	case cdktf.AsReference, cdktf.AsCore:
		f.Put(` { return this._values.reference("`, name, `", () => new `)
		f.printGetterType(m)
		f.Put("(")
		attribute, adapters := tssyntax.Quote(m.Field.Name), m.ListAdapters(s)
		for _, adapter := range adapters {
			f.Put("runtime.", string(adapter), "(")
		}
		f.Put("this, ", attribute)
		for range adapters {
			f.Put("), ", attribute)
		}
		f.End(m.ConstructorKind().FormatWrapsSet(language), ")); }")
	}
}

func (f *filePrinter) printGetterType(m *cdktf.Member) {
	switch {
	case m.Access == cdktf.AsStored:
		f.printStoredType(m)
	case m.Access == cdktf.AsCore:
		f.Put(f.runtimeAlias, ".", m.Class(cdktf.Runtime(f.runtimeAlias)))
	case m.Access == cdktf.AsReference:
		f.Put(m.Class(cdktf.Runtime(f.runtimeAlias)))
	case m.IsInput():
		f.printInputType(m.Type)
	default:
		f.printTokenType(m.Type)
	}
}

// printStoredType prints the type of the value that was set.
func (f *filePrinter) printStoredType(m *cdktf.Member) {
	if m.Access == cdktf.AsReference && m.Type.Kind == cdktf.Object {
		f.printStructValueType(m.Type.Struct)
	} else {
		f.printInputType(m.Type)
	}
	f.Put(" | undefined")
}

// printStoredValue prints the body of a getter of the value that was set.
func (f *filePrinter) printStoredValue(m *cdktf.Member) {
	f.End(` { return this._values.get("`, m.Name(language), `"); }`)
}

func (f *filePrinter) printToken(m *cdktf.Member) {
	token, conversions := m.Type.Token(), m.Type.Conversions()
	for _, conversion := range conversions {
		f.Put(f.runtimeAlias, ".", conversion, "(")
	}
	if token == "" {
		f.Put("this.interpolationForAttribute(")
	} else {
		f.Put("this.get", token, "Attribute(")
	}
	f.Put(tssyntax.Quote(m.Field.Name), strings.Repeat(")", len(conversions)+1))
}

func (f *filePrinter) printMutators(m *cdktf.Member) {
	name := m.Name(language)
	if m.Access == cdktf.AsReference {
		f.Put("  ", m.Setter(language), "(value: ")
		f.printInputType(m.Type)
		f.End(`): void { this._values.set("`, name, `", value); }`)
	}
	if m.Assignable() {
		f.Put("  set ", name, "(value: ")
		f.printInputType(m.Type)
		f.PutIf(m.Access == cdktf.AsStored, " | undefined")
		f.End(`) { this._values.set("`, name, `", value); }`)
	}
	if m.Optional {
		f.End("  ", m.Reset(language), `(): void { this._values.set("`, name, `", undefined); }`)
	}
	f.Put("  get ", m.Input(language), "(): ")
	f.printStoredType(m)
	f.printStoredValue(m)
}
