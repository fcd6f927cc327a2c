package discovery

import (
	"bytes"
	"math"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/schemagen/schemagen/model"
)

const (
	mapKey        = "key"
	placeholderID = "probe-id"
)

var encodedNull = []byte{msgpcode.Nil}

// EncodeMsgpack writes the extension that the protocol reserves for an unknown value.
func (unknown) EncodeMsgpack(encoder *msgpack.Encoder) error {
	return encoder.Encode(msgpack.RawMessage{msgpcode.FixExt1, 0, 0})
}

// encodeValue writes a tree of maps, slices and scalars in MessagePack.
func encodeValue(value any) []byte {
	var buffer bytes.Buffer
	encoder := msgpack.NewEncoder(&buffer)
	encoder.SetSortMapKeys(true)
	encoder.UseCompactFloats(true)
	_ = encoder.Encode(value) // A buffer accepts every write, and every type here is encodable.
	return buffer.Bytes()
}

// buildObject returns the object that c describes for the container n. Every field of the shape is a key.
func (p *prober) buildObject(n *node, c config) map[string]any {
	object := buildEmptyObject(n.field.Shape())
	if p.usesFramework && n.parent != nil {
		// The framework replaces each empty list or set of blocks with null, at a cost that grows with its depth.
		for name, value := range object {
			if _, isCollection := value.([]any); isCollection {
				object[name] = nil
			}
		}
	}
	for _, child := range n.children {
		value, found := c[child]
		if !found {
			continue
		}
		if sized, isSized := value.(sizedValue); isSized {
			value = p.buildCollection(child, c, sized)
		} else if child.isContainer() {
			element := p.buildObject(child, c)
			if value = wrapInCollections(child.field.Type, element); child.field.Type.Kind == model.List && child.field.MinItems > 1 {
				value = repeatElement(element, child.field.MinItems)
			}
		} else {
			value = buildLeaf(child.field.Type, value)
		}
		object[child.field.Name] = value
	}
	return object
}

func repeatElement(element any, count int) []any {
	const maxCount = 16
	elements := make([]any, min(count, maxCount))
	for i := range elements {
		elements[i] = element
	}
	return elements
}

// buildEmptyObject returns the value of an empty block: null attributes and empty collections of blocks.
func buildEmptyObject(shape *model.Shape) map[string]any {
	object := make(map[string]any, len(shape.Fields))
	for _, f := range shape.Fields {
		switch {
		case f.Syntax == model.GroupBlock:
			object[f.Name] = buildEmptyObject(f.Shape())
		case f.Syntax == model.Block && f.Type.Kind == model.Map:
			object[f.Name] = map[string]any{}
		case f.Syntax == model.Block && f.Type.IsCollection():
			object[f.Name] = []any{}
		default:
			object[f.Name] = nil
		}
	}
	return object
}

func wrapInCollections(t *model.Type, element any) any {
	switch {
	case t.Kind == model.Map:
		return map[string]any{mapKey: wrapInCollections(t.Elem, element)}
	case t.IsCollection():
		return []any{wrapInCollections(t.Elem, element)}
	}
	return element
}

// buildLeaf converts a scalar to the type t. In an object or a tuple, the second generic sample changes every member.
func buildLeaf(t *model.Type, value any) any {
	if value == (unknown{}) {
		return value
	}
	inner, isSecond := t.Innermost(), value == genericSamples[1]
	switch _, isString := value.(string); {
	case inner.Kind == model.Dynamic:
		value = []any{[]byte(`"string"`), value}
	case inner.Kind == model.Object:
		object := map[string]any{}
		for _, f := range inner.Shape.Fields {
			object[f.Name] = buildLeaf(f.Type, value)
		}
		value = object
	case inner.Kind == model.Tuple:
		members := make([]any, len(inner.Members))
		for i, member := range inner.Members {
			members[i] = buildLeaf(member, value)
		}
		value = members
	case inner.Kind == model.Bool && isString:
		value = isSecond
	case inner.Kind == model.Number && isString:
		value = map[bool]float64{false: 1, true: 2}[isSecond]
	}
	return wrapInCollections(t, value)
}

// buildState is buildObject with the computed top-level values that an existing resource has.
func (p *prober) buildState(c config) map[string]any {
	state := p.buildObject(p.root, c)
	for _, f := range p.owner.Body.Fields {
		switch {
		case !f.Computed || state[f.Name] != nil:
		case f.Name == "id" && f.Type.Kind == model.String:
			state[f.Name] = placeholderID
		case !f.IsInput() && f.Type.Kind == model.Map:
			state[f.Name] = map[string]any{}
		}
	}
	return state
}

// decodeValue reads MessagePack into maps, slices, strings, float64, bool, nil and [unknown].
func decodeValue(decoder *msgpack.Decoder) (any, error) {
	code, err := decoder.PeekCode()
	switch {
	case err != nil:
		return nil, err
	case msgpcode.IsExt(code):
		return unknown{}, decoder.Skip()
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		return decodeMap(decoder)
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		length, err := decoder.DecodeArrayLen()
		elements := []any{}
		for i := 0; i < length && err == nil; i++ {
			var element any
			element, err = decodeValue(decoder)
			elements = append(elements, element)
		}
		return elements, err
	}
	value, err := decoder.DecodeInterfaceLoose()
	// An integer that a float64 cannot hold exactly keeps its type.
	if integer, ok := value.(int64); ok && math.Abs(float64(integer)) < maxExactInteger {
		return float64(integer), err
	}
	if integer, ok := value.(uint64); ok && integer < maxExactInteger {
		return float64(integer), err
	}
	return value, err
}

func decodeMap(decoder *msgpack.Decoder) (map[string]any, error) {
	length, err := decoder.DecodeMapLen()
	object := map[string]any{}
	for i := 0; i < length && err == nil; i++ {
		var key string
		if key, err = decoder.DecodeString(); err == nil {
			object[key], err = decodeValue(decoder)
		}
	}
	return object, err
}

// lookUpValue returns the value of n in an owner's object. It fails unless each container above n has exactly the configured elements.
func lookUpValue(object any, n *node) (value any, found bool) {
	if n.parent == nil {
		return object, true
	}
	value, _ = lookUpValue(object, n.parent)
	if elements, isList := value.([]any); isList && len(elements) > 0 && len(elements) <= max(1, n.parent.field.MinItems) {
		value = elements[0]
	}
	members, _ := value.(map[string]any)
	if n.parent.field.Type.Kind == model.Map {
		members, _ = members[mapKey].(map[string]any)
	}
	value, found = members[n.field.Name]
	return value, found
}
