package usage

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// constraintRules holds the facts that each rule about a validator compares.
var constraintRules = map[string]model.FactSet{
	"allowed-value-removed": model.OneOfFact, "pattern-changed": model.PatternFact,
	"min-changed": model.MinFact, "max-changed": model.MaxFact,
	"min-length-changed": model.MinLengthFact, "max-length-changed": model.MaxLengthFact,
	"conflicts-changed": model.ConflictsWithFact, "required-with-changed": model.RequiredWithFact,
	"exactly-one-of-changed": model.ExactlyOneOfFact, "at-least-one-of-changed": model.AtLeastOneOfFact,
}

const (
	valueFacts = model.OneOfFact | model.MinFact | model.MaxFact | model.MinLengthFact | model.MaxLengthFact | model.PatternFact
	groupFacts = model.ExactlyOneOfFact | model.AtLeastOneOfFact
)

// resolveFacts returns the facts at a path of an owner. field is nil for the owner itself.
func resolveFacts(owner *model.Owner, path string, field *model.Field) model.Resolved {
	if field == nil {
		return owner.ResolveSelf()
	}
	return owner.Resolve(path, field)
}

// matchConstraint evaluates the configuration against some of the new release's facts.
func (m *matcher) matchConstraint(selected model.FactSet) {
	resolved := resolveFacts(m.newOwner, m.newPath, m.newField)
	if m.path != "" {
		m.matchOpaqueObjects()
	}
	m.instance.checkFacts(m.path, m.newField, &resolved.Facts, selected, m.addLocation)
}

// checkFacts reports the impact of the selected facts of the field at path on each piece of code that they constrain.
func (i *Instance) checkFacts(path string, field *model.Field, facts *model.Facts, selected model.FactSet, report func(hcl.Range, impact)) {
	constraints := facts.GetConstraints()
	for _, object := range i.Objects[path] {
		if !object.IsOverridden && selected.Has(groupFacts) {
			report(object.Range, i.evaluateGroups(object, constraints, selected))
		}
	}
	if field == nil {
		return
	}
	parent, name := SplitPath(path)
	for _, object := range i.Objects[parent] {
		if object.IsOverridden {
			continue
		}
		for _, setting := range object.FindSettings(name) {
			if setting.Value != nil && selected.Has(valueFacts) {
				report(setting.NameRange, evaluateLiterals(i.Module, setting.Value, field.Type.Innermost(), facts, selected))
			}
			if selected.Has(model.ConflictsWithFact | model.RequiredWithFact) {
				report(setting.NameRange, min(impact(i.GetPresence(object, name)), i.evaluateRelations(object, constraints, selected)))
			}
		}
	}
}

// AllowsField reports whether an object can certainly set a field that has these constraints.
func (i *Instance) AllowsField(object *Object, constraints *model.Constraints) bool {
	return i.evaluateRelations(object, constraints, model.ConstraintFacts) == unaffected
}

// ViolatesValidator reports whether a value certainly violates a validator of field that was declared or probed.
func (i *Instance) ViolatesValidator(value hclsyntax.Expression, field *model.Field, facts model.Resolved) bool {
	return evaluateLiterals(i.Module, value, field.Type.Innermost(), &facts.Facts, valueFacts&^facts.FromDocs) == affected
}

// evaluateRelations returns the impact of conflicts_with and required_with on a field of object that is present.
func (i *Instance) evaluateRelations(object *Object, constraints *model.Constraints, selected model.FactSet) (result impact) {
	for _, other := range constraints.ConflictsWith {
		if selected.Has(model.ConflictsWithFact) {
			result = max(result, impact(i.getPresenceAt(object, other)))
		}
	}
	for _, other := range constraints.RequiredWith {
		if selected.Has(model.RequiredWithFact) {
			result = max(result, impact(Present-i.getPresenceAt(object, other)))
		}
	}
	return result
}

func (i *Instance) evaluateGroups(object *Object, constraints *model.Constraints, selected model.FactSet) (result impact) {
	for fact, groups := range map[model.FactSet][][]string{model.ExactlyOneOfFact: constraints.ExactlyOneOf, model.AtLeastOneOfFact: constraints.AtLeastOneOf} {
		for _, group := range groups {
			counts, isExclusive := map[Presence]int{}, fact == model.ExactlyOneOfFact
			for _, member := range group {
				counts[i.getPresenceAt(object, member)]++
			}
			switch {
			case !selected.Has(fact):
			case counts[Absent] == len(group), isExclusive && counts[Present] > 1:
				result = affected
			case counts[Present] == 0, isExclusive && counts[MaybePresent] > 0:
				result = max(result, maybeAffected)
			}
		}
	}
	return result
}

