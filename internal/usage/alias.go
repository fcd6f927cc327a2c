package usage

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/xmaps"
	"github.com/schemagen/schemagen/model"
)

// alias indicates that an expression's value is, or holds, an instance or a part of one.
type alias struct {
	instance *Instance
	// path is the field, and valueType the type of the part of it that the expression holds.
	path      string
	valueType *model.Type
	// wrapperCount counts the collections around the value, such as that of count or of a splat.
	wrapperCount int
	// setWrappers has bit n set when collection n, counted from the outermost, is a set.
	setWrappers uint64
	// name is the read that named the field, while the value stays in the same expression.
	name *Read
	// isElement indicates that the value is an element of the field, whose own type therefore no longer matters.
	isElement   bool
	isAmbiguous bool
	isStatic    bool
}

func newAlias(instance *Instance, wrapperCount int) alias {
	return alias{instance: instance, valueType: &model.Type{Kind: model.Object, Shape: instance.Owner.Body}, wrapperCount: wrapperCount}
}

func (a alias) addRead(path string, read Read) *Read {
	read.Name, read.IsAmbiguous, read.IsStatic = a.name, a.isAmbiguous, a.isStatic
	a.instance.Reads[path] = append(a.instance.Reads[path], &read)
	return &read
}

// recordUse records an operation on the value of the field itself.
func (a alias) recordUse(read Read) {
	if a.path != "" && !a.isElement {
		if a.wrapperCount > 0 {
			a.isAmbiguous, read.Kind = true, ValueRead
		}
		a.addRead(a.path, read)
	}
}

// recordNullTest records a comparison of the value of the field itself with null.
func (a alias) recordNullTest(comparison *hclsyntax.BinaryOpExpr) {
	if a.path == "" || a.isElement || a.wrapperCount > 0 {
		return
	}
	xmaps.Set(&a.instance.NullTests, a.path, append(a.instance.NullTests[a.path], NullTest{comparison, a.name, a.isAmbiguous}))
}

// recordEscape records that the value goes where it cannot be followed.
func (a alias) recordEscape(read Read) {
	a.recordUse(read)
	if a.valueType.Innermost().Shape != nil {
		a.addRead(a.path, Read{Kind: ContentRead, Range: read.Range})
	}
}

// selectElement applies an index, a splat or an iteration. It reports false when the result is no alias.
func (a alias) selectElement(read Read) (alias, bool) {
	if a.wrapperCount > 0 {
		a.wrapperCount--
		a.setWrappers >>= 1
		return a, true
	}
	a.recordUse(read)
	a.isElement = true
	switch {
	case a.valueType.IsCollection():
		a.valueType = a.valueType.Elem
	// A splat and "[0]" treat an object as a list of one, and the key of an undeclared instance may be any.
	case read.Kind == SplatRead, read.Kind == IndexRead && (read.Key != "" || a.path == "" && a.instance.Block == nil):
	default:
		a.recordEscape(read)
		return a, false
	}
	return a, true
}

// selectField records a step that names a field inside the value.
func (a alias) selectField(name string, step, operand hcl.Range) (alias, bool) {
	shape := a.valueType.Innermost().Shape
	if shape == nil || shape.Field(name) == nil {
		return a, false
	}
	a.path, a.valueType, a.isElement = model.JoinPath(a.path, name), shape.Field(name).Type, false
	a.name = a.addRead(a.path, Read{Kind: NameRead, Range: step, Operand: operand})
	return a, true
}

// selectKey applies an attribute name or a string key.
func (a alias) selectKey(key string, step, operand hcl.Range) (alias, bool) {
	if a.wrapperCount > 0 || a.valueType.Kind == model.Map {
		return a.selectElement(Read{Kind: AttributeRead, Range: step, Operand: operand})
	}
	a.recordUse(Read{Kind: AttributeRead, Range: step, Operand: operand})
	if field, found := a.selectField(key, step, operand); found {
		return field, true
	}
	// The instance may have for_each.
	return a, a.path == "" && a.instance.Block == nil && step.End.Byte-step.Start.Byte > len(key)+len(`.`)
}

// applyStep applies a step to each alias, and returns the results.
func applyStep(aliases []alias, step func(alias) (alias, bool)) (results []alias) {
	for _, each := range aliases {
		if result, found := step(each); found {
			results = append(results, result)
		}
	}
	return results
}

// applyTraversal applies literal steps. operand is the expression before them, or zero inside a splat.
func applyTraversal(aliases []alias, traversal hcl.Traversal, operand hcl.Range) []alias {
	for _, step := range traversal {
		aliases = applyStep(aliases, func(a alias) (alias, bool) {
			if index, isIndex := step.(hcl.TraverseIndex); isIndex && index.Key.Type() == cty.Number && index.Key.IsKnown() {
				return a.selectElement(Read{Kind: IndexRead, Range: step.SourceRange(), Operand: operand, Key: index.Key.AsBigFloat().String()})
			}
			return a.selectKey(tfconfig.GetStepName(step), step.SourceRange(), operand)
		})
		if operand.Filename != "" {
			operand.End = step.SourceRange().End
		}
	}
	return aliases
}

// detachAliases returns aliases for a use in another expression.
func detachAliases(aliases []alias) []alias {
	return applyStep(aliases, func(a alias) (alias, bool) {
		a.name = nil
		return a, true
	})
}

// wrapAliases returns the aliases of a collection of the values.
func wrapAliases(aliases []alias) []alias {
	return applyStep(aliases, func(a alias) (alias, bool) {
		return a.wrapAlias(false), true
	})
}

func (a alias) wrapAlias(isSet bool) alias {
	a.wrapperCount++
	a.setWrappers <<= 1
	if isSet {
		a.setWrappers |= 1
	}
	return a
}

// isSet reports whether the value is a set, whose keys are its elements.
func (a alias) isSet() bool {
	return a.setWrappers&1 != 0 || a.wrapperCount == 0 && a.valueType.Kind == model.Set
}

// binding is a name in scope, and through outer all the others. Nil is the empty scope.
type binding struct {
	name    string
	aliases []alias
	// isIterator marks a name whose aliases are in its "value" attribute. keys are then those in its "key" attribute.
	isIterator bool
	keys       []alias
	parent     *binding
}

func (b *binding) bindName(name string, aliases []alias) *binding {
	return &binding{name: name, aliases: detachAliases(aliases), parent: b}
}

func (b *binding) bindIterator(name string, keys, aliases []alias) *binding {
	return &binding{name: name, aliases: detachAliases(aliases), isIterator: true, keys: detachAliases(keys), parent: b}
}

func (b *binding) findBinding(name string) *binding {
	for b != nil && b.name != name {
		b = b.parent
	}
	return b
}
