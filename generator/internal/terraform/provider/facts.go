package provider

import (
	"encoding/json/v2"
	"slices"
	"strconv"
	"strings"

	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// formatDefault returns the Default of a resource's attribute, or "". For any other owner it records the default.
func (w *writer) formatDefault(path string, f *model.Field, facts *model.Facts) string {
	hasValue := facts.Default != "" && facts.Default != model.Null
	if f.Required || !hasValue && len(facts.Environment) == 0 {
		return ""
	}
	kind, isResource := frameworkKinds[f.Type.Kind], w.owner.Kind == model.Resource
	if isResource && isScalar(f.Type) && len(facts.Environment) == 0 {
		return w.useHelper(kind, "default", "Static"+kind, formatScalar(facts.Default))
	}
	var p properties
	if isResource {
		p.addProperty("Type", w.formatType(f.Type))
	}
	if hasValue {
		p.addText("JSON", encodeDefault(facts.Default, f.Type))
	}
	if len(facts.Environment) > 0 {
		p.addProperty("Environment", "[]string{"+xslices.Join(facts.Environment, ", ", gosyntax.Quote)+"}")
	}
	if isResource {
		return w.UseImport("sdk") + ".Default" + p.formatInline()
	}
	w.defaults = append(w.defaults, tableEntry{path, p})
	return ""
}

// encodeDefault returns a value in the plugin protocol's JSON, in which a dynamic value carries its type.
func encodeDefault(value model.Value, t *model.Type) string {
	if t.Kind != model.Dynamic {
		return string(value)
	}
	// A model.Value is valid JSON, and the type that it implies can be marshalled.
	implied, _ := ctyjson.ImpliedType([]byte(value))
	encodedType, _ := ctyjson.MarshalType(implied)
	return `{"type":` + string(encodedType) + `,"value":` + string(value) + "}"
}

func isScalar(t *model.Type) bool {
	return t.Kind == model.String || t.Kind == model.Bool || t.Kind == model.Number || t.Kind == model.Integer
}

func formatScalar(value model.Value) string {
	var text string
	if json.Unmarshal([]byte(value), &text) == nil {
		return gosyntax.Quote(text)
	}
	return string(value)
}

func formatLimit(limit int) string {
	if limit == 0 {
		return ""
	}
	return strconv.Itoa(limit)
}

func (w *writer) listPlanModifiers(path string, f *model.Field, facts *model.Facts, hasDefault bool) (modifiers []string) {
	if w.owner.Kind != model.Resource {
		return nil
	}
	add := func(function string) {
		modifiers = append(modifiers, w.useHelper(frameworkKinds[f.Type.Kind], "planmodifier", function))
	}
	// An update plans such an attribute as unknown, which must not count as a change.
	isUnknownOnUpdate, replaces := f.Computed && !hasDefault, facts.Replaces == model.Yes
	if isUnknownOnUpdate && (path == "id" || replaces && path == f.Name) {
		add("UseStateForUnknown")
	}
	if replaces && isUnknownOnUpdate {
		add("RequiresReplaceIfConfigured")
	} else if replaces {
		add("RequiresReplace")
	}
	return modifiers
}

func (w *writer) listValidators(s *scope, f *model.Field, facts *model.Facts) []string {
	kind, limits := frameworkKinds[f.Type.Kind], facts.GetConstraints()
	validators := w.listValueValidators(f.Type, facts)
	minCount, maxCount := f.GetItemLimits(limits)
	if f.IsBlock() && (f.MinItems > 0 || limits.MinSize == 1) {
		validators = append(validators, w.useHelper(kind, "validator", "IsRequired"))
	}
	if f.Type.IsCollection() {
		validators = w.appendRange(validators, kind, "Size", formatLimit(minCount), formatLimit(maxCount))
	}
	addPaths := func(function string, paths []string) {
		if len(paths) > 0 {
			expressions := xslices.Join(paths, ", ", func(path string) string { return w.formatPath(s, "MatchRelative().AtParent()", path) })
			validators = append(validators, w.useHelper(kind, "validator", function, expressions))
		}
	}
	addPaths("ConflictsWith", limits.ConflictsWith)
	addPaths("AlsoRequires", limits.RequiredWith)
	// The first direct member checks its group, even when it is null.
	for function, groups := range [][][]string{s.groups.ExactlyOneOf, s.groups.AtLeastOneOf} {
		for _, group := range groups {
			if index := findDirectMember(group); index >= 0 && group[index] == f.Name {
				addPaths([]string{"ExactlyOneOf", "AtLeastOneOf"}[function], slices.Delete(slices.Clone(group), index, index+1))
			}
		}
	}
	return validators
}

func findDirectMember(group []string) int {
	return slices.IndexFunc(group, func(path string) bool { return !strings.Contains(path, ".") })
}

// listValueValidators returns the validators of a scalar, or of each scalar in a collection.
func (w *writer) listValueValidators(t *model.Type, facts *model.Facts) (validators []string) {
	kind, limits := frameworkKinds[t.Kind], facts.GetConstraints()
	if t.IsCollection() {
		if inner := w.listValueValidators(t.Elem, facts); inner != nil {
			return []string{w.useHelper(kind, "validator", "Value"+frameworkKinds[t.Elem.Kind]+"sAre", inner...)}
		}
		return nil
	}
	allowed := slices.DeleteFunc(slices.Clone(facts.OneOf), func(value model.Value) bool { return value == model.Null })
	switch {
	case len(allowed) == 1 && t.Kind == model.Bool:
		validators = append(validators, w.useHelper(kind, "validator", "Equals", string(allowed[0])))
	case len(allowed) > 0 && t.Kind != model.Bool:
		validators = append(validators, w.useHelper(kind, "validator", "OneOf", xslices.Join(allowed, ", ", formatScalar)))
	}
	validators = w.appendRange(validators, kind, "", string(limits.Min), string(limits.Max))
	validators = w.appendRange(validators, kind, "UTF8Length", formatLimit(limits.MinLength), formatLimit(limits.MaxLength))
	if limits.Pattern != "" {
		compiled := w.UseImport("regexp") + ".MustCompile(" + gosyntax.FormatTag(limits.Pattern) + ")"
		validators = append(validators, w.useHelper(kind, "validator", "RegexMatches", compiled, `""`))
	}
	return validators
}

// appendRange appends the validator for a quantity's bounds, either of which may be empty.
func (w *writer) appendRange(validators []string, kind, quantity, minimum, maximum string) []string {
	switch {
	case minimum != "" && maximum != "":
		return append(validators, w.useHelper(kind, "validator", quantity+"Between", minimum, maximum))
	case minimum != "":
		return append(validators, w.useHelper(kind, "validator", quantity+"AtLeast", minimum))
	case maximum != "":
		return append(validators, w.useHelper(kind, "validator", quantity+"AtMost", maximum))
	}
	return validators
}

var anyElementSteps = map[model.Kind]string{model.List: ".AtAnyListIndex()", model.Set: ".AtAnySetValue()", model.Map: ".AtAnyMapKey()"}

// formatPath returns the path expression for a path relative to s. start is the expression for s itself.
func (w *writer) formatPath(s *scope, start, relative string) string {
	expression := w.UseImport("path") + "." + start
	for ; strings.HasPrefix(relative, "../"); relative, s = relative[len("../"):], s.parent {
		expression += ".AtParent()"
		if s.field.Type.IsCollection() {
			expression += ".AtParent()"
		}
	}
	shape, elementSteps := s.shape, ""
	for name := range strings.SplitSeq(relative, ".") {
		if expression += elementSteps; expression == "path." {
			expression += "MatchRoot(" + gosyntax.Quote(name) + ")"
		} else {
			expression += ".AtName(" + gosyntax.Quote(name) + ")"
		}
		f := shape.Field(name)
		shape, elementSteps = f.Shape(), ""
		for t := f.Type; t.IsCollection(); t = t.Elem {
			elementSteps += anyElementSteps[t.Kind]
		}
	}
	return expression
}

func (w *writer) printGroups(key string, body *scope, groups [][]string) {
	items := make([]string, len(groups))
	for i, group := range groups {
		items[i] = "{" + xslices.Join(group, ", ", func(path string) string { return w.formatPath(body, "", path) }) + "}"
	}
	w.printList(key, "[][]path.Expression", items)
}
