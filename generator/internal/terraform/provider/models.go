package provider

import (
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/model"
)

// modelStruct is the Go struct for a shape.
type modelStruct struct {
	name, doc string
	fields    []modelField
}

// modelField has no tag when it is a function's argument.
type modelField struct{ name, goType, tag string }

// modelSet holds the structs of one package, each before those nested in it.
type modelSet struct {
	structs []*modelStruct
	names   casing.Set
	// byShape shares one struct between all uses of a shape in a folded owner. It is nil for any other.
	byShape map[*model.Shape]string
	// result is the Go type of a function's result.
	result string
}

func (u *ownerPackage) bindModels() *modelSet {
	m := &modelSet{}
	for _, declared := range []string{"New", "Resource", "Client", "Result"} {
		m.names.Reserve(declared)
	}
	if u.owner.Folded() {
		m.byShape = map[*model.Shape]string{}
	}
	if signature := u.owner.Signature; signature != nil {
		m.bindSignature(signature)
		return m
	}
	m.bindShape("Model", "holds the values of the "+u.owner.Kind.String()+".", "", u.owner.Body)
	if u.identity != nil {
		m.bindShape("Identity", "holds the values that identify the resource.", "identity", u.identity.Body)
	}
	return m
}

func (m *modelSet) bindSignature(signature *model.Signature) {
	arguments := &modelStruct{name: m.names.ReserveUnique("Arguments"), doc: "holds the arguments of a call."}
	m.structs = append(m.structs, arguments)
	var names casing.Set
	add := func(parameter *model.Parameter, prefix string) {
		goType := prefix + m.bindType(parameter.Type, parameter.Name, false)
		arguments.fields = append(arguments.fields, modelField{name: names.ReserveUnique(formatGoName(parameter.Name)), goType: goType})
	}
	for i := range signature.Parameters {
		add(&signature.Parameters[i], "")
	}
	if signature.Variadic != nil {
		add(signature.Variadic, "[]")
	}
	m.result = m.bindType(signature.Returns, "result", false)
}

func (m *modelSet) bindShape(name, doc, path string, shape *model.Shape) string {
	s := &modelStruct{name: m.names.ReserveUnique(name), doc: doc, fields: make([]modelField, len(shape.Fields))}
	m.structs = append(m.structs, s)
	var names casing.Set
	for i, f := range shape.Fields {
		goType := m.bindType(f.Type, model.JoinPath(path, f.Name), f.IsBlock() && f.Type.IsCollection())
		s.fields[i] = modelField{names.ReserveUnique(formatGoName(f.Name)), goType, f.Name}
	}
	return s.name
}

// bindType returns the Go type of a value. An object is a pointer unless it is neverNull, as a block in a collection is.
func (m *modelSet) bindType(t *model.Type, path string, neverNull bool) string {
	switch t.Kind {
	case model.List, model.Set:
		return "[]" + m.bindType(t.Elem, path, neverNull)
	case model.Map:
		return "map[string]" + m.bindType(t.Elem, path, neverNull)
	case model.Object:
		name := m.byShape[t.Shape]
		if name == "" {
			stem := path
			if m.byShape != nil {
				stem = path[strings.LastIndexByte(path, '.')+1:]
			}
			name = m.bindShape(formatGoName(stem)+"Model", "holds the fields of "+gosyntax.Quote(path)+".", path, t.Shape)
		}
		if m.byShape != nil {
			m.byShape[t.Shape] = name
		}
		if neverNull {
			return name
		}
		return "*" + name
	}
	return "types." + frameworkKinds[t.Kind]
}

// frameworkKinds names each kind that the framework has. It has no attribute for a tuple.
var frameworkKinds = map[model.Kind]string{
	model.Dynamic: "Dynamic", model.String: "String", model.Number: "Float64", model.Integer: "Int64", model.Bool: "Bool",
	model.List: "List", model.Set: "Set", model.Map: "Map", model.Object: "Object",
}

var initialisms = map[string]bool{
	"acl": true, "api": true, "cpu": true, "dns": true, "http": true, "https": true, "id": true, "ip": true, "json": true, "sql": true,
	"ssh": true, "tcp": true, "tls": true, "ttl": true, "udp": true, "uid": true, "uri": true, "url": true, "uuid": true, "xml": true,
}

func formatGoName(name string) string {
	var formatted []byte
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == '.' }) {
		if initialisms[word] {
			word = strings.ToUpper(word)
		}
		formatted = append(formatted, casing.UpperFirst(word)...)
	}
	return gosyntax.ToExportedName(string(formatted))
}

func (w *writer) printModels(m *modelSet) {
	for _, s := range m.structs {
		rows := make([]gosyntax.Row, len(s.fields))
		for i, field := range s.fields {
			rows[i] = gosyntax.Row{Name: field.name, Type: w.useType(field.goType)}
			if field.tag != "" {
				rows[i].Tag = "`tfsdk:\"" + field.tag + "\"`"
			}
		}
		w.PrintStruct(gosyntax.Doc(s.name+" "+s.doc), s.name, "", rows)
	}
}

// useType imports what a result of bindType names.
func (w *writer) useType(goType string) string {
	if strings.Contains(goType, "types.") {
		w.UseImport("types")
	}
	return goType
}
