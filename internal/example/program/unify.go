package program

import (
	"maps"
	"slices"

	"github.com/schemagen/schemagen/model"
)

// unifyTypes returns the type to which Terraform converts values that must share one, as the branches of a conditional
// or the items of tolist must. It returns nil when that type depends on run-time values or does not exist.
func unifyTypes(values []*Expr) *Type {
	values = slices.DeleteFunc(slices.Clone(values), isNull)
	all := func(test func(*Type) bool) bool {
		return !slices.ContainsFunc(values, func(e *Expr) bool { return !test(e.Type) })
	}
	switch {
	case len(values) == 0:
		return anyType
	case all((*Type).IsSequence):
		return unifySequences(values)
	case all(func(t *Type) bool { return t.Kind == model.Map || t.IsRecord() }):
		return unifyMaps(values)
	case findCommonType(values) != anyType:
		return findCommonType(values)
	case all(func(t *Type) bool { return t.IsPrimitive() || t == anyType }) && !all(func(t *Type) bool { return !t.IsString() }):
		return stringType
	}
	return nil
}

func isNull(e *Expr) bool { return e.Op == Null }

func unifySequences(values []*Expr) *Type {
	kinds := map[model.Kind]bool{}
	for _, value := range values {
		if len(listItems(value)) > 0 {
			kinds[value.Type.Kind] = true
		}
	}
	elem := unifyTypes(listItems(values...))
	switch {
	case elem == nil || len(kinds) > 1:
		return nil
	case kinds[model.Set]:
		return &Type{Kind: model.Set, Elem: elem}
	}
	return listOf(elem)
}

// unifyMaps unifies objects with the same keys member by member, and any others as a map.
func unifyMaps(values []*Expr) *Type {
	if elem := findCommonType(listItems(values...)); elem.IsPrimitive() {
		return mapOf(elem)
	}
	first, record := findMembers(values[0]), &Type{Kind: model.Object, Members: map[string]*Type{}}
	columns := map[string][]*Expr{}
	hasSameKeys := len(first) > 0
	for _, value := range values {
		members := findMembers(value)
		hasSameKeys = hasSameKeys && maps.EqualFunc(first, members, func(_, _ *Expr) bool { return true })
		for name, member := range members {
			columns[name] = append(columns[name], member)
		}
	}
	if !hasSameKeys {
		if elem := unifyTypes(listItems(values...)); elem != nil {
			return mapOf(elem)
		}
		return nil
	}
	for name, column := range columns {
		if record.Members[name] = unifyTypes(column); record.Members[name] == nil {
			return nil
		}
	}
	return record
}

// findMembers returns the members of an object whose keys are known, or nil.
func findMembers(e *Expr) map[string]*Expr {
	members := map[string]*Expr{}
	if e = e.Definition(); e.Op == Map && e.HasLiteralKeys() {
		for i, key := range e.Keys {
			members[key.Text] = e.Args[i]
		}
		return members
	}
	if !e.Type.IsRecord() {
		return nil
	}
	for name, typ := range e.Type.Members {
		members[name] = &Expr{Op: VarRef, Type: typ}
	}
	return members
}

// listItems returns the items of collections. A computed collection gives one placeholder for each item type.
func listItems(collections ...*Expr) (items []*Expr) {
	for _, collection := range collections {
		switch e := collection.Definition(); {
		case e.Op == List || e.Op == Map:
			items = append(items, e.Args...)
		case e.Type.IsRecord():
			for _, name := range slices.Sorted(maps.Keys(e.Type.Members)) {
				items = append(items, &Expr{Op: VarRef, Type: e.Type.Members[name]})
			}
		default:
			items = append(items, &Expr{Op: VarRef, Type: e.Type.Elem})
		}
	}
	return items
}

// isStructural reports whether Terraform types a collection as a tuple or an object, whose items it does not
// convert to one type. The second result is false when that is not known.
func isStructural(e *Expr) (structural, known bool) {
	switch e = e.Definition(); {
	case e.Op == List, e.Op == Map, e.Op == For, e.Type.IsRecord():
		return true, true
	case e.Op == Ref && e.Decl.Kind == Variable:
		return !e.Decl.HasConstraint, true
	case e.Op == Call:
		return false, slices.Contains([]string{"tomap", "tolist", "split", "sort", "compact", "range"}, e.Text)
	}
	return false, e.Op == Attr
}
