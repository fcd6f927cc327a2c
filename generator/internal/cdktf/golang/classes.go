package golang

import (
	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
)

// class is a subclass of one of the runtime's classes.
type class struct {
	name, base string
	// The constructor takes parameters, and passes arguments to the base's.
	parameters, arguments string
	methods               []method
}

type method struct {
	// member is the field that the method reads or sets, or nil.
	member                  *cdktf.Member
	name, parameter, result string
	body                    string
}

// printClass prints c, a class for the struct s.
func (f *filePrinter) printClass(doc gosyntax.Doc, c *class, s *cdktf.Struct) {
	f.BeginDeclaration(doc)
	f.End("type ", c.name, " interface {\n\t", f.UseImport("cdktf"), ".", c.base)
	for i := range c.methods {
		// An input is described in its struct.
		if m := c.methods[i].member; m != nil && !m.IsInput() {
			f.Lines("\t// ", string(f.buildDescription(s, m)))
		}
		f.Put("\t")
		f.printSignature(&c.methods[i])
		f.Blank()
	}
	f.End("}")
	f.FillTemplate(constructorsTemplate, c.name, c.base, c.parameters, c.arguments, "self "+c.name+", "+c.parameters)
	for i := range c.methods {
		f.Put("\nfunc (r *_", c.name, ") ")
		f.printSignature(&c.methods[i])
		f.End(" {\n\t", c.methods[i].body, "\n}")
	}
}

func (f *filePrinter) printSignature(m *method) {
	if f.Put(m.name, "(", m.parameter, ")"); m.result != "" {
		f.Put(" ", m.result)
	}
}

func formatConstructParameters(c *cdktf.Class) string {
	return "scope constructs.Construct, id *string, config *" + c.Config.Name
}

func buildConstructClass(c *cdktf.Class) *class {
	return &class{
		name: c.Name, base: c.Base(), methods: listAccessors(c.Config),
		parameters: formatConstructParameters(c),
		arguments:  gosyntax.Quote(c.TerraformType) + ", scope, id, config",
	}
}

func (f *filePrinter) printConstruct() {
	c := f.class
	f.printClass(f.buildComment(f.pkg.FormatClassDoc(c, f.docWriter.FormatOwner(c.Owner)), c.Owner.Deprecation).Doc(), buildConstructClass(c), c.Config)
	f.FillTemplate(constructTemplate, c.Name, c.Base(), gosyntax.Quote(c.TerraformType))
}

func (f *filePrinter) buildMetaArguments() []gosyntax.Row {
	if f.class.ConfigBase() == "" {
		return nil
	}
	rows := []gosyntax.Row{
		{Name: "Connection", Type: anyTypeName}, {Name: "Count", Type: anyTypeName},
		{Name: "DependsOn", Type: "*[]cdktf.ITerraformDependable"}, {Name: "ForEach", Type: "cdktf.ITerraformIterator"},
		{Name: "Lifecycle", Type: "*cdktf.TerraformResourceLifecycle"}, {Name: "Provider", Type: "cdktf.TerraformProvider"},
		{Name: "Provisioners", Type: "*[]any"},
	}
	for i := range rows {
		rows[i].Tag = gosyntax.FormatTag(formatJsiiTags("optional", casing.LowerFirst(rows[i].Name)))
	}
	return rows
}

func formatJsiiTags(need, name string) string {
	return `field:"` + need + `" json:"` + name + `" yaml:"` + name + `"`
}

// printStruct prints the inputs of a struct after some rows, the required ones first.
func (f *filePrinter) printStruct(s *cdktf.Struct, rows []gosyntax.Row) {
	for _, need := range [...]string{"required", "optional"} {
		for _, m := range s.Members {
			if !m.IsInput() || m.Optional != (need == "optional") {
				continue
			}
			formatted := formatKind(m.Type)
			if m.Field.IsBlock() {
				formatted = "block " + formatted
			} else if m.NullWhenUnset {
				formatted = "null " + formatted
			}
			tag := formatJsiiTags(need, m.Name(cdktf.TypeScript)) + " terraform:" + gosyntax.Quote(m.Field.Name) + ` type:"` + formatted + `"`
			rows = append(rows, gosyntax.Row{Comment: f.buildDescription(s, m), Name: m.Name(language), Type: m.Type.GoType(), Tag: gosyntax.FormatTag(tag)})
		}
	}
	f.PrintStruct("", s.Name, "", rows)
}

// buildWrapper starts the class that refers to a struct inside its first depth collections.
func buildWrapper(s *cdktf.Struct, depth int) *class {
	return &class{
		name: s.Wrapper(depth), base: s.WrapperBase(depth),
		parameters: "terraformResource cdktf.IInterpolatingParent, terraformAttribute *string",
		arguments:  `"` + formatKind(s.WrapperType(depth)) + `", terraformResource, terraformAttribute`,
	}
}

func buildInternalValue(held string) []method {
	return []method{
		{name: "InternalValue", result: held, body: formatReturn(held, "r.In_.All()")},
		{name: "SetInternalValue", parameter: "val " + held, body: "r.In_.SetAll(val)"},
	}
}

// listWrappers returns the classes that refer to a struct, from the reference outwards.
func listWrappers(s *cdktf.Struct) []*class {
	if !s.HasReferenceClasses {
		return nil
	}
	classes := []*class{buildReferenceClass(s)}
	for depth := range s.Collections {
		classes = append(classes, buildCollectionClass(s, depth+1))
	}
	return classes
}

func buildReferenceClass(s *cdktf.Struct) *class {
	c := buildWrapper(s, 0)
	switch {
	case s.IsSingleItemSet:
		c.arguments += ", 0, jsii.Bool(true)"
	case s.IsSingleItem:
		c.arguments += ", 0, jsii.Bool(false)"
	case len(s.Collections) == 0:
		c.arguments += ", nil, jsii.Bool(false)"
	case s.Collections[0] == cdktf.Map:
		c.parameters += ", complexObjectKey *string"
		c.arguments += ", sdk.Key(complexObjectKey), jsii.Bool(false)"
	default:
		c.parameters += ", complexObjectIndex *float64, complexObjectIsFromSet *bool"
		c.arguments += ", complexObjectIndex, complexObjectIsFromSet"
	}
	c.methods = append(listAccessors(s), buildInternalValue(formatWholeType(s))...)
	return c
}

func buildCollectionClass(s *cdktf.Struct, depth int) *class {
	c, item := buildWrapper(s, depth), s.Wrapper(depth-1)
	parameter, position, locate := "key *string", "key", "sdk.InMap(r, key)"
	if s.Collections[depth-1] != cdktf.Map {
		parameter, position, locate = "index *float64", "index, r.WrapsSet()", "sdk.InList(r, index)"
		c.parameters += ", wrapsSet *bool"
		c.arguments += ", wrapsSet"
	}
	body := "return New" + item + "(r.TerraformResource(), r.TerraformAttribute(), " + position + ")"
	if depth > 1 {
		isSet := [...]string{cdktf.List: ", jsii.Bool(false)", cdktf.Set: ", jsii.Bool(true)", cdktf.Map: ""}[s.Collections[depth-2]]
		body = "parent, attribute := " + locate + "\n\treturn New" + item + "(parent, attribute" + isSet + ")"
	}
	c.methods = []method{{name: "Get", parameter: parameter, result: item, body: body}}
	if s.Settable() {
		c.methods = append(c.methods, buildInternalValue(anyTypeName)...)
	}
	return c
}
