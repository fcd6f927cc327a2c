package generatedprovider

import (
	"encoding/json/v2"
	"go/token"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/model"
)

// NewPeerCommand returns the command with which tfplugingen-framework generates all of a specification.
func NewPeerCommand(specification, outputDirectory string) *exec.Cmd {
	return harness.NewCommand("", harness.GetToolPath("gopeers", "tfplugingen-framework"), "generate", "all", "--input", specification, "--output", outputDirectory)
}

type object = map[string]any

// WriteSpecification converts a schema to tfplugingen-framework's input, and returns the file's path.
// That format has no ephemeral resources, functions or identities, so the peer generates less than we do.
func WriteSpecification(t harness.T, schema, directory string) string {
	t.Helper()
	pkg, _, err := schemagen.Load(schema, schemagen.SourceOptions{})
	harness.Must(t, err)
	specification := object{"version": "0.1", "provider": convertOwner(pkg, pkg.Provider())}
	for key, kind := range map[string]model.OwnerKind{"resources": model.Resource, "datasources": model.DataSource} {
		var owners []object
		for _, owner := range pkg.OfKind(kind) {
			owners = append(owners, convertOwner(pkg, owner))
		}
		specification[key] = owners
	}
	content, err := json.Marshal(specification, json.Deterministic(true))
	harness.Must(t, err)
	path := filepath.Join(directory, "specification.json")
	harness.WriteFile(t, path, string(content))
	return path
}

func convertOwner(pkg *model.Package, owner *model.Owner) object {
	if owner.Kind == model.Provider {
		return object{"name": pkg.ProviderName, "schema": convertShape(owner.Body, "optional_required")}
	}
	return object{"name": strings.TrimPrefix(owner.Name, pkg.ProviderName+"_"), "schema": convertShape(owner.Body, "computed_optional_required")}
}

// convertShape takes the key under which the kind of owner states whether an attribute is required.
func convertShape(shape *model.Shape, modeKey string) object {
	attributes, blocks := []object{}, []object{}
	for _, f := range shape.Fields {
		name := f.Name
		// The peer declares a variable of a nested field's name, and fails if that is a Go keyword.
		if f.Shape() != nil && token.IsKeyword(name) {
			name += "_x"
		}
		kind, body := convertType(f.Type)
		if f.Syntax != model.Attribute {
			kind, body = "single_nested", convertShape(f.Shape(), modeKey)
			if f.Type.IsCollection() {
				kind, body = kindNames[f.Type.Kind]+"_nested", object{"nested_object": body}
			}
		}
		if f.Description != "" {
			body["description"] = f.Description
		}
		if f.IsBlock() {
			blocks = append(blocks, object{"name": name, kind: body})
			continue
		}
		body[modeKey] = formatMode(f)
		if f.Sensitive {
			body["sensitive"] = true
		}
		attributes = append(attributes, object{"name": name, kind: body})
	}
	converted := object{}
	if len(blocks) > 0 {
		converted["blocks"] = blocks
	}
	if len(attributes) > 0 || len(blocks) == 0 {
		converted["attributes"] = attributes
	}
	return converted
}

func formatMode(f *model.Field) string {
	switch {
	case f.Required:
		return "required"
	case f.Optional && f.Computed:
		return "computed_optional"
	case f.Optional:
		return "optional"
	}
	return "computed"
}

var kindNames = map[model.Kind]string{
	model.Dynamic: "dynamic", model.String: "string", model.Number: "float64", model.Integer: "int64", model.Bool: "bool",
	model.List: "list", model.Set: "set", model.Map: "map", model.Object: "object",
}

func convertType(t *model.Type) (kind string, body object) {
	body = object{}
	switch {
	case t.IsCollection():
		elementKind, element := convertType(t.Elem)
		body["element_type"] = object{elementKind: element}
	case t.Kind == model.Object:
		members := []object{}
		for _, f := range t.Shape.Fields {
			memberKind, member := convertType(f.Type)
			members = append(members, object{"name": f.Name, memberKind: member})
		}
		body["attribute_types"] = members
	}
	return kindNames[t.Kind], body
}
