package schematest

import (
	"fmt"
	"reflect"

	"github.com/schemagen/schemagen/model"
)

// FindDifference describes the first way in which two packages differ, or returns "". It ignores
// positions, version origins and the names of shapes, which record only how a source was written.
func FindDifference(a, b *model.Package) string {
	return visitedPairs{}.compareValues(reflect.ValueOf(a), reflect.ValueOf(b))
}

// visitedPairs holds the pairs of pointers that were followed, since shapes are shared and types contain themselves.
type visitedPairs map[[2]any]bool

func (c visitedPairs) compareValues(a, b reflect.Value) string {
	switch kind := a.Kind(); {
	case a.Type() == reflect.TypeFor[model.Position](), a.Type() == reflect.TypeFor[model.VersionOrigin](),
		a.Type() == reflect.TypeFor[map[*model.Shape]string]():
	case kind == reflect.Pointer && !a.IsNil() && !b.IsNil():
		if pair := [2]any{a.Interface(), b.Interface()}; !c[pair] {
			c[pair] = true
			return c.compareValues(a.Elem(), b.Elem())
		}
	case kind == reflect.Struct:
		return c.compareStructs(a, b)
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return c.compareCollections(a, b)
	case !a.Equal(b):
		return fmt.Sprintf(": %#v became %#v", a, b)
	}
	return ""
}

func (c visitedPairs) compareStructs(a, b reflect.Value) string {
	// Fields are declared with causes before effects, such as a shape's fields before its digest.
	for i := range a.NumField() {
		if difference := c.compareValues(a.Field(i), b.Field(i)); difference != "" {
			if name := a.FieldByName("Name"); name.IsValid() {
				return fmt.Sprintf("(%s).%s%s", name, a.Type().Field(i).Name, difference)
			}
			return "." + a.Type().Field(i).Name + difference
		}
	}
	return ""
}

func (c visitedPairs) compareCollections(a, b reflect.Value) string {
	if a.Len() != b.Len() {
		return fmt.Sprintf(": %d items became %d", a.Len(), b.Len())
	}
	for key, item := range a.Seq2() {
		var other reflect.Value
		if a.Kind() != reflect.Map {
			other = b.Index(int(key.Int()))
		} else if other = b.MapIndex(key); !other.IsValid() {
			return fmt.Sprintf(": %q was lost", key)
		}
		if difference := c.compareValues(item, other); difference != "" {
			return fmt.Sprintf("[%v]%s", key, difference)
		}
	}
	return ""
}
