package python

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/model"
)

// printStruct prints the class that holds the arguments of a block.
func (f *filePrinter) printStruct(s *cdktf.Struct) {
	f.Put("\n\nclass ", s.Name, "(_runtime.Struct):\n")
	if !s.HasInputs() {
		f.Put("    pass\n")
		return
	}
	f.PutIf(s.AcceptsRawValue, "    _raw = True\n\n")
	f.Put("    def __init__(\n        self,\n")
	f.printKeywords(s, nil)
	f.printKeywordDocs(s)
	f.printInputs(s)
}

// printKeywords finishes the signature of a method that takes a struct's inputs, the required ones first.
func (f *filePrinter) printKeywords(s *cdktf.Struct, meta []metaArgument) {
	f.PutIf(s.HasInputs() || len(meta) > 0, "        *,\n")
	for _, optional := range [...]bool{false, true} {
		for m := range s.IterateInputs {
			if m.Optional == optional {
				f.Put("        ", m.Name(language), ": ")
				f.printOptionalType(m, argumentPosition)
				f.PutIf(optional, " = None")
				f.Put(",\n")
			}
		}
	}
	for _, argument := range meta {
		f.Put("        ", argument.name, ": _runtime.", argument.alias, " | None = None,\n")
	}
	f.Put("    ) -> None:\n")
}

// printOptionalType prints the type of an input, with None if it is optional.
func (f *filePrinter) printOptionalType(m *cdktf.Member, at typePosition) {
	f.printInputType(m.Type, at)
	f.PutIf(m.Optional, " | None")
}

func (f *filePrinter) printKeywordDocs(s *cdktf.Struct) {
	start := len(f.Buf)
	for m := range s.IterateInputs {
		text := f.formatDescription(s, m)
		if text == "" {
			continue
		}
		if len(f.Buf) == start {
			f.Put("        \"\"\"\n")
		}
		first, rest, _ := strings.Cut(pysyntax.EscapeDocText(text), "\n")
		f.Line("        :param ", m.Name(language), ": ", strings.TrimRight(first, " \t"))
		f.Lines("            ", rest)
	}
	if len(f.Buf) > start {
		f.Put("        \"\"\"\n")
	}
}

func (f *filePrinter) forwardInputs(s *cdktf.Struct) {
	for m := range s.IterateInputs {
		f.Put("            ", m.Name(language), "=", m.Name(language), ",\n")
	}
}

// printInputs finishes a struct's constructor, and prints its table of fields and its properties.
func (f *filePrinter) printInputs(s *cdktf.Struct) {
	if !s.HasInputs() {
		f.Put("        self._store()\n")
		return
	}
	f.Put("        self._store(\n")
	f.forwardInputs(s)
	f.Put("        )\n\n    @_builtins.staticmethod\n    def _fields() -> _runtime.Fields:\n        return {\n")
	for m := range s.IterateInputs {
		f.Put(`            "`, m.Name(language), `": _runtime.Field(`)
		pysyntax.PrintQuotedString(f.Printer, m.Field.Name)
		f.Put(", ")
		f.printRuntimeType(m.Type)
		f.PutIf(!m.Optional, ", required=True")
		f.PutIf(m.Field.IsBlock(), ", block=True")
		f.PutIf(m.NullWhenUnset, ", null_when_unset=True")
		f.PutIf(m.WriteOnly, ", write_only=True")
		f.Put("),\n")
	}
	f.Put("        }\n")
	for m := range s.IterateInputs {
		f.printProperty(m.Name(language))
		f.printOptionalType(m, propertyPosition)
		f.Put(":\n", `        return _runtime.typed(self._values.get("`, m.Name(language), "\"))\n")
	}
}

func (f *filePrinter) printReference(s *cdktf.Struct) {
	base := "ListItemReference"
	switch {
	case s.IsSingleItemSet:
		base = "OneItemSetReference"
	case s.IsSingleItem:
		base = "OneItemReference"
	case len(s.Collections) == 0:
		base = "ObjectReference"
	case s.Collections[0] == cdktf.Map:
		base = "MapItemReference"
	}
	f.Put("\n\nclass ", s.Name, "OutputReference(_runtime.", base, "):\n    _struct = ", s.Name, "\n")
	f.printProperty("internal_value")
	f.printStructValueType(s)
	f.Put(" | None:\n        return _runtime.typed(self._tf_values.get_all())\n")
	f.printSetter("internal_value")
	f.printStructValueType(s)
	f.Put(" | None) -> None:\n        self._tf_values.set_all(value)\n")
	f.printAccessors(s)
}

// printCollection prints the class that refers to a struct inside some collections.
func (f *filePrinter) printCollection(s *cdktf.Struct, depth int) {
	f.Put("\n\nclass ", s.Wrapper(depth), "(_runtime.", s.WrapperBase(depth), "):\n")
	parameter, kind, item := "index", "float", s.Wrapper(depth-1)
	if s.Collections[depth-1] == cdktf.Map {
		parameter, kind = "key", "str"
	}
	f.Put("    def get(self, ", parameter, ": _builtins.", kind, ") -> ", item, ":\n        return ", item)
	if depth == 1 {
		f.Put("(*self._item(", parameter, "))\n")
	} else {
		f.Put("(*self._inner(", parameter, ")", s.Collections[depth-2].FormatWrapsSet(language), ")\n")
	}
	if !s.Settable() {
		return
	}
	t := s.WrapperType(depth)
	f.printProperty("internal_value")
	f.printInputType(t, propertyPosition)
	f.Put(" | None:\n        return _runtime.typed(self._held)\n")
	f.printSetter("internal_value")
	f.printInputType(t, propertyPosition)
	f.Put(" | None) -> None:\n        self._hold(")
	f.printRuntimeType(t)
	f.Put(", value)\n")
}

func (f *filePrinter) formatDescription(s *cdktf.Struct, m *cdktf.Member) string {
	owner := f.class.Owner
	fieldPath := model.JoinPath(s.Path, m.Field.Name)
	return f.appendDeprecation(f.docWriter.FormatField(owner, fieldPath, m.Field), owner, owner.MaskDeprecation(fieldPath, m.Field))
}

// appendDeprecation adds to a text that its subject is deprecated, if it is.
func (f *filePrinter) appendDeprecation(text string, owner *model.Owner, deprecation model.Deprecation) string {
	switch {
	case !deprecation.Deprecated:
		return text
	case deprecation.Message == "":
		return strings.TrimSpace(text + "\n\nDeprecated.")
	}
	return strings.TrimSpace(text + "\n\nDeprecated: " + f.docWriter.FormatText(owner, deprecation.Message))
}

func (f *filePrinter) printDoc(indent, text string) {
	pysyntax.PrintDoc(f.Printer, indent, pysyntax.EscapeDocText(text))
}
