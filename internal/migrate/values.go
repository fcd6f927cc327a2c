package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// formatValue returns a constant of the model as an expression.
func formatValue(value model.Value) (string, error) {
	var decoded ctyjson.SimpleJSONValue
	if err := decoded.UnmarshalJSON([]byte(value)); err != nil {
		return "", errors.New("the migration's value is not known")
	}
	return string(hclwrite.TokensForValue(decoded.Value).Bytes()), nil
}

func formatString(text string) string {
	return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())
}

// renderTerm renders an expression so that it can be an operand.
func renderTerm(e *editor, expression hclsyntax.Expression) string {
	text := e.renderEdits(expression.Range())
	if text != e.getText(expression.Range()) {
		expression = parseExpression(text)
	}
	switch expression.(type) {
	case *hclsyntax.ConditionalExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr, *hclsyntax.SplatExpr:
		return "(" + text + ")"
	}
	if strings.HasPrefix(text, "<<") {
		return "(" + text + "\n)"
	}
	return text
}

// transformValue replaces an expression with a format of it, in which each "%[1]s" is the operand. A null stays null.
func (m *migrator) transformValue(value hclsyntax.Expression, format string) error {
	if m.Module.MayReceiveNull(value) {
		format = "%[1]s == null ? null : " + format
	}
	return m.replaceRange(value.Range(), func(e *editor) string { return fmt.Sprintf(format, renderTerm(e, value)) })
}

// convertValue gives the value of an argument the meaning and the type that its new field needs.
func (m *migrator) convertValue(g *group, setting *usage.Setting) error {
	value, oldType, newType := setting.Value, g.oldField.Type, g.newField.Type
	switch {
	case g.migration != nil && g.migration.Inverted:
		return m.convertBranches(value, m.invertValue)
	case g.migration != nil && g.migration.Values != nil:
		return m.convertBranches(value, func(branch hclsyntax.Expression) error { return m.mapValue(g, branch) })
	}
	accepts, isCertain := m.AcceptsSetting(m.Instance, setting, g.oldField, m.newOwner, g.newField)
	isSameElement := func(sequence, element *model.Type) bool {
		return usage.IsSequence(sequence) && !element.IsCollection() && sequence.Elem.Kind == element.Kind
	}
	switch {
	case accepts:
		return m.checkAllowedValues(g, value)
	case isSameElement(newType, oldType) && oldType.Kind == model.String && (isCertain || g.migration != nil) &&
		commaSeparated().MatchString(m.Owner.Resolve(g.getOldPath(), g.oldField).Description):
		return m.convertBranches(value, m.splitValue)
	// Under its old name, a value certainly has its old type. Otherwise it may have been migrated by hand.
	case !isCertain && g.migration == nil:
		return errors.New("the type of its value is not known")
	// A string that becomes a list under the same name has often held several elements.
	case isSameElement(newType, oldType) && oldType.Kind == model.String && m.mayHoldSeveralElements(value, g.migration == nil):
		return errors.New("its string may hold several elements")
	case isSameElement(newType, oldType):
		return m.convertBranches(value, func(branch hclsyntax.Expression) error { return m.transformValue(branch, "[%[1]s]") })
	case isSameElement(oldType, newType):
		return m.convertBranches(value, func(branch hclsyntax.Expression) error { return m.unwrapValue(g, branch) })
	}
	return fmt.Errorf("its value does not fit the type %s", newType)
}

// commaSeparated matches the description of a string that holds a list.
var commaSeparated = lazy.Regexp(`(?i)comma[- ](?:separated|delimited)|(?:separated|delimited) (?:by|with) (?:a )?comma`)

// splitValue turns a comma-separated string into a list.
func (m *migrator) splitValue(value hclsyntax.Expression) error {
	if text := tfconfig.GetString(value); !strings.ContainsAny(text, " \t\n") && !slices.Contains(strings.Split(text, ","), "") {
		return m.transformValue(value, `split(",", %[1]s)`)
	}
	return m.transformValue(value, `[for item in split(",", %[1]s) : trimspace(item) if trimspace(item) != ""]`)
}

// checkAllowedValues rejects a literal that a field under another name or type does not allow, since no later report could find it.
func (m *migrator) checkAllowedValues(g *group, value hclsyntax.Expression) error {
	path := model.JoinPath(g.newPath, g.newField.Name)
	if g.migration != nil {
		path = g.migration.ResolveTarget(g.newPath)
	}
	isRenamed := path != g.getOldPath() || m.newOwner.Name != m.Owner.Name
	if isRenamed && m.ViolatesValidator(value, g.newField, m.newOwner.Resolve(path, g.newField)) {
		return fmt.Errorf("%s does not allow its value", path)
	}
	return nil
}

