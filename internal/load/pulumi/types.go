package pulumi

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// typeSpec gathers the keys that describe a type, which come in any order.
type typeSpec struct {
	keyword            string
	ref, items, values *model.Type
	oneOf              []*model.Type
	discriminator      *model.Discriminator
	isPlain            bool
	// undeclaredToken is the token of a type that the schema lacks, referred to at undeclaredOffset.
	undeclaredToken  string
	undeclaredOffset int
}

var (
	primitiveTypes = map[string]*model.Type{
		"string": model.StringType, "number": model.NumberType, "integer": model.IntegerType, "boolean": model.BoolType,
	}
	builtinTypes = map[string]*model.Type{
		"pulumi.json#/Any": model.DynamicType, "pulumi.json#/Json": {Kind: model.JSON},
		"pulumi.json#/Asset": {Kind: model.Asset}, "pulumi.json#/Archive": {Kind: model.Archive},
	}
)

func (r *reader) readTypeKey(spec *typeSpec, key []byte) {
	switch string(key) {
	case "type":
		spec.keyword = r.readString()
	case "$ref":
		spec.ref = r.resolveReference(spec)
	case "items":
		spec.items = r.readType()
	case "additionalProperties":
		spec.values = r.readType()
	case "oneOf":
		r.ScanArray(func() { spec.oneOf = append(spec.oneOf, r.readType()) })
	case "discriminator":
		spec.discriminator = r.readDiscriminator()
	case "plain":
		spec.isPlain = r.Bool()
	default:
		r.skipMember(key)
	}
}

func (r *reader) readType() *model.Type {
	if r.depth++; r.depth > model.MaxDepth {
		r.ReportError("give the inner type a name", "types nest deeper than the limit of %d levels", model.MaxDepth)
	}
	var spec typeSpec
	at := r.Offset()
	r.readSpecObject(func(key []byte) { r.readTypeKey(&spec, key) })
	r.depth--
	return r.resolveType(&spec, at)
}

func (r *reader) resolveType(spec *typeSpec, at int) *model.Type {
	t := r.resolveBaseType(spec, at)
	if !spec.isPlain {
		return t
	}
	if t.Named == nil {
		plain := *t
		plain.Plain = true
		return &plain
	}
	// Another goroutine may be reading the named type just now.
	plain := &model.Type{Plain: true, Token: t.Token, Named: t.Named}
	r.deferCheck(func() { plain.Kind, plain.Shape, plain.Elem = t.Kind, t.Shape, t.Elem })
	return plain
}

func (r *reader) resolveBaseType(spec *typeSpec, at int) *model.Type {
	switch primitive := primitiveTypes[spec.keyword]; {
	case spec.undeclaredToken != "" && primitive != nil:
		// Pulumi calls this an opaque type. On the wire it is the primitive.
		r.recordOpaqueType(spec.undeclaredToken)
		return primitive
	case spec.undeclaredToken != "":
		r.reportUndeclaredType(spec.undeclaredOffset, "type", spec.undeclaredToken)
	case spec.ref != nil:
		return spec.ref
	case spec.oneOf != nil:
		return &model.Type{Kind: model.Union, Members: spec.oneOf, Elem: primitive, Discriminator: spec.discriminator}
	case primitive != nil:
		return primitive
	case spec.keyword == "array" && spec.items != nil:
		return &model.Type{Kind: model.List, Elem: spec.items}
	case spec.keyword == "object" && spec.values != nil:
		return &model.Type{Kind: model.Map, Elem: spec.values}
	case spec.keyword == "object":
		return &model.Type{Kind: model.Map, Elem: model.StringType}
	case spec.keyword == "array":
		r.reportError(at, `give the type of its elements as "items"`, "this array has no element type")
	case spec.keyword == "":
		r.reportError(at, `give "type", "$ref" or "oneOf"`, "there is no type here")
	default:
		r.reportError(at, "use string, number, integer, boolean, array or object", "%q is not a type", spec.keyword)
	}
	return model.DynamicType
}

