package migrate

import (
	"errors"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

// convertNullTests turns each null test of an attribute that becomes blocks, which are never null, into a test of their number.
func (m *migrator) convertNullTests(path string, oldField, newField *model.Field) error {
	parent, name := usage.SplitPath(path)
	if len(m.NullTests[path]) == 0 || usage.IsEmptyWhenOmitted(oldField) || !usage.IsEmptyWhenOmitted(newField) || m.isAlwaysSet(parent, name) {
		return nil
	} else if !m.isNeverEmpty(path, oldField) {
		return errors.New("it is tested for null and may be empty, which blocks do not distinguish")
	}
	for _, test := range m.NullTests[path] {
		operand, null := test.Comparison.LHS, test.Comparison.RHS
		if tfconfig.IsNull(operand) {
			operand, null = null, operand
		}
		// The operand may be null for another reason, unless it ends in the field's name.
		format := "try(length(%s), 0)"
		if test.IsAmbiguous || test.Comparison.Op != hclsyntax.OpEqual && test.Comparison.Op != hclsyntax.OpNotEqual {
			return errAmbiguous
		} else if test.Name != nil && test.Name.Range.End == operand.Range().End {
			format = "length(%s)"
		}
		if err := errors.Join(m.wrapRange(operand.Range(), format), m.replaceText(tfconfig.UnwrapExpression(null).Range(), "0")); err != nil {
			return err
		}
	}
	return nil
}

// isNeverEmpty reports whether the old value of the field at path is null or has an element.
func (m *migrator) isNeverEmpty(path string, field *model.Field) bool {
	if field.Type.Kind == model.Object {
		return true
	}
	// The provider may supply an empty collection, as the legacy SDK does for an omitted one.
	if m.Block == nil || field.Computed || m.AcceptsBlockSyntax(m.Owner, field) {
		return false
	}
	minItems, _ := field.GetItemLimits(field.GetConstraints())
	mayBeEmpty := func(setting *usage.Setting) bool {
		return setting.IsDynamic() || setting.Value != nil && m.convertBranches(setting.Value, func(branch hclsyntax.Expression) error {
			if tuple, isTuple := tfconfig.UnwrapExpression(branch).(*hclsyntax.TupleConsExpr); isTuple && len(tuple.Exprs) > 0 {
				return nil
			}
			return errOtherValue
		}) != nil
	}
	parent, name := usage.SplitPath(path)
	return minItems > 0 || !slices.ContainsFunc(m.Objects[parent], func(object *usage.Object) bool {
		return object.IsOpaque || slices.ContainsFunc(object.FindSettings(name), mayBeEmpty)
	})
}
