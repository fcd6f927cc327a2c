package typescript

import (
	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
)

// printInputs prints the interface of a struct, and the shape that describes it to the runtime.
func (f *filePrinter) printInputs(s *cdktf.Struct, base string) {
	f.Put("\nexport interface ", s.Name)
	if base != "" {
		f.Put(" extends ", f.runtimeAlias, ".", base)
	}
	if !s.HasInputs() {
		f.End(" {}")
		return
	}
	f.End(" {")
	for m := range s.IterateInputs {
		f.printMemberDoc(f.formatDescription(s, m), s, m)
		f.Put("  readonly ", m.Name(language))
		f.PutIf(m.Optional, "?")
		f.Put(": ")
		f.printInputType(m.Type)
		f.End(";")
	}
	f.End("}")
	f.printShape(s)
}

func (f *filePrinter) printShape(s *cdktf.Struct) {
	f.Put("\nconst ")
	f.printShapeName(s)
	f.End(": runtime.Shape = new runtime.Shape(() => ({")
	for m := range s.IterateInputs {
		f.Put("  ", m.Name(language), ": [", tssyntax.Quote(m.Field.Name), ", ")
		f.printRuntimeType(m.Type)
		f.PutIf(m.Field.IsBlock(), `, "block"`)
		f.PutIf(m.NullWhenUnset, `, "nullWhenUnset"`)
		f.PutIf(m.WriteOnly, `, "writeOnly"`)
		f.End("],")
	}
	f.Put("})")
	f.PutIf(s.IsSingleItem, `, "oneItem"`)
	f.PutIf(s.AcceptsRawValue, `, "raw"`)
	f.PutIf(s == f.pkg.Provider.Config, `, "provider"`)
	f.End(");")
}

func (f *filePrinter) printShapeName(s *cdktf.Struct) {
	if s.HasInputs() {
		f.printValueName(s, "Shape")
	} else {
		f.Put("runtime.noInputs")
	}
}

// printValueName prints the name of a function or constant that belongs to a struct.
func (f *filePrinter) printValueName(s *cdktf.Struct, suffix string) {
	f.Buf = append(f.Buf, s.Name[0]-'A'+'a')
	f.Put(s.Name[1:], suffix)
}

func (f *filePrinter) printMappers(s *cdktf.Struct) {
	for _, mapper := range [...][2]string{{"ToTerraform", "toJson"}, {"ToHclTerraform", "toHcl"}} {
		f.Put("\nexport function ")
		f.printValueName(s, mapper[0])
		f.Put("(struct?: ")
		f.printMapperParameterType(s, f.class == f.pkg.Provider)
		f.Put("): any {\n  return runtime.", mapper[1], "(")
		f.printShapeName(s)
		f.Put(", struct);\n}\n")
	}
}

func (f *filePrinter) printMapperParameterType(s *cdktf.Struct, inProvider bool) {
	if s.IsSingleItem && !inProvider {
		f.Put(s.Name, "OutputReference | ")
	}
	f.printStructValueType(s)
}

func (f *filePrinter) printReference(s *cdktf.Struct) {
	f.Put("\nexport class ", s.Name, "OutputReference extends ", f.runtimeAlias, ".ComplexObject {\n  private readonly _values = new runtime.Values(")
	f.printShapeName(s)
	f.Put(");\n\n  constructor(terraformResource: ", f.runtimeAlias, ".IInterpolatingParent, terraformAttribute: string")
	parameters, arguments := "", "false"
	switch {
	case s.IsSingleItemSet:
		arguments = "true, 0"
	case s.IsSingleItem:
		arguments = "false, 0"
	case len(s.Collections) == 0:
	case s.Collections[0] == cdktf.Map:
		parameters, arguments = ", complexObjectKey: string", "false, runtime.formatIndex(complexObjectKey)"
	default:
		parameters, arguments = ", complexObjectIndex: number, complexObjectIsFromSet: boolean", "complexObjectIsFromSet, complexObjectIndex"
	}
	f.Put(parameters, ") {\n    super(terraformResource, terraformAttribute, ", arguments, ");\n  }\n\n  get internalValue(): ")
	f.printStructValueType(s)
	f.Put(" | undefined { return this._values.all; }\n  set internalValue(value: ")
	f.printStructValueType(s)
	f.End(" | undefined) { this._values.all = value; }")
	f.printAccessors(s)
	f.End("}")
}

// printCollection prints the class that refers to a struct inside some collections.
func (f *filePrinter) printCollection(s *cdktf.Struct, depth int) {
	f.Line("\nexport class ", s.Wrapper(depth), " extends ", f.runtimeAlias, ".", s.WrapperBase(depth), " {")
	if s.Settable() {
		f.Put("  internalValue?: ")
		f.printInputType(s.WrapperType(depth))
		f.Put(";\n\n")
	}
	kind, item := s.Collections[depth-1], s.Wrapper(depth-1)
	f.Put("  constructor(terraformResource: ", f.runtimeAlias, ".IInterpolatingParent, terraformAttribute: string")
	parameter, subscript := "index: number", "index"
	if kind == cdktf.Map {
		parameter, subscript = "key: string", "runtime.formatIndex(key)"
		f.Put(") {\n    super(terraformResource, terraformAttribute);\n  }\n\n")
	} else {
		f.Put(", wrapsSet: boolean) {\n    super(terraformResource, terraformAttribute, wrapsSet);\n  }\n\n")
	}
	f.Put("  get(", parameter, "): ", item, " {\n    return new ", item, "(")
	switch {
	case depth == 1 && kind == cdktf.Map:
		f.Put("this.terraformResource, this.terraformAttribute, key")
	case depth == 1:
		f.Put("this.terraformResource, this.terraformAttribute, index, this.wrapsSet")
	case kind == cdktf.Set:
		f.Put("runtime.convertSet(this.terraformResource, this.terraformAttribute), `${this.terraformAttribute}[${index}]`", s.Collections[depth-2].FormatWrapsSet(language))
	default:
		f.Put("this.terraformResource, `${this.terraformAttribute}[${", subscript, "}]`", s.Collections[depth-2].FormatWrapsSet(language))
	}
	f.Put(");\n  }\n}\n")
}

func (f *filePrinter) formatDescription(s *cdktf.Struct, m *cdktf.Member) string {
	return f.docWriter.FormatField(f.class.Owner, model.JoinPath(s.Path, m.Field.Name), m.Field)
}

func (f *filePrinter) printMemberDoc(text string, s *cdktf.Struct, m *cdktf.Member) {
	f.Prefix = "  "
	f.printDoc(text, f.class.Owner, f.class.Owner.MaskDeprecation(model.JoinPath(s.Path, m.Field.Name), m.Field))
	f.Prefix = ""
}

func (f *filePrinter) printDoc(text string, owner *model.Owner, deprecation model.Deprecation) {
	if deprecation.Message != "" {
		deprecation.Message = f.docWriter.FormatText(owner, deprecation.Message)
	}
	tssyntax.PrintDoc(f.Printer, text, deprecation)
}
