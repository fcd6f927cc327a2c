package sensitivity

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// maxValueSize limits the nodes of a [Value]. A larger one keeps its marks and loses their positions.
const maxValueSize = 1024

// marks maps the index of each source that may mark a value to whether it certainly does. It is immutable.
type marks map[int]bool

func mergeMarks(sets ...marks) marks {
	sets = slices.DeleteFunc(sets, func(set marks) bool { return len(set) == 0 })
	if len(sets) == 1 {
		return sets[0]
	}
	var merged marks
	for _, set := range sets {
		if merged == nil {
			merged = marks{}
		}
		for source, isCertain := range set {
			merged[source] = merged[source] || isCertain
		}
	}
	return merged
}

func (m marks) makeUncertain() marks {
	weakened := maps.Clone(m)
	for source := range weakened {
		weakened[source] = false
	}
	return weakened
}

// Value describes which parts of a Terraform value are marked sensitive. Nil has no mark. It is immutable.
type Value struct {
	// ownMarks marks the value itself, and allMarks is the union with the marks of everything inside it.
	ownMarks, allMarks marks
	// members holds the attributes by name, or the elements by index. An unmarked one is nil.
	members map[string]*Value
	// element describes the elements whose keys are not known. With isMixed it may describe only some of them.
	element             *Value
	isMixed, isSequence bool
	size                int
}

// normalizeValue fills in the derived fields.
func normalizeValue(v Value) *Value {
	sets := []marks{v.ownMarks}
	v.size = 1
	for _, child := range v.listChildren() {
		sets, v.size = append(sets, child.allMarks), v.size+child.size
	}
	if v.allMarks = mergeMarks(sets...); len(v.allMarks) == 0 {
		return nil
	} else if v.size > maxValueSize {
		return &Value{ownMarks: v.ownMarks, allMarks: v.allMarks, element: newMarkedValue(v.allMarks), isMixed: true, size: 2}
	}
	return &v
}

func newMarkedValue(own marks) *Value { return normalizeValue(Value{ownMarks: own}) }

// NewSource returns a value that the source with that index marks.
func NewSource(index int) *Value { return newMarkedValue(marks{index: true}) }

// NewObject returns an object with one marked attribute.
func NewObject(name string, member *Value) *Value {
	return normalizeValue(Value{members: map[string]*Value{name: member}})
}

// NewCollection returns a list or a map whose elements are all alike.
func NewCollection(element *Value, isSequence bool) *Value {
	return normalizeValue(Value{element: element, isSequence: isSequence})
}

// NewOptionalCollection returns a list or a map that may have no element.
func NewOptionalCollection(element *Value, isSequence bool) *Value {
	return NewCollection(element.makeUncertain(), isSequence)
}

// listChildren returns the marked members and the element, in no order.
func (v *Value) listChildren() []*Value {
	return slices.DeleteFunc(append(slices.Collect(maps.Values(v.members)), v.element), func(child *Value) bool { return child == nil })
}

func (v *Value) getOwnMarks() marks {
	if v == nil {
		return nil
	}
	return v.ownMarks
}

func (v *Value) getAllMarks() marks {
	if v == nil {
		return nil
	}
	return v.allMarks
}

// CollapseMarks moves every mark to the value itself, as a set and most functions do.
func (v *Value) CollapseMarks() *Value { return newMarkedValue(v.getAllMarks()) }

func (v *Value) addMarks(own marks) *Value { return Join(v, newMarkedValue(own)) }

func (v *Value) removeOwnMarks() *Value {
	if v == nil {
		return nil
	}
	unmarked := *v
	unmarked.ownMarks = nil
	return normalizeValue(unmarked)
}

// mapChildren returns a copy with each marked member and the element replaced.
func (v *Value) mapChildren(replace func(*Value) *Value) *Value {
	if v == nil {
		return nil
	}
	mapped := *v
	mapped.element, mapped.members = replace(v.element), maps.Clone(v.members)
	for name, member := range v.members {
		mapped.members[name] = replace(member)
	}
	return normalizeValue(mapped)
}

// makeUncertain makes every mark uncertain.
func (v *Value) makeUncertain() *Value {
	return v.removeOwnMarks().mapChildren((*Value).makeUncertain).addMarks(v.getOwnMarks().makeUncertain())
}

// Join returns a value with the marks of all the others.
func Join(values ...*Value) *Value {
	values = slices.DeleteFunc(slices.Clone(values), func(v *Value) bool { return v == nil })
	if len(values) == 0 {
		return nil
	} else if len(values) == 1 {
		return values[0]
	}
	joined, byName := Value{members: map[string]*Value{}}, map[string][]*Value{}
	var own []marks
	var elements []*Value
	for _, v := range values {
		own, elements = append(own, v.ownMarks), append(elements, v.element)
		joined.isMixed, joined.isSequence = joined.isMixed || v.isMixed, joined.isSequence || v.isSequence
		for name, member := range v.members {
			byName[name] = append(byName[name], member)
		}
	}
	for name, members := range byName {
		joined.members[name] = Join(members...)
	}
	joined.ownMarks, joined.element = mergeMarks(own...), Join(elements...)
	return normalizeValue(joined)
}

// selectMember returns the attribute or element with a known key.
func (v *Value) selectMember(key string) *Value {
	if v == nil {
		return nil
	} else if v.isMixed {
		return Join(v.members[key], v.element.makeUncertain()).addMarks(v.ownMarks)
	}
	return Join(v.members[key], v.element).addMarks(v.ownMarks)
}

// selectAnyMember returns one element whose key is not known.
func (v *Value) selectAnyMember() *Value {
	if v.hasDistinctElements() {
		return v.joinElements().makeUncertain().addMarks(v.ownMarks)
	}
	return v.joinElements().addMarks(v.getOwnMarks())
}

// joinElements returns the marks that an iteration over the value visits.
func (v *Value) joinElements() *Value {
	if v == nil {
		return nil
	}
	return Join(v.listChildren()...)
}

func (v *Value) hasDistinctElements() bool { return v != nil && (v.isMixed || len(v.members) > 1) }

// convertToType applies a type constraint, which drops the attributes that it lacks.
func (v *Value) convertToType(target cty.Type) *Value {
	switch {
	case v == nil:
	case target.IsObjectType():
		members := map[string]*Value{}
		for name, memberType := range target.AttributeTypes() {
			members[name] = v.removeOwnMarks().selectMember(name).convertToType(memberType)
		}
		return normalizeValue(Value{ownMarks: v.ownMarks, members: members})
	case target.IsCollectionType():
		if v = v.mapChildren(func(element *Value) *Value { return element.convertToType(target.ElementType()) }); target.IsSetType() {
			return v.CollapseMarks()
		}
	}
	return v
}
