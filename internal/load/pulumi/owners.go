package pulumi

import (
	"maps"
	"reflect"
	"slices"

	"github.com/schemagen/schemagen/model"
)

func (r *reader) readOwner(o *model.Owner) {
	if o.Kind == model.PulumiFunction {
		r.readFunction(o)
	} else {
		r.readResource(o)
	}
}

func (r *reader) readResource(o *model.Owner) {
	own := o.Pulumi
	inputs, outputs, state := r.resetView(model.InputView), r.resetView(model.OutputView), r.resetView(model.StateView)
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "inputProperties":
			r.readProperties(inputs)
		case "requiredInputs":
			r.readRequiredNames(inputs)
		case "stateInputs":
			own.HasState = r.readObject(state, &own.StateDescription)
		case "isComponent":
			own.Component = r.Bool()
		case "aliases":
			r.ScanArray(func() { r.readAlias(o) })
		case "methods":
			r.ScanObject(func(name []byte) { r.readMethod(own, r.internType(name)) })
		case "deprecationMessage":
			o.Deprecation = r.readDeprecation()
		default:
			if !r.readObjectKey(outputs, &o.Description, key) {
				r.readGenerationKey(&own.Overlay, &own.Language, key)
			}
		}
	})
	o.Body = r.mergeViews(own.HasState)
}

func (r *reader) readAlias(o *model.Owner) {
	if r.Peek() == '"' {
		o.Aliases = append(o.Aliases, r.readString())
		return
	}
	r.readSpecObject(func(key []byte) {
		if string(key) == "type" {
			o.Aliases = append(o.Aliases, r.readString())
		} else {
			r.skipMember(append([]byte("aliases."), key...))
		}
	})
}

func (r *reader) readMethod(own *model.PulumiOwner, name string) {
	if own.Methods == nil {
		own.Methods = map[string]string{}
	}
	token := r.readString()
	if own.Methods[name] = token; r.functions[token] == nil {
		r.reportError(r.Offset(), `declare it under "functions"`, "the method %q is the function %s, which the schema lacks", name, token)
	}
}

func (r *reader) readFunction(o *model.Owner) {
	own, at := o.Pulumi, r.Offset()
	inputs, outputs, _ := r.resetView(model.InputView), r.resetView(model.OutputView), r.resetView(model.StateView)
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "description":
			o.Description = r.readString()
		case "deprecationMessage":
			o.Deprecation = r.readDeprecation()
		case "inputs":
			own.EmptyInputs = r.readObject(inputs, &own.InputsDescription) && len(inputs.fields) == 0
		case "outputs":
			r.readResult(own, outputs)
		case "multiArgumentInputs":
			own.Positional = r.readStrings()
		case "plain":
			own.OutputFormOnly = r.Peek() == 'f'
			r.Bool()
		default:
			r.readGenerationKey(&own.Overlay, &own.Language, key)
		}
	})
	o.Body = r.mergeViews(false)
	isNamed := func(name string, f model.Field) bool { return name == f.Name }
	if own.Positional != nil && !slices.EqualFunc(slices.Sorted(slices.Values(own.Positional)), inputs.fields, isNamed) {
		r.reportError(at, "list every input once", "the multiArgumentInputs of %s are not its inputs", o.Name)
	}
}

// readResult reads what a function returns: a list of outputs when it has "properties", or else any type.
func (r *reader) readResult(own *model.PulumiOwner, outputs *properties) {
	var spec typeSpec
	at := r.Offset()
	r.readSpecObject(func(key []byte) {
		switch {
		case string(key) == "plain" && r.Peek() == '[':
			r.skipMember(key)
		case string(key) == "type" || !r.readObjectKey(outputs, &own.OutputsDescription, key):
			r.readTypeKey(&spec, key)
		}
	})
	own.PlainResult, spec.isPlain = spec.isPlain, false
	if outputs.isDeclared || spec.keyword == "" && spec.ref == nil && spec.oneOf == nil {
		// To Pulumi, "outputs": {} is the same as none.
		own.EmptyOutputs = len(outputs.fields) == 0 && (outputs.isDeclared || own.OutputsDescription != "")
	} else {
		own.Returns = r.resolveType(&spec, at)
	}
}

// readObject reads a list of properties that has no token, and reports whether there was one.
func (r *reader) readObject(into *properties, description *string) bool {
	given := r.Peek() == '{'
	r.readSpecObject(func(key []byte) {
		if !r.readObjectKey(into, description, key) {
			r.skipMember(key)
		}
	})
	return given
}

