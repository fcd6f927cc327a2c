package discovery

import "github.com/schemagen/schemagen/model"

// buildSettings returns the provider's configuration: the given arguments, and a placeholder for each other required one.
func buildSettings(shape *model.Shape, given map[string]any) map[string]any {
	object := buildEmptyObject(shape)
	for _, f := range shape.Fields {
		value, found := given[f.Name]
		switch {
		case found:
			object[f.Name] = convertSetting(f.Type, value)
		case f.Required && f.Syntax != model.Attribute:
			object[f.Name] = wrapInCollections(f.Type, buildSettings(f.Shape(), nil))
		case f.Required:
			object[f.Name] = buildLeaf(f.Type, (&node{field: f}).getSample(0))
		}
	}
	return object
}

// convertSetting completes the objects inside value, whose type has been checked.
func convertSetting(t *model.Type, value any) any {
	switch value := value.(type) {
	case []any:
		elements := make([]any, len(value))
		for i, element := range value {
			if t.IsCollection() {
				element = convertSetting(t.Elem, element)
			}
			elements[i] = element
		}
		return elements
	case map[string]any:
		if t.Kind == model.Object {
			return buildSettings(t.Shape, value)
		}
		members := map[string]any{}
		for key, member := range value {
			if t.IsCollection() {
				member = convertSetting(t.Elem, member)
			}
			members[key] = member
		}
		return members
	}
	return value
}
