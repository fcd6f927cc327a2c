// Package settings reads the placeholder provider blocks with which a provider is configured for probing.
package settings

import (
	"embed"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

//go:embed *.hcl */environment */bin
var builtinFiles embed.FS

const literalValuesFix = `write provider "NAME" { ... } with literal values`

// Blocks are the settings of one provider.
type Blocks struct {
	// Text is the source of the blocks, for a cache key.
	Text []byte
	// Environment holds variables for the provider's process, as NAME=VALUE.
	Environment []string
	// Commands holds shell scripts by name, for a provider that gets its credentials only from a command.
	Commands map[string][]byte
	// builtinBody and userBody are nil where there is no block for the provider.
	builtinBody, userBody *hclsyntax.Body
}

// HasUserSettings reports whether the user's file has a block for the provider.
func (b *Blocks) HasUserSettings() bool { return b.userBody != nil }

// Read finds the provider's block among the shipped files, and in the user's file unless fileName is empty.
func Read(providerName, fileName string) (*Blocks, error) {
	b := &Blocks{}
	names, err := fs.Glob(builtinFiles, "*.hcl")
	for _, name := range names {
		data, readErr := builtinFiles.ReadFile(name)
		body, parseErr := b.findBlock(providerName, name, data)
		if err = errors.Join(err, readErr, parseErr); body != nil {
			b.builtinBody = body
		}
	}
	if err = errors.Join(err, b.readProcessFiles(providerName)); err != nil || fileName == "" {
		return b, err
	}
	if fileName == "-" {
		return nil, model.Errorf(model.Position{}, "--provider-config cannot read standard input").WithFix("name a file")
	}
	src, err := source.ReadFile(fileName, nil, "--provider-config takes a file", literalValuesFix)
	if err != nil {
		return nil, err
	}
	b.userBody, err = b.findBlock(providerName, fileName, text.Decode(src.Data))
	return b, err
}

func (b *Blocks) findBlock(providerName, fileName string, data []byte) (body *hclsyntax.Body, err error) {
	file, diagnostics := hclsyntax.ParseConfig(data, fileName, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, convertDiagnostic(diagnostics[0])
	}
	top := file.Body.(*hclsyntax.Body)
	if names := slices.Sorted(maps.Keys(top.Attributes)); len(names) > 0 {
		return nil, newError(top.Attributes[names[0]].NameRange, "argument %q is outside a provider block", names[0]).WithFix(literalValuesFix)
	}
	for _, block := range top.Blocks {
		switch {
		case block.Type != "provider" || len(block.Labels) != 1:
			return nil, newError(block.TypeRange, "expected a provider block with 1 label").WithFix(literalValuesFix)
		case block.Labels[0] == providerName && body != nil:
			return nil, newError(block.TypeRange, "duplicate block for provider %q", providerName).WithFix("keep one")
		case block.Labels[0] == providerName:
			body, b.Text = block.Body, append(b.Text, block.Range().SliceBytes(data)...)
		}
	}
	return body, nil
}

// Decode returns the arguments as JSON values of the types in shape. The user's override the shipped ones.
func (b *Blocks) Decode(shape *model.Shape) (map[string]any, error) {
	// A shipped argument that this release of the provider lacks is left out.
	values, _ := decodeBody(b.builtinBody, shape)
	given, err := decodeBody(b.userBody, shape)
	maps.Copy(values, given)
	return values, err
}

func decodeBody(body *hclsyntax.Body, shape *model.Shape) (map[string]any, error) {
	values := map[string]any{}
	if body == nil {
		return values, nil
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		if value, err := decodeAttribute(body.Attributes[name], shape); err != nil {
			errs = append(errs, err)
		} else {
			values[name] = value
		}
	}
	for _, block := range body.Blocks {
		f := shape.Field(block.Type)
		if f == nil || !f.IsBlock() || f.Type.Kind == model.Map {
			errs = append(errs, newError(block.TypeRange, "the provider has no block %q", block.Type).WithFix("check the provider's documentation"))
			continue
		}
		nested, err := decodeBody(block.Body, f.Shape())
		elements, _ := values[block.Type].([]any)
		errs, values[block.Type] = append(errs, err), nested
		if f.Type.IsCollection() {
			values[block.Type] = append(elements, nested)
		}
	}
	return values, model.AsDiagnostics(errs...).Err()
}

func decodeAttribute(attribute *hclsyntax.Attribute, shape *model.Shape) (any, error) {
	f := shape.Field(attribute.Name)
	if f == nil || f.IsBlock() {
		return nil, newError(attribute.NameRange, "the provider has no argument %q", attribute.Name).WithFix("check the provider's documentation")
	}
	value, diagnostics := attribute.Expr.Value(nil)
	if diagnostics.HasErrors() {
		return nil, convertDiagnostic(diagnostics[0])
	}
	converted, ok := convertValue(value, f.Type)
	if !ok {
		return nil, newError(attribute.Expr.Range(), "invalid value for %q; expected %s", attribute.Name, f.Type).WithFix(literalValuesFix)
	}
	return converted, nil
}

var primitiveTypes = map[model.Kind]cty.Type{model.String: cty.String, model.Number: cty.Number, model.Bool: cty.Bool}

func convertValue(value cty.Value, t *model.Type) (converted any, ok bool) {
	if value.IsNull() {
		return nil, true
	}
	if primitive, isPrimitive := primitiveTypes[t.Kind]; isPrimitive {
		value, err := convert.Convert(value, primitive)
		switch {
		case err != nil:
			return nil, false
		case t.Kind == model.String:
			return value.AsString(), true
		case t.Kind == model.Bool:
			return value.True(), true
		}
		number, _ := value.AsBigFloat().Float64()
		return number, true
	}
	if value.Type().IsObjectType() && (t.Kind == model.Map || t.Kind == model.Object) {
		return convertMembers(value, t)
	}
	if !value.Type().IsTupleType() || t.Kind != model.List && t.Kind != model.Set {
		return nil, false
	}
	elements := make([]any, value.LengthInt())
	for i, element := range value.AsValueSlice() {
		if elements[i], ok = convertValue(element, t.Elem); !ok {
			return nil, false
		}
	}
	return elements, true
}

func convertMembers(value cty.Value, t *model.Type) (members map[string]any, ok bool) {
	members = map[string]any{}
	for key, member := range value.AsValueMap() {
		memberType := t.Elem
		if t.Kind == model.Object {
			if t.Shape.Field(key) == nil {
				return nil, false
			}
			memberType = t.Shape.Field(key).Type
		}
		if members[key], ok = convertValue(member, memberType); !ok {
			return nil, false
		}
	}
	return members, true
}

func newError(at hcl.Range, format string, args ...any) model.Diagnostic {
	return model.Errorf(model.Position{File: at.Filename, Line: at.Start.Line, Column: at.Start.Column}, format, args...)
}

func convertDiagnostic(d *hcl.Diagnostic) error {
	return newError(*d.Subject, "%s: %s", d.Summary, d.Detail).WithFix(literalValuesFix)
}
