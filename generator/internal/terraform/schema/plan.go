// Package schema prints a package in the form of "terraform providers schema -json".
package schema

import (
	"encoding/json/jsontext"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// Plan lists the target's one file.
func Plan(job *target.Job) (*target.Plan, error) {
	file := target.File{Path: "schema.json", Print: func(p *printer.Printer) {
		w := writer{encoder: jsontext.NewEncoder(p)}
		w.writeDump(job)
	}}
	return &target.Plan{Files: []target.File{file}}, nil
}

type writer struct {
	encoder *jsontext.Encoder
	owner   *model.Owner
}

func (w *writer) writeTokens(tokens ...jsontext.Token) {
	for _, token := range tokens {
		_ = w.encoder.WriteToken(token) // The printer cannot fail, and the model's names are distinct and valid UTF-8.
	}
}

// writeObject writes an object, as the member key unless that is empty.
func (w *writer) writeObject(key string, writeMembers func()) {
	if key != "" {
		w.writeTokens(jsontext.String(key))
	}
	w.writeTokens(jsontext.BeginObject)
	writeMembers()
	w.writeTokens(jsontext.EndObject)
}

func (w *writer) writeText(key, text string) {
	if text != "" {
		w.writeTokens(jsontext.String(key), jsontext.String(text))
	}
}

func (w *writer) writeFlag(key string, isSet bool) {
	if isSet {
		w.writeTokens(jsontext.String(key), jsontext.True)
	}
}

// writeGroup writes the member key, an object with a member for each item that passes include, unless none does.
func writeGroup[T any](w *writer, key string, items []T, include func(T) bool, writeItem func(T)) {
	isOpen := false
	for _, item := range items {
		if !include(item) {
			continue
		}
		if !isOpen {
			w.writeTokens(jsontext.String(key), jsontext.BeginObject)
			isOpen = true
		}
		writeItem(item)
	}
	if isOpen {
		w.writeTokens(jsontext.EndObject)
	}
}

func (w *writer) writeDump(job *target.Job) {
	host, namespace, name := job.Package.Address()
	w.writeObject("", func() {
		w.writeText("format_version", "1.0")
		w.writeObject("provider_schemas", func() {
			w.writeObject(host+"/"+namespace+"/"+name, func() {
				w.writeOwner("provider", job.Package.Provider())
				for _, info := range model.OwnerKinds(model.TerraformHost)[1:] {
					writeGroup(w, info.DumpKey, job.Package.OfKind(info.Kind), job.Includes, func(owner *model.Owner) { w.writeOwner(owner.Name, owner) })
				}
			})
		})
	})
}

func (w *writer) writeOwner(key string, owner *model.Owner) {
	w.owner = owner
	w.writeObject(key, func() {
		if owner.Signature != nil {
			w.writeFunction(owner)
			return
		}
		if owner.Kind != model.Action {
			w.writeTokens(jsontext.String("version"), jsontext.Int(owner.SchemaVersion))
		}
		if owner.Kind == model.Identity {
			w.writeAttributes("", owner.Body)
		} else {
			w.writeBlock("", owner.Body, owner.Summary(), owner.Deprecation)
		}
	})
}

func (w *writer) writeFunction(owner *model.Owner) {
	writeParameter := func(key string, parameter *model.Parameter) {
		w.writeObject(key, func() {
			w.writeText("name", parameter.Name)
			w.writeText("description", parameter.Description)
			w.writeFlag("is_nullable", parameter.Nullable)
			w.writeTokens(jsontext.String("type"))
			w.writeType(parameter.Type)
		})
	}
	w.writeText("description", owner.Summary())
	w.writeText("summary", owner.Signature.Summary)
	if owner.Deprecation.Message == "" {
		w.writeFlag("deprecated", owner.Deprecation.Deprecated)
	}
	w.writeText("deprecation_message", owner.Deprecation.Message)
	w.writeTokens(jsontext.String("return_type"))
	w.writeType(owner.Signature.Returns)
	if parameters := owner.Signature.Parameters; len(parameters) > 0 {
		w.writeTokens(jsontext.String("parameters"), jsontext.BeginArray)
		for i := range parameters {
			writeParameter("", &parameters[i])
		}
		w.writeTokens(jsontext.EndArray)
	}
	if owner.Signature.Variadic != nil {
		writeParameter("variadic_parameter", owner.Signature.Variadic)
	}
}

func (w *writer) writeDocs(description string, deprecation model.Deprecation) {
	w.writeText("description", description)
	if w.owner.Kind != model.Identity {
		w.writeText("description_kind", "markdown")
	}
	w.writeFlag("deprecated", deprecation.Deprecated)
	w.writeText("deprecation_message", deprecation.Message)
}

func (w *writer) writeBlock(path string, shape *model.Shape, description string, deprecation model.Deprecation) {
	w.writeObject("block", func() {
		w.writeAttributes(path, shape)
		writeGroup(w, "block_types", shape.Fields, (*model.Field).IsBlock, func(f *model.Field) {
			fieldPath := model.JoinPath(path, f.Name)
			w.writeObject(f.Name, func() {
				w.writeNesting(f)
				w.writeBlock(fieldPath, f.Shape(), w.owner.MaskDescription(fieldPath, f, w.owner.Describe(fieldPath, f)), w.owner.MaskDeprecation(fieldPath, f))
			})
		})
		w.writeDocs(description, deprecation)
	})
}

func (w *writer) writeNesting(f *model.Field) {
	mode := "single"
	if f.Syntax == model.GroupBlock {
		mode = "group"
	} else if f.Type.IsCollection() {
		mode = f.Type.Kind.String()
	}
	w.writeText("nesting_mode", mode)
	if f.MinItems > 0 {
		w.writeTokens(jsontext.String("min_items"), jsontext.Int(int64(f.MinItems)))
	}
	if f.MaxItems > 0 {
		w.writeTokens(jsontext.String("max_items"), jsontext.Int(int64(f.MaxItems)))
	}
}

func (w *writer) writeAttributes(path string, shape *model.Shape) {
	flagSuffix := ""
	if w.owner.Kind == model.Identity {
		flagSuffix = "_for_import"
	}
	writeGroup(w, "attributes", shape.Fields, func(f *model.Field) bool { return !f.IsBlock() }, func(f *model.Field) {
		fieldPath := model.JoinPath(path, f.Name)
		w.writeObject(f.Name, func() {
			if f.Syntax == model.NestedAttribute {
				w.writeObject("nested_type", func() {
					w.writeAttributes(fieldPath, f.Shape())
					w.writeNesting(f)
				})
			} else {
				w.writeTokens(jsontext.String("type"))
				w.writeType(f.Type)
			}
			w.writeDocs(w.owner.MaskDescription(fieldPath, f, w.owner.Describe(fieldPath, f)), w.owner.MaskDeprecation(fieldPath, f))
			w.writeFlag("required"+flagSuffix, f.Required)
			w.writeFlag("optional"+flagSuffix, f.Optional)
			w.writeFlag("computed", f.Computed)
			w.writeFlag("sensitive", f.Sensitive)
			w.writeFlag("write_only", f.WriteOnly)
		})
	})
}

var primitiveNames = map[model.Kind]string{model.Dynamic: "dynamic", model.String: "string", model.Number: "number", model.Integer: "number", model.Bool: "bool"}

func (w *writer) writeType(t *model.Type) {
	if name, isPrimitive := primitiveNames[t.Kind]; isPrimitive {
		w.writeTokens(jsontext.String(name))
		return
	}
	w.writeTokens(jsontext.BeginArray, jsontext.String(t.Kind.String()))
	switch t.Kind {
	case model.Tuple:
		w.writeTokens(jsontext.BeginArray)
		for _, member := range t.Members {
			w.writeType(member)
		}
		w.writeTokens(jsontext.EndArray)
	case model.Object:
		var optionalNames []jsontext.Token
		w.writeObject("", func() {
			for _, f := range t.Shape.Fields {
				w.writeTokens(jsontext.String(f.Name))
				w.writeType(f.Type)
				if f.Optional {
					optionalNames = append(optionalNames, jsontext.String(f.Name))
				}
			}
		})
		if optionalNames != nil {
			w.writeTokens(jsontext.BeginArray)
			w.writeTokens(append(optionalNames, jsontext.EndArray)...)
		}
	default:
		w.writeType(t.Elem)
	}
	w.writeTokens(jsontext.EndArray)
}
