package provider

import (
	"strings"

	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// writer prints the generated file of one unit.
type writer struct {
	*gosyntax.File
	*ownerPackage
	// sharedShapes holds the function for each nested shape of a folded owner, and pending those not yet printed.
	sharedShapes     map[sharedShape]string
	pendingFunctions []func()
	// defaults are those that the framework's schema cannot hold.
	defaults []tableEntry
}

// property is a keyed element of a composite literal that fits on one line.
type property struct{ key, value string }

// properties omits an element whose value is empty.
type properties []property

func (p *properties) addProperty(key, value string) {
	if value != "" {
		*p = append(*p, property{key, value})
	}
}

func (p *properties) addFlag(key string, isSet bool) {
	if isSet {
		p.addProperty(key, "true")
	}
}

func (p *properties) addText(key, text string) {
	if text != "" {
		p.addProperty(key, gosyntax.Quote(text))
	}
}

// addDocs adds the description and the deprecation. The framework has only a message for the latter.
func (p *properties) addDocs(description string, deprecation model.Deprecation) {
	p.addText("MarkdownDescription", description)
	if deprecation.Deprecated && deprecation.Message == "" {
		deprecation.Message = "Deprecated"
	}
	p.addText("DeprecationMessage", deprecation.Message)
}

func (p *properties) formatInline() string {
	return "{" + xslices.Join(*p, ", ", func(element property) string { return element.key + ": " + element.value }) + "}"
}

// openBlock prints a line that ends in an opening brace, and indents what follows.
func (w *writer) openBlock(parts ...string) {
	w.Start(parts...)
	w.End("{")
	w.Prefix += "\t"
}

func (w *writer) closeBlock(suffix string) {
	w.Prefix = w.Prefix[1:]
	// gofmt puts the braces of an empty literal on one line.
	if strings.HasSuffix(string(w.Buf[len(w.Buf)-2:]), "{\n") {
		w.Buf = w.Buf[:len(w.Buf)-1]
		w.End("}", suffix)
		return
	}
	w.Line("}", suffix)
}

// printProperties aligns the values as gofmt does.
func (w *writer) printProperties(all properties) {
	const spaces = "                              "
	width := 0
	for _, p := range all {
		width = max(width, len(p.key))
	}
	for _, p := range all {
		w.Line(p.key, ": ", spaces[:width-len(p.key)], p.value, ",")
	}
}

// printList prints a keyed element whose value has one item a line, unless there are none.
func (w *writer) printList(key, goType string, items []string) {
	if len(items) == 0 {
		return
	}
	w.openBlock(key, ": ", goType)
	for _, item := range items {
		w.Line(item, ",")
	}
	w.closeBlock(",")
}

// useHelper imports a package such as stringvalidator, and returns a call of one of its functions.
func (w *writer) useHelper(kind, family, function string, arguments ...string) string {
	return w.UseImport(strings.ToLower(kind)+family) + "." + function + "(" + strings.Join(arguments, ", ") + ")"
}

// formatType returns the framework's attr.Type for t.
func (w *writer) formatType(t *model.Type) string {
	name := w.UseImport("types") + "." + frameworkKinds[t.Kind] + "Type"
	switch {
	case t.IsCollection():
		return name + "{ElemType: " + w.formatType(t.Elem) + "}"
	case t.Kind == model.Object:
		return name + "{AttrTypes: " + w.formatMemberTypes(t.Shape) + "}"
	}
	return name
}

func (w *writer) formatMemberTypes(shape *model.Shape) string {
	members := xslices.Map(shape.Fields, func(f *model.Field) string { return gosyntax.Quote(f.Name) + ": " + w.formatType(f.Type) })
	return "map[string]" + w.UseImport("attr") + ".Type{" + strings.Join(members, ", ") + "}"
}

// addTypeArguments adds what an attribute, parameter or return needs to know of t beyond its kind.
func (w *writer) addTypeArguments(p *properties, t *model.Type) {
	if t.IsCollection() {
		p.addProperty("ElementType", w.formatType(t.Elem))
	} else if t.Kind == model.Object {
		p.addProperty("AttributeTypes", w.formatMemberTypes(t.Shape))
	}
}
