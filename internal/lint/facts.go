package lint

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/model"
)

// factChecker holds the facts of one owner to its fields.
type factChecker struct {
	owner       *model.Owner
	diagnostics model.Diagnostics
}

// checkFacts warns of each path that names no field, and of each constraint that its field cannot satisfy.
func checkFacts(pkg *model.Package) model.Diagnostics {
	var c factChecker
	ownerPaths := map[string]bool{}
	for _, owner := range pkg.Owners {
		ownerPaths[owner.Name], ownerPaths[owner.Path()] = true, true
	}
	for _, c.owner = range slices.Concat(pkg.Owners, pkg.RemovedOwners) {
		facts := c.owner.ResolveSelf()
		if facts.Successor != nil && !facts.FromDocs.Has(model.SuccessorFact) && !ownerPaths[facts.Successor.Path] {
			c.addWarning("", "correct the name", "has the successor %q, which the schema lacks", facts.Successor.Path)
		}
		c.checkGroups("", facts.GetConstraints())
		c.owner.Body.Walk("", func(path string, f *model.Field) bool {
			c.checkField(path, f)
			return true
		})
		for _, path := range slices.Sorted(maps.Keys(c.owner.Annotations)) {
			successor := c.owner.Annotations[path].Override.Successor
			if successor != nil && path != "" && len(c.owner.Body.Fields) > 0 && !c.hasField("", path) {
				c.checkPaths(path, "successor", "", []string{successor.Path})
			}
		}
	}
	return c.diagnostics
}

func (c *factChecker) addWarning(path, fix, format string, args ...any) {
	position, location := c.owner.Pos, c.owner.Path()
	if annotations := c.owner.Annotations[path]; annotations != nil {
		position = annotations.Pos
	}
	if path != "" {
		location += "." + path
	}
	c.diagnostics = append(c.diagnostics, model.Warningf(position, "%q "+format, append([]any{location}, args...)...).WithFix("%s", fix))
}

func (c *factChecker) checkField(path string, f *model.Field) {
	facts := c.owner.Resolve(path, f)
	if facts.Successor != nil {
		c.checkPaths(path, "successor", "", []string{facts.Successor.Path})
		if facts.Successor.Inverted && f.Type.Kind != model.Bool {
			c.addWarning(path, "use successor_values", "has successor_inverted, and is not a bool")
		}
	}
	constraints := facts.Constraints
	if constraints == nil {
		return
	}
	parentPath := path[:max(0, strings.LastIndexByte(path, '.'))]
	c.checkPaths(path, "conflicts_with", parentPath, constraints.ConflictsWith)
	c.checkPaths(path, "required_with", parentPath, constraints.RequiredWith)
	c.checkGroups(path, constraints)

	stated, kind := facts.Stated(), f.Type.Innermost().Kind
	if kind == model.Enum {
		kind = f.Type.Innermost().Elem.Kind
	}
	if kind != model.Dynamic && kind != model.Union && kind != model.External {
		c.checkKind(path, stated&(model.MinFact|model.MaxFact)&^facts.Probed, kind == model.Number || kind == model.Integer, "number")
		c.checkKind(path, stated&(model.MinLengthFact|model.MaxLengthFact|model.PatternFact)&^facts.Probed, kind == model.String, "string")
		c.checkKind(path, stated&(model.MinSizeFact|model.MaxSizeFact), f.Type.IsCollection(), "collection")
	}
	// A provider does not validate its own default.
	if keyword := findViolatedConstraint(facts.Default, constraints); keyword != "" && !facts.Probed.Has(model.DefaultFact) {
		c.addWarning(path, "change the default or the constraint", "has a default that violates its %s", keyword)
	}
}

func (c *factChecker) checkKind(path string, facts model.FactSet, isExpectedKind bool, expectedKind string) {
	if facts != 0 && !isExpectedKind {
		c.addWarning(path, "remove the constraint, or change the type", "has %s, and is not a %s", strings.Join(facts.Names(), " and "), expectedKind)
	}
}

func (c *factChecker) checkGroups(path string, constraints *model.Constraints) {
	c.checkPaths(path, "exactly_one_of", path, slices.Concat(constraints.ExactlyOneOf...))
	c.checkPaths(path, "at_least_one_of", path, slices.Concat(constraints.AtLeastOneOf...))
}

// checkPaths checks the targets that the field at path states under keyword, which are relative to basePath.
func (c *factChecker) checkPaths(path, keyword, basePath string, targets []string) {
	for _, target := range targets {
		if !c.hasField(basePath, target) {
			c.addWarning(path, "correct the path, or remove it", "has %q in %s, which names no field", target, keyword)
		}
	}
}

func (c *factChecker) hasField(basePath, target string) bool {
	for ; strings.HasPrefix(target, "../"); target = target[len("../"):] {
		if basePath == "" {
			return false
		}
		basePath = basePath[:max(0, strings.LastIndexByte(basePath, '.'))]
	}
	shape := c.owner.Body
	for name := range strings.SplitSeq(model.JoinPath(basePath, target), ".") {
		if shape == nil || shape.Field(name) == nil {
			return false
		}
		shape = shape.Field(name).Shape()
	}
	return true
}

// findViolatedConstraint returns the keyword of the first constraint that value violates, or "".
func findViolatedConstraint(value model.Value, constraints *model.Constraints) string {
	if number, err := strconv.ParseFloat(string(value), 64); err == nil {
		if lower, err := strconv.ParseFloat(string(constraints.Min), 64); err == nil && number < lower {
			return "min"
		}
		if upper, err := strconv.ParseFloat(string(constraints.Max), 64); err == nil && number > upper {
			return "max"
		}
	}
	var text string
	if value == model.Null || json.Unmarshal([]byte(value), &text) != nil {
		return ""
	}
	isMatch, err := regexp.MatchString(constraints.Pattern, text)
	switch length := utf8.RuneCountInString(text); {
	case length < constraints.MinLength:
		return "min_length"
	case constraints.MaxLength > 0 && length > constraints.MaxLength:
		return "max_length"
	case err != nil || !isMatch:
		return "pattern"
	}
	return ""
}
