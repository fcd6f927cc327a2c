package usage

import (
	"slices"

	"github.com/schemagen/schemagen/model"
)

// secretSignature is the key by which Pulumi marks a value that is encrypted, or otherwise not plain JSON.
const secretSignature = "4dabf18193072939515e22adb298388d"

// unknownValue represents a value that a plan does not know yet.
type unknownValue struct{}

// recorder reads the values that a snapshot holds of one instance. A snapshot does not state
// what a program reads, so every output that has a value may be read.
type recorder struct {
	instance          *Instance
	isInput, isOutput bool
	// getKey returns the name under which the snapshot holds a field.
	getKey func(path string, field *model.Field) string
}

func getFieldName(_ string, field *model.Field) string { return field.Name }

func (r recorder) addRead(path string, kind ReadKind) {
	if r.isOutput {
		r.instance.Reads[path] = append(r.instance.Reads[path], &Read{Kind: kind, isUncertain: true})
	}
}

func (r recorder) addObject(path string, object *Object) *Object {
	if r.isInput {
		r.instance.addObject(path, object)
	}
	return object
}

func (r recorder) recordObject(values map[string]any, path string, shape *model.Shape) {
	object := r.addObject(path, &Object{})
	defaults, _ := values["__defaults"].([]any)
	for _, field := range shape.Fields {
		fieldPath := model.JoinPath(path, field.Name)
		key := r.getKey(fieldPath, field)
		value := values[key]
		if isEmpty(value) {
			// State never holds a write-only value.
			if field.WriteOnly {
				object.addSetting(&Setting{Name: field.Name, isUncertain: true})
			}
			continue
		}
		mayBeSupplied := r.isOutput && !field.Required && (field.Computed || value == false || value == 0.0 || r.instance.Owner.Resolve(fieldPath, field).Default != "")
		object.addSetting(&Setting{Name: field.Name, isUncertain: mayBeSupplied || slices.Contains(defaults, any(key))})
		r.addRead(fieldPath, NameRead)
		r.recordValue(value, fieldPath, field.Type)
	}
}

func (r recorder) recordValue(value any, path string, valueType *model.Type) {
	innermost := valueType.Innermost()
	if innermost.Shape == nil && innermost.Kind != model.Union {
		return
	}
	items, isList := value.([]any)
	members, isObject := value.(map[string]any)
	switch {
	case value == nil:
	case isList:
		for _, item := range items {
			r.recordValue(item, path, getSequenceElement(valueType))
		}
	case !isObject || innermost.Shape == nil || members[secretSignature] != nil:
		r.addObject(path, &Object{IsOpaque: true})
		r.addRead(path, ContentRead)
	case valueType.Kind == model.Map:
		for _, member := range members {
			r.recordValue(member, path, valueType.Elem)
		}
	default:
		r.recordObject(members, path, innermost.Shape)
	}
}

// isEmpty reports whether a value is how a snapshot represents a field that is not set.
func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil || value == ""
}
