package cdktf

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
)

// Functions is the class in [FunctionsModule] that the provider's "functions" property returns.
type Functions struct {
	Name    string
	Methods []*Method
}

// Method calls one provider function.
type Method struct {
	Owner *model.Owner
	// Parameters ends with the variadic one, if any.
	Parameters []Parameter
	// Returns has no structs; see [Type.Token].
	Returns *Type

	nameVariants
}

// Name names the method.
func (m *Method) Name(language Language) string { return m.getName(language) }

// Parameter is one argument of a [Method].
type Parameter struct {
	Description string
	// Type has no structs. For a variadic parameter, which is passed as one list, it is the type of an element.
	Type       *Type
	IsVariadic bool
	// IsNullable parameters also take an IResolvable, such as Token.nullValue(). The trailing ones are Optional.
	IsNullable, IsOptional bool

	nameVariants
}

// Name names the parameter. In Go it is still to be checked against the keywords.
func (p *Parameter) Name(language Language) string {
	if language == Go {
		return p.camel
	}
	return p.getName(language)
}

// FindMethod returns the method of a function, or nil.
func (p *Package) FindMethod(owner *model.Owner) *Method {
	if found := p.Functions.filterMethods(func(o *model.Owner) bool { return o == owner }); found != nil {
		return found.Methods[0]
	}
	return nil
}

func (f *Functions) filterMethods(includes func(*model.Owner) bool) *Functions {
	if f == nil {
		return nil
	}
	methods := slices.DeleteFunc(slices.Clone(f.Methods), func(m *Method) bool { return !includes(m.Owner) })
	if len(methods) == 0 {
		return nil
	}
	return &Functions{f.Name, methods}
}

func bindFunctions(source *model.Package) *Functions {
	owners := source.OfKind(model.Function)
	if len(owners) == 0 {
		return nil
	}
	functions := &Functions{Name: casing.AddPrefix("N", toPascalCase(source.ProviderName)) + "ProviderFunctions"}
	var suffixes collisionSuffixes
	taken := newWordSet("constructor provider_local_name")
	for _, owner := range owners {
		name := toCamelCase(owner.Name)
		if name == "length" {
			name = "lengthOf"
		}
		functions.Methods = append(functions.Methods, &Method{
			Owner: owner, nameVariants: suffixes.findFreeName(deriveNameVariants(name), taken),
			Parameters: bindParameters(owner.Signature), Returns: bindReturnType(owner.Signature.Returns),
		})
	}
	return functions
}

func bindParameters(signature *model.Signature) []Parameter {
	var suffixes collisionSuffixes
	taken := newWordSet("self cdktn")
	bind := func(p model.Parameter, unnamed string) Parameter {
		name := toCamelCase(cmp.Or(p.Name, unnamed))
		if name == "string" {
			name = "str"
		} else if tssyntax.IsReserved(name) {
			name += "Value"
		}
		return Parameter{Description: p.Description, Type: bindParameterType(p.Type), IsNullable: p.Nullable, nameVariants: suffixes.findFreeName(deriveNameVariants(name), taken)}
	}
	var parameters []Parameter
	for i, p := range signature.Parameters {
		parameters = append(parameters, bind(p, "arg"+strconv.Itoa(i)))
	}
	if signature.Variadic != nil {
		parameters = append(parameters, bind(*signature.Variadic, "values"))
		parameters[len(parameters)-1].IsVariadic = true
	}
	for i := len(parameters) - 1; i >= 0 && parameters[i].IsNullable && !parameters[i].IsVariadic; i-- {
		parameters[i].IsOptional = true
	}
	return parameters
}

// bindParameterType keeps scalars, maps of them and lists. Anything else is passed untyped, with Terraform's own keys.
func bindParameterType(t *model.Type) *Type {
	switch {
	case t.Kind == model.Dynamic:
		return anyType
	case !t.IsCollection():
		return newScalarType(t)
	}
	element := bindParameterType(t.Elem)
	if t.Kind == model.Map && (element.Kind == Any || element.Elem != nil) {
		return anyType
	}
	return &Type{Kind: getCollectionKind(t), Elem: element}
}

func bindReturnType(t *model.Type) *Type {
	returned := bindParameterType(t)
	if t.Kind == model.Map && returned == anyType {
		return dynamicType
	}
	return returned
}
