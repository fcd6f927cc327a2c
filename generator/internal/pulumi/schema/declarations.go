package schema

import (
	"cmp"
	"slices"
	"strings"

	"encoding/json/jsontext"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/model"
)

func buildMetadata(s *pulumi.Symbol) metadataSpec {
	return metadataSpec{s.Description, formatDeprecation(s.Deprecation), buildLanguage(s.Language), s.Overlay.Is, s.Overlay.Languages}
}

// formatDeprecation never returns an empty message for what is deprecated, since a schema has no other way to express that.
func formatDeprecation(d model.Deprecation) string {
	if !d.Deprecated {
		return ""
	}
	return cmp.Or(d.Message, "Deprecated")
}

func buildLanguage(settings model.Language) languageSpec {
	if len(settings) == 0 {
		return nil
	}
	spec := languageSpec{}
	for name, value := range settings {
		spec[name] = jsontext.Value(value)
	}
	return spec
}

func getOwnerFacts(owner *model.Owner) *model.PulumiOwner {
	if owner == nil || owner.Pulumi == nil {
		return &model.PulumiOwner{}
	}
	return owner.Pulumi
}

// buildResource also declares the functions behind the resource's methods.
func buildResource(r *pulumi.Resource, functions map[string]functionSpec) resourceSpec {
	spec := resourceSpec{metadataSpec: buildMetadata(&r.Symbol), IsComponent: r.IsComponent, Methods: map[string]string{}}
	spec.Properties, spec.Required = buildProperties(r.Outputs, r.Owner, false)
	spec.InputProperties, spec.RequiredInputs = buildProperties(r.Inputs, r.Owner, true)
	if r.HasState {
		spec.StateInputs = buildAnonymousObject(r.State, r.Owner, getOwnerFacts(r.Owner).StateDescription)
	}
	for _, alias := range r.Aliases {
		spec.Aliases = append(spec.Aliases, aliasSpec{alias})
	}
	for _, m := range r.Methods {
		self := &pulumi.Property{Name: pulumi.SelfArgument, Type: &pulumi.Type{Kind: model.ResourceRef, Resource: r}, Required: true}
		if owner := m.Function.Owner; owner != nil && owner.Body.Field(pulumi.SelfArgument) != nil {
			self.Required = owner.Body.Field(pulumi.SelfArgument).Required
		}
		spec.Methods[m.Name] = m.Function.Token
		functions[m.Function.Token] = buildFunction(m.Function, append([]*pulumi.Property{self}, m.Function.Inputs...))
	}
	return spec
}

func buildFunction(f *pulumi.Function, inputs []*pulumi.Property) functionSpec {
	spec := functionSpec{metadataSpec: buildMetadata(&f.Symbol)}
	if len(inputs) > 0 || f.EmptyInputs {
		spec.Inputs = buildAnonymousObject(inputs, f.Owner, getOwnerFacts(f.Owner).InputsDescription)
	}
	for _, p := range inputs {
		if f.Positional {
			spec.Positional = append(spec.Positional, p.Name)
		}
	}
	if f.Returns != nil {
		returns := buildType(f.Returns)
		returns.Plain, spec.Outputs = f.PlainResult, returns
	} else if len(f.Outputs) > 0 || f.EmptyOutputs {
		outputs := buildAnonymousObject(f.Outputs, f.Owner, getOwnerFacts(f.Owner).OutputsDescription)
		outputs.Plain, spec.Outputs = f.PlainResult, outputs
	}
	if f.OutputFormOnly {
		spec.Plain = new(false)
	}
	return spec
}

func buildAnonymousObject(view []*pulumi.Property, owner *model.Owner, description string) *objectSpec {
	spec := &objectSpec{Description: description, Type: "object"}
	spec.Properties, spec.Required = buildProperties(view, owner, true)
	return spec
}

func buildObject(o *pulumi.Object) objectSpec {
	spec := *buildAnonymousObject(o.Properties, o.Owner, "")
	if spec.metadataSpec = buildMetadata(&o.Symbol); o.Owner == nil {
		return spec
	}
	// The plugin tells TypeScript where the input or output form of a type differs from "required".
	forms := map[string][]string{}
	for key, isRequired := range map[string]func(*pulumi.Property) bool{
		"requiredInputs":  func(p *pulumi.Property) bool { return p.RequiredIn && o.Usage.Has(pulumi.AsInput|pulumi.AsArgument) },
		"requiredOutputs": func(p *pulumi.Property) bool { return p.RequiredOut },
	} {
		if names := filterNames(o.Properties, isRequired); !slices.Equal(names, spec.Required) {
			forms[key] = names
		}
	}
	if len(forms) > 0 {
		spec.Language = languageSpec{"nodejs": encodeJSON(forms)}
	}
	return spec
}