func (m *migrator) mayHoldSeveralElements(value hclsyntax.Expression, keepsName bool) bool {
	values, separators := m.Module.Evaluate(value), ",;"
	if keepsName {
		separators += " "
	}
	return values.HasUnknown && keepsName || slices.ContainsFunc(values.Literals, func(literal cty.Value) bool {
		return literal.Type() == cty.String && (literal.AsString() == "" || strings.ContainsAny(literal.AsString(), separators))
	})
}

// convertBranches converts each result of a conditional, or else the whole value, unless it is null.
func (m *migrator) convertBranches(value hclsyntax.Expression, convertBranch func(hclsyntax.Expression) error) error {
	if conditional, isConditional := value.(*hclsyntax.ConditionalExpr); isConditional {
		return errors.Join(m.convertBranches(conditional.TrueResult, convertBranch), m.convertBranches(conditional.FalseResult, convertBranch))
	} else if tfconfig.IsNull(value) {
		return nil
	}
	return convertBranch(value)
}

// unwrapValue turns a list of at most one element into that element.
func (m *migrator) unwrapValue(g *group, value hclsyntax.Expression) error {
	tuple, isTuple := value.(*hclsyntax.TupleConsExpr)
	e, err := m.getEditor(value.Range())
	switch {
	case err != nil:
		return err
	case isTuple && len(tuple.Exprs) == 1 && e.collectComments(value.Range(), tuple.Exprs[0].Range()) == "":
		return m.replaceRange(value.Range(), func(*editor) string { return e.renderEdits(tuple.Exprs[0].Range()) })
	case isTuple && len(tuple.Exprs) > 1, !isTuple && g.oldField.MaxItems != 1:
		return errors.New("it may have several elements, and the new release takes one")
	}
	return m.transformValue(value, "one(%[1]s)")
}

func (m *migrator) invertValue(value hclsyntax.Expression) error {
	if literal, isLiteral := tfconfig.GetLiteral(value); isLiteral {
		flag, err := convert.Convert(literal, cty.Bool)
		if err != nil {
			return errors.New("its value is not a boolean")
		}
		return m.replaceText(value.Range(), fmt.Sprint(flag.False()))
	} else if negation, isUnary := value.(*hclsyntax.UnaryOpExpr); isUnary && negation.Op == hclsyntax.OpLogicalNot {
		return m.replaceText(negation.SymbolRange, "")
	}
	return m.transformValue(value, "!%[1]s")
}

// mapValue applies the value mappings of a migration. A value without one carries over if the type does.
func (m *migrator) mapValue(g *group, value hclsyntax.Expression) error {
	if tuple, isTuple := value.(*hclsyntax.TupleConsExpr); isTuple {
		errs := xslices.Map(tuple.Exprs, func(element hclsyntax.Expression) error { return m.mapValue(g, element) })
		return errors.Join(errs...)
	}
	keepsType, mappings := g.oldField.Type.String() == g.newField.Type.String(), g.migration.Values
	findMapped := func(literal cty.Value) (text string, found bool) {
		index := slices.IndexFunc(mappings, func(mapping model.ValueMapping) bool { return usage.IsSameValue(mapping.Old, literal) })
		if index < 0 {
			return "", false
		}
		text, err := formatValue(mappings[index].New)
		return text, err == nil
	}
	if literal, isLiteral := tfconfig.GetLiteral(value); isLiteral {
		if text, found := findMapped(literal); found {
			return m.replaceText(value.Range(), text)
		} else if !keepsType {
			return errors.New("its value has no stated equivalent")
		}
		return nil
	}
	escape := strings.NewReplacer("%", "%%").Replace
	ifTrue, hasTrue := findMapped(cty.True)
	ifFalse, hasFalse := findMapped(cty.False)
	if g.oldField.Type.Kind == model.Bool && hasTrue && hasFalse {
		return m.transformValue(value, "(%[1]s ? "+escape(ifTrue)+" : "+escape(ifFalse)+")")
	}
	var items []string
	for _, mapping := range mappings {
		key, keyErr := formatValue(mapping.Old)
		mapped, err := formatValue(mapping.New)
		if err := errors.Join(keyErr, err); err != nil {
			return err
		}
		items = append(items, escape(key+" = "+mapped))
	}
	table, allowed := "{ "+strings.Join(items, ", ")+" }", m.Owner.Resolve(g.getOldPath(), g.oldField).OneOf
	switch {
	case g.oldField.Type.Kind != model.String:
	case keepsType:
		return m.transformValue(value, "lookup("+table+", %[1]s, %[1]s)")
	case len(allowed) > 0 && !slices.ContainsFunc(allowed, func(old model.Value) bool {
		return !slices.ContainsFunc(mappings, func(mapping model.ValueMapping) bool { return mapping.Old == old })
	}):
		return m.transformValue(value, table+"[%[1]s]")
	}
	return errors.New("its value is computed, and not every value has a stated equivalent")
}