func (r *reader) resolveReference(spec *typeSpec) *model.Type {
	at := r.Offset()
	raw := r.Bytes()
	if token, ok := bytes.CutPrefix(raw, []byte("#/types/")); ok {
		if t := r.types[string(token)]; t != nil {
			return t
		}
	}
	if t := builtinTypes[string(raw)]; t != nil || len(raw) == 0 {
		return t
	}
	location, fragment, _ := strings.Cut(string(raw), "#")
	section, token, _ := strings.Cut(strings.TrimPrefix(fragment, "/"), "/")
	token = unescapeToken(token)
	if location != "" && location != "pulumi.json" {
		if external := r.readExternalReference(at, location, section, token); external != nil {
			return external
		}
	}
	switch {
	case section == "provider":
		return r.resources[r.getProviderToken()]
	case section == "types" && r.types[token] != nil:
		return r.types[token]
	case section == "resources" && r.resources[token] != nil:
		return r.resources[token]
	case section == "types" && token != "":
		spec.undeclaredToken, spec.undeclaredOffset = token, at
	case section == "resources":
		r.reportUndeclaredType(at, "resource", token)
	default:
		r.reportError(at, "write #/types/TOKEN, #/resources/TOKEN, #/provider or pulumi.json#/Any", "%q is not a reference", raw)
	}
	return model.DynamicType
}

func (r *reader) reportUndeclaredType(at int, kind, token string) {
	r.reportError(at, `declare it under "`+kind+`s", or correct the reference`, "this refers to the %s %s, which the schema lacks", kind, token)
}

func unescapeToken(token string) string {
	if plain, err := url.PathUnescape(token); err == nil {
		token = plain
	}
	return text.Normalize(token)
}

func (r *reader) readDiscriminator() *model.Discriminator {
	d := &model.Discriminator{}
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "propertyName":
			d.Property = r.internVerbatimString(r.Bytes())
		case "mapping":
			r.ScanObject(func(key []byte) {
				if d.Mapping == nil {
					d.Mapping = map[string]string{}
				}
				value := r.internType(key)
				d.Mapping[value] = unescapeToken(strings.TrimPrefix(r.String(), "#/types/"))
			})
		default:
			r.skipMember(key)
		}
	})
	return d
}

// readNamedType reads the declaration of an object or an enum.
func (r *reader) readNamedType(t *model.Type) {
	declaration, fields, keyword, at := t.Named, r.resetView(model.InputView), "", r.Offset()
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "type":
			keyword = r.readString()
		case "enum":
			r.ScanArray(func() { declaration.Values = append(declaration.Values, r.readEnumValue()) })
		case "deprecationMessage":
			declaration.Deprecation = r.readDeprecation()
		default:
			if !r.readObjectKey(fields, &declaration.Description, key) {
				r.readGenerationKey(&declaration.Overlay, &declaration.Language, key)
			}
		}
	})
	switch underlying := primitiveTypes[keyword]; {
	case declaration.Values != nil && underlying != nil:
		t.Kind, t.Elem = model.Enum, underlying
		for _, member := range declaration.Values {
			if !isAssignable(member.Value, underlying) {
				r.reportError(at, "give each member a value of that type", "the %s enum %s has the value %q", keyword, t.Token, member.Value)
			}
		}
	case declaration.Values == nil && (keyword == "object" || keyword == ""):
		t.Shape = r.buildShape(fields)
	default:
		r.reportError(at, `give it the type object, or "enum" and the type string, number, integer or boolean`,
			"the type %s is neither an object nor an enum", t.Token)
	}
}

func (r *reader) readEnumValue() (member model.EnumValue) {
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "name":
			member.Name = r.readString()
		case "value":
			member.Value = r.readValue()
		case "description":
			member.Description = r.readString()
		case "deprecationMessage":
			member.Deprecation = r.readDeprecation()
		default:
			r.skipMember(key)
		}
	})
	return member
}

// checkValue rejects a default or a constant that no SDK could assign to its property.
func (r *reader) checkValue(value model.Value, t *model.Type, at int) {
	if value == "" {
		return
	}
	r.deferCheck(func() {
		if !isAssignable(value, t) {
			r.reportError(at, "give a string, number or boolean of the property's type", "%s is not a value of the type %s", value, t)
		}
	})
}

func isAssignable(value model.Value, t *model.Type) bool {
	isNumber := value != "" && (value[0] == '-' || '0' <= value[0] && value[0] <= '9')
	switch t.Kind {
	case model.Enum:
		return isAssignable(value, t.Elem)
	case model.Union:
		return t.Elem != nil && isAssignable(value, t.Elem) || slices.ContainsFunc(t.Members, func(member *model.Type) bool { return isAssignable(value, member) })
	case model.String:
		return strings.HasPrefix(string(value), `"`)
	case model.Bool:
		return value == "true" || value == "false"
	case model.Integer:
		return isNumber && !strings.ContainsAny(string(value), ".e")
	case model.Number:
		return isNumber
	}
	return t.Kind == model.Dynamic || t.Kind == model.JSON || t.Kind == model.External
}