// getPresenceAt follows a dotted path from an object. Each leading "../" goes up one level.
func (i *Instance) getPresenceAt(object *Object, path string) Presence {
	if rest, isInParent := strings.CutPrefix(path, "../"); isInParent {
		if object.Parent == nil {
			return MaybePresent
		}
		return i.getPresenceAt(object.Parent.Object, rest)
	}
	name, rest, isNested := strings.Cut(path, ".")
	presence := i.GetPresence(object, name)
	if !isNested || object.IsOpaque {
		return presence
	}
	nested := Absent
	for _, setting := range object.FindSettings(name) {
		for _, child := range setting.Objects {
			nested = max(nested, i.getPresenceAt(child, rest))
		}
	}
	return min(presence, nested)
}

// evaluateLiterals checks a scalar, or each element of a collection, against the selected facts.
func evaluateLiterals(module *tfconfig.Module, value hclsyntax.Expression, scalarType *model.Type, facts *model.Facts, selected model.FactSet) (result impact) {
	switch node := tfconfig.UnwrapExpression(value).(type) {
	case *hclsyntax.TupleConsExpr:
		for _, element := range node.Exprs {
			result = max(result, evaluateLiterals(module, element, scalarType, facts, selected))
		}
		return result
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			result = max(result, evaluateLiterals(module, item.ValueExpr, scalarType, facts, selected))
		}
		return result
	}
	values := module.Evaluate(value)
	if values.HasUnknown || !isScalar(scalarType) {
		result = maybeAffected
	}
	for _, literal := range values.Literals {
		if isScalar(scalarType) && !isAllowed(literal, scalarTypes[scalarType.Kind], facts, selected) {
			return affected
		}
	}
	return result
}

// DecodeValue returns a scalar constant of the model, or [cty.NilVal] for any other.
func DecodeValue(value model.Value) cty.Value {
	var decoded ctyjson.SimpleJSONValue
	if err := decoded.UnmarshalJSON([]byte(value)); err != nil || decoded.IsNull() || !decoded.Type().IsPrimitiveType() {
		return cty.NilVal
	}
	return decoded.Value
}

// IsSameValue reports whether a constant of the model equals a literal, once converted to the literal's type.
func IsSameValue(value model.Value, literal cty.Value) bool {
	decoded := DecodeValue(value)
	if decoded == cty.NilVal {
		return false
	}
	converted, err := convert.Convert(decoded, literal.Type())
	return err == nil && converted.Equals(literal).True()
}

func isAllowed(literal cty.Value, fieldType cty.Type, facts *model.Facts, selected model.FactSet) bool {
	literal, err := convert.Convert(literal, fieldType)
	if err != nil {
		return true // That is a matter of the field's type.
	}
	selected &= facts.Stated()
	if selected.Has(model.OneOfFact) && !slices.ContainsFunc(facts.OneOf, func(value model.Value) bool { return IsSameValue(value, literal) }) {
		return false
	}
	constraints := facts.GetConstraints()
	if fieldType == cty.Number {
		compare := func(bound model.Value) int {
			if decoded := DecodeValue(bound); decoded != cty.NilVal && decoded.Type() == cty.Number {
				return literal.AsBigFloat().Cmp(decoded.AsBigFloat())
			}
			return 0
		}
		return (!selected.Has(model.MinFact) || compare(constraints.Min) >= 0) && (!selected.Has(model.MaxFact) || compare(constraints.Max) <= 0)
	} else if fieldType != cty.String {
		return true
	}
	// Validators count bytes or characters, so a length is rejected only if both counts are.
	content := literal.AsString()
	if selected.Has(model.MinLengthFact) && len(content) < constraints.MinLength ||
		selected.Has(model.MaxLengthFact) && utf8.RuneCountInString(content) > constraints.MaxLength {
		return false
	}
	if selected.Has(model.PatternFact) {
		matches, err := regexp.MatchString(constraints.Pattern, content)
		return matches || err != nil
	}
	return true
}