// readObjectKey reads a member that every list of properties may have, and reports whether key was one.
func (r *reader) readObjectKey(into *properties, description *string, key []byte) bool {
	switch string(key) {
	case "properties":
		r.readProperties(into)
	case "required":
		r.readRequiredNames(into)
	case "description":
		*description = r.readString()
	case "type":
		r.Skip() // Pulumi takes it for an object whatever it says.
	default:
		return false
	}
	return true
}

// readGenerationKey reads a member that describes how, and whether, code is generated.
func (r *reader) readGenerationKey(overlay *model.Overlay, language *model.Language, key []byte) {
	switch string(key) {
	case "isOverlay":
		overlay.Is = r.Bool()
	case "overlaySupportedLanguages":
		overlay.Languages = r.readStrings()
	case "language":
		*language = r.readLanguage()
	default:
		r.skipMember(key)
	}
}

// mergeViews makes one field of each name in the three views.
func (r *reader) mergeViews(hasState bool) *model.Shape {
	var rest [3][]model.Field
	for view := range r.views {
		r.resolveProperties(&r.views[view])
		rest[view] = r.views[view].fields
	}
	r.mergedFields = r.mergedFields[:0]
	for {
		var first *model.Field
		for _, fields := range rest {
			if len(fields) > 0 && (first == nil || fields[0].Name < first.Name) {
				first = &fields[0]
			}
		}
		if first == nil {
			return newShape(r.mergedFields)
		}
		var viewFields [3]*model.Field
		for view, fields := range rest {
			if len(fields) > 0 && fields[0].Name == first.Name {
				viewFields[view], rest[view] = &fields[0], fields[1:]
			}
		}
		r.mergedFields = append(r.mergedFields, mergeField(*first, viewFields, hasState))
	}
}

// mergeField gives f the flags that come closest to its views, and variants for what they cannot express.
func mergeField(f model.Field, viewFields [3]*model.Field, hasState bool) model.Field {
	input, output := viewFields[model.InputView], viewFields[model.OutputView]
	f.Required, f.Optional = input != nil && input.Required, input != nil && input.Optional
	f.Computed = input == nil || f.Optional && output != nil && output.Required
	for _, viewField := range viewFields {
		if viewField != nil {
			f.Replaces = max(f.Replaces, viewField.Replaces)
		}
	}
	var views [3]model.Variant
	for view, viewField := range viewFields {
		if model.View(view) == model.StateView && !hasState {
			continue
		}
		if _, implied := f.In(model.View(view)); implied != getPresence(viewField) {
			views[view].Presence = getPresence(viewField)
		}
		if viewField != nil && !equalFacts(&f, viewField) {
			variant := *viewField
			variant.Required, variant.Optional, variant.Computed, variant.Replaces = f.Required, f.Optional, f.Computed, f.Replaces
			views[view].Field = &variant
		}
	}
	if views != [3]model.Variant{} {
		f.Pulumi = new(getPulumiField(&f))
		f.Pulumi.Views = views
	}
	return f
}

func getPresence(viewField *model.Field) model.Presence {
	switch {
	case viewField == nil:
		return model.Absent
	case viewField.Required:
		return model.AlwaysPresent
	}
	return model.MayBePresent
}

func getPulumiField(f *model.Field) model.PulumiField {
	if f.Pulumi == nil {
		return model.PulumiField{}
	}
	return *f.Pulumi
}

func equalFacts(a, b *model.Field) bool {
	x, y := getPulumiField(a), getPulumiField(b)
	return a.Description == b.Description && a.Sensitive == b.Sensitive && a.Deprecation == b.Deprecation &&
		a.Default == b.Default && equalTypes(a.Type, b.Type) && x.Const == y.Const &&
		x.ReplaceOnChanges == y.ReplaceOnChanges && slices.Equal(a.Environment, b.Environment) && maps.Equal(x.Language, y.Language)
}

// equalTypes looks no further than a token, since the named type may not have been read yet.
func equalTypes(a, b *model.Type) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.Plain != b.Plain || a.Token != b.Token:
		return false
	case a.Package != nil && b.Package != nil:
		return a.Kind == b.Kind && *a.Package == *b.Package
	case a.Token != "":
		return a.Named == b.Named && a.Package == b.Package
	}
	return a.Kind == b.Kind && equalTypes(a.Elem, b.Elem) && slices.EqualFunc(a.Members, b.Members, equalTypes) &&
		(a.Discriminator == b.Discriminator || reflect.DeepEqual(a.Discriminator, b.Discriminator))
}