func filterNames(view []*pulumi.Property, holds func(*pulumi.Property) bool) (names []string) {
	for _, p := range view {
		if holds(p) {
			names = append(names, p.Name)
		}
	}
	return names
}

func buildEnum(e *pulumi.Enum) objectSpec {
	spec := objectSpec{metadataSpec: buildMetadata(&e.Symbol), Type: keywords[e.Elem.Kind]}
	for _, v := range e.Values {
		described := metadataSpec{Description: v.Description, DeprecationMessage: formatDeprecation(v.Deprecation)}
		spec.Enum = append(spec.Enum, enumValueSpec{v.Name, jsontext.Value(v.Value), described})
	}
	return spec
}

// buildProperties returns a view and the names that it requires. The owner is nil in a Pulumi package's named type.
func buildProperties(view []*pulumi.Property, owner *model.Owner, settable bool) (specs map[string]propertySpec, required []string) {
	specs = make(map[string]propertySpec, len(view))
	for _, p := range view {
		spec := propertySpec{
			typeSpec: *buildType(p.Type), Secret: p.Secret, ReplaceOnChanges: p.ReplaceOnChanges,
			Description: p.Description, DeprecationMessage: formatDeprecation(p.Deprecation), Language: buildLanguage(p.Language),
			Const: encodeRawValue(p.Const), Default: encodeRawValue(p.Default),
		}
		spec.DefaultInfo.Environment = p.Environment
		if settable && p.Field != nil {
			spec.WillReplaceOnChanges = cmp.Or(owner, &model.Owner{}).Resolve(p.Path, p.Field).Replaces == model.Yes
		}
		specs[p.Name] = spec
	}
	return specs, filterNames(view, func(p *pulumi.Property) bool { return p.Required })
}

func encodeRawValue(value model.Value) jsontext.Value {
	if value == "" {
		return nil
	}
	return jsontext.Value(value)
}

var (
	keywords = map[model.Kind]string{
		model.String: "string", model.Number: "number", model.Integer: "integer", model.Bool: "boolean",
		model.List: "array", model.Map: "object",
	}
	builtinTypeRefs = map[model.Kind]string{
		model.Dynamic: "pulumi.json#/Any", model.JSON: "pulumi.json#/Json",
		model.Asset: "pulumi.json#/Asset", model.Archive: "pulumi.json#/Archive",
	}
	// Readers treat a reference as a URL, and undo its escapes.
	tokenEscaper = strings.NewReplacer("%", "%25", "#", "%23")
)

func formatTypeRef(token string) string { return "#/types/" + tokenEscaper.Replace(token) }

func buildType(t *pulumi.Type) *typeSpec {
	spec := &typeSpec{Type: keywords[t.Kind], Ref: builtinTypeRefs[t.Kind], Plain: t.Plain}
	switch {
	case t.External != nil:
		spec.Type, spec.Ref = "", formatExternalRef(t.External)
	case t.Kind == model.List:
		spec.Items = buildType(t.Elem)
	case t.Kind == model.Map:
		spec.Values = buildType(t.Elem)
	case t.Object != nil:
		spec.Ref = formatTypeRef(t.Object.Token)
	case t.Enum != nil:
		spec.Ref = formatTypeRef(t.Enum.Token)
	case t.Resource != nil && t.Resource.IsProvider:
		spec.Ref = "#/provider"
	case t.Resource != nil:
		spec.Ref = "#/resources/" + tokenEscaper.Replace(t.Resource.Token)
	case t.Kind == model.Union:
		describeUnion(spec, t)
	}
	return spec
}

func describeUnion(spec *typeSpec, t *pulumi.Type) {
	if t.Elem != nil {
		spec.Type = keywords[t.Elem.Kind]
	}
	for _, member := range t.Members {
		spec.OneOf = append(spec.OneOf, buildType(member))
	}
	if t.Discriminator != nil {
		spec.Discriminator = &discriminatorSpec{t.Discriminator.Property, map[string]string{}}
		for value, token := range t.Discriminator.Mapping {
			spec.Discriminator.Mapping[value] = formatMappingRef(token)
		}
	}
}
