package pulumi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// formatFunctionName returns the name in a provider function's token: parse_arn becomes parseArn.
func formatFunctionName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' })
	for i := 1; i < len(words); i++ {
		words[i] = casing.UpperFirst(words[i])
	}
	return cmp.Or(strings.Join(words, ""), "function")
}

// signatureBinder binds a provider function, which the plugin serves as an invoke with positional arguments.
type signatureBinder struct {
	pkg          string
	declarations []*declaration
}

func (b *signatureBinder) bindFunction(fn *Function) {
	signature, servedName := fn.Owner.Signature, getTokenName(fn.Token)
	parameters := signature.Parameters
	if variadic := signature.Variadic; variadic != nil {
		list := &model.Type{Kind: model.List, Elem: variadic.Type}
		parameters = append(slices.Clip(parameters), model.Parameter{Name: variadic.Name, Description: variadic.Description, Type: list, Nullable: true})
	}
	var names casing.Set
	for i, parameter := range parameters {
		name := names.ReserveUnique(cmp.Or(toWireCamelCase(parameter.Name), "arg"+strconv.Itoa(i+1)))
		fn.Inputs = append(fn.Inputs, &Property{
			Name: name, Description: parameter.Description, Type: b.bindType(parameter.Type, servedName+casing.UpperFirst(name)),
			// A positional argument can be omitted only if all later ones can.
			Required: slices.ContainsFunc(parameters[i:], func(p model.Parameter) bool { return !p.Nullable }),
		})
	}
	fn.Positional = len(parameters) > 0
	if returns := signature.Returns; returns.Kind == model.Object {
		fn.Outputs = b.bindMembers(returns.Shape, servedName+"Result")
		fn.EmptyOutputs = len(fn.Outputs) == 0
	} else {
		fn.Returns = b.bindType(returns, servedName+"Result")
	}
}

// bindType declares any object inside t under typeName.
func (b *signatureBinder) bindType(t *model.Type, typeName string) *Type {
	switch t.Kind {
	case model.Object:
		d := &declaration{Shape: t.Shape, nameStem: nameStem{typeName, typeName}}
		d.Token, d.Name = b.pkg+":index/"+typeName+":"+typeName, casing.UpperFirst(typeName)
		d.reference = Type{Kind: model.Object, Object: &d.Object}
		b.declarations = append(b.declarations, d)
		d.Properties = b.bindMembers(t.Shape, typeName)
		return &d.reference
	case model.List, model.Set:
		return &Type{Kind: model.List, Elem: b.bindType(t.Elem, typeName)}
	case model.Map:
		return &Type{Kind: model.Map, Elem: b.bindType(t.Elem, typeName)}
	case model.Tuple:
		return listOfAny
	}
	return cmp.Or(leafTypes[t.Kind], anyType)
}

func (b *signatureBinder) bindMembers(shape *model.Shape, typeName string) []*Property {
	properties := make([]*Property, len(shape.Fields))
	for i, f := range shape.Fields {
		required := !f.Optional
		properties[i] = &Property{Name: formatWireName(f, shape), Field: f, Path: f.Name, Required: required, RequiredIn: required, RequiredOut: required}
	}
	disambiguateNames(properties)
	for _, p := range properties {
		p.Type = b.bindType(p.Field.Type, typeName+casing.UpperFirst(p.Name))
	}
	return properties
}
