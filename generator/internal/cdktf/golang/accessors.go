package golang

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
)

var conversionNames = map[string]string{"Fn.tolist": "Fn_Tolist", "Token.asAny": "Token_AsAny", "Token.asNumberList": "Token_AsNumberList"}

// listAccessors lists the methods of a construct or of a reference.
func listAccessors(s *cdktf.Struct) []method {
	methods := make([]method, 0, 4*len(s.Members)+2)
	for _, m := range s.Members {
		methods = append(methods, buildGetter(s, m.ForRuntime(cdktf.CDKTF)))
		if m.IsInput() {
			methods = appendMutators(methods, m)
		}
	}
	// Official bindings make a raw block a plain property.
	for _, m := range s.Members {
		if m.Access != cdktf.AsReference || !m.Assignable() {
			continue
		}
		if name := "Set" + m.Name(language); !slices.ContainsFunc(methods, func(other method) bool { return other.name == name }) {
			methods = append(methods, buildSetter(name, m))
		}
	}
	return methods
}

func buildGetter(s *cdktf.Struct, m *cdktf.Member) method {
	get := method{member: m, name: m.Name(language), result: formatGetterType(m)}
	switch m.Access {
	case cdktf.AsStored:
		get.body = formatReturn(get.result, formatStoredValue(m))
	case cdktf.AsToken:
		get.body = "return " + formatToken(m)
	case cdktf.AsReference, cdktf.AsCore:
		qualifier, class := "", m.Class(cdktf.CDKTF)
		if m.Access == cdktf.AsCore {
			qualifier = "cdktf."
		}
		parent, attribute := "r", gosyntax.Quote(m.Field.Name)
		for _, adapter := range slices.Backward(m.ListAdapters(s)) {
			parent = "sdk." + casing.UpperFirst(string(adapter)) + "(" + parent + ", " + attribute + ")"
		}
		get.body = `return r.In_.Reference("` + get.name + `", ` + qualifier + "New" + class + ", " + parent + ", " +
			attribute + m.ConstructorKind().FormatWrapsSet(language) + ").(" + get.result + ")"
	}
	return get
}

func formatGetterType(m *cdktf.Member) string {
	switch m.Access {
	case cdktf.AsStored:
		return m.Type.GoType()
	case cdktf.AsToken:
		return formatTokenType(m)
	case cdktf.AsCore:
		return "cdktf." + m.Class(cdktf.CDKTF)
	default:
		return m.Class(cdktf.CDKTF)
	}
}

func formatTokenType(m *cdktf.Member) string {
	if !m.IsInput() && (m.Type.Token() == "" || m.Type.Kind == cdktf.Bool) {
		return "cdktf.IResolvable"
	}
	return m.Type.GoType()
}

func formatToken(m *cdktf.Member) string {
	read, kind := "InterpolationForAttribute", m.Type.Token()
	if kind != "" {
		read = "Get" + kind + "Attribute"
	}
	value := "r." + read + "(jsii.String(" + gosyntax.Quote(m.Field.Name) + "))"
	if kind == "BooleanMap" {
		return "sdk.Untyped(" + value + ")"
	}
	for _, conversion := range slices.Backward(m.Type.Conversions()) {
		value = "cdktf." + conversionNames[conversion] + "(" + value + ")"
	}
	return value
}

func appendMutators(methods []method, m *cdktf.Member) []method {
	held := m.Type.GoType()
	if m.Access == cdktf.AsReference && m.Type.Kind == cdktf.Object {
		held = formatWholeType(m.Type.Struct)
	}
	methods = append(methods, buildSetter(m.Setter(language), m), method{member: m, name: m.Input(language), result: held, body: formatReturn(held, formatStoredValue(m))})
	if m.Optional {
		methods = append(methods, method{member: m, name: m.Reset(language), body: `r.In_.Set("` + m.Name(language) + `", nil)`})
	}
	return methods
}

func buildSetter(name string, m *cdktf.Member) method {
	return method{member: m, name: name, parameter: "val " + m.Type.GoType(), body: `r.In_.Set("` + m.Name(language) + `", val)`}
}

func formatStoredValue(m *cdktf.Member) string { return `r.In_.Get("` + m.Name(language) + `")` }

// formatReturn returns a stored value as a type, or nil.
func formatReturn(result, value string) string {
	if result == anyTypeName {
		return "return " + value
	}
	return "val, _ := " + value + ".(" + result + ")\n\treturn val"
}
