package compare

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/successor"
	"github.com/schemagen/schemagen/model"
)

// cause is one change, with every path at which it occurs.
type cause struct {
	// findings holds the shallowest finding for each direction of use. The first is the primary one.
	findings   []*finding
	fieldPaths []diff.FieldPath
	paths      []string
}

// causeKey is equal for findings that have one cause.
type causeKey struct {
	rule, before, after string
	// scope is a path, a folded owner, a named shape or a named type, and field is the path inside it.
	scope, field string
	// shapes distinguishes the shapes of a folded owner.
	shapes string
}

// causeCollector evaluates pairs and groups the findings by cause.
type causeCollector struct {
	causes        map[causeKey]*cause
	orderedCauses []*cause
	successors    *successor.Finder
}

func (c *causeCollector) collectFindings(p *pair) {
	findings := mergeFindings(evaluateRules(p))
	shareChecks(findings)
	for _, f := range findings {
		attachSuccessor(f, c.successors)
		key := getCauseKey(f)
		if c.causes[key] == nil {
			c.causes[key] = &cause{}
			c.orderedCauses = append(c.orderedCauses, c.causes[key])
		}
		c.causes[key].addFinding(f)
	}
}

func getCauseKey(f *finding) causeKey {
	key, s := causeKey{rule: f.Rule, before: f.Old, after: f.New}, f.pair.getPresentSide()
	switch shape, field := findNamedShape(f.pair); {
	case shape != "":
		key.scope, key.field = "shape "+shape, field
	case s.namedType != nil:
		if key.scope = s.namedType.Token; s.field != nil {
			key.field = s.field.Name
		}
	case s.field != nil && s.parent.field != nil && s.owner.Folded():
		key.scope, key.field, key.shapes = s.owner.Path(), s.field.Name, getSiblingKey(f.pair)
	default:
		key.scope = f.pair.getAddress()
		return key
	}
	if f.checks&checkName != 0 {
		key.before, key.after = "", f.pair.new.field.Name // The values of a rename are its own paths.
	}
	// One edit to a shared shape looks different where the shape is only read.
	if counterpart, has := equivalentRules[f.Rule]; has {
		key.rule, key.before, key.after = counterpart, "", ""
	}
	return key
}

var equivalentRules = map[string]string{
	diff.FieldAdded: diff.FieldAdded, diff.RequiredFieldAdded: diff.FieldAdded,
	"field-required": "field-required", "output-required": "field-required",
	"field-optional": "field-optional", "output-optional": "field-optional",
}

// findNamedShape returns the nearest shape around a field that has one name in both releases, and the field's path in it.
func findNamedShape(p *pair) (name, field string) {
	if len(p.old.pkg.ShapeNames) == 0 || p.level != fieldLevel {
		return "", ""
	}
	for a, b := p.old.parent, p.new.parent; a != nil && a.namedType == nil; a, b = a.parent, b.parent {
		if name = a.pkg.ShapeNames[a.getShape()]; name != "" && !isImported(name) && name == b.pkg.ShapeNames[b.getShape()] {
			return name, strings.TrimPrefix(p.old.path[len(a.path):], ".")
		}
	}
	return "", ""
}

// isImported reports whether an import made a shape's name up. A dump and its import give the same changes.
func isImported(shape string) bool { return strings.Contains(shape, ".") }

// getShape returns the fields of an owner, or those inside a field.
func (s *side) getShape() *model.Shape {
	switch {
	case s.field != nil:
		return s.field.Shape()
	case s.namedType != nil:
		return s.namedType.Shape
	case s.isConfig:
		return getConfigShape(s.pkg)
	}
	return s.owner.Body
}

// getSiblingKey returns the names of a field's scalar siblings, or else the name of its parent.
// Those stay the same at every level of a recursion that is written out.
func getSiblingKey(p *pair) string {
	const enough = 32
	var names []string
	fields := p.old.parent.getShape().Fields
	for _, f := range fields[:min(len(fields), enough)] {
		if f.Shape() == nil {
			names = append(names, f.Name)
		}
	}
	if names == nil {
		return p.old.parent.field.Name
	}
	return strings.Join(names, " ")
}

func (c *cause) addFinding(f *finding) {
	p := f.pair
	if address := p.getAddress(); len(c.paths) == 0 || c.paths[len(c.paths)-1] != address {
		c.fieldPaths, c.paths = append(c.fieldPaths, p.getFieldPath()), append(c.paths, address)
	}
	at := slices.IndexFunc(c.findings, func(other *finding) bool {
		q := other.pair
		return q.isInput == p.isInput && q.isOutput == p.isOutput && q.old.parent.isInput() == p.old.parent.isInput() && q.old.isConfig == p.old.isConfig &&
			(q.old.owner == p.old.owner || q.old.owner != nil && p.old.owner != nil && q.old.owner.Kind == p.old.owner.Kind)
	})
	switch {
	case at < 0 && p.new.isInputField:
		c.findings = slices.Insert(c.findings, 0, f)
	case at < 0:
		c.findings = append(c.findings, f)
	case getPathDepth(p.old.path) < getPathDepth(c.findings[at].pair.old.path):
		c.findings[at] = f
	}
}

func (s *side) isInput() bool { return s != nil && s.isInputField }

func getPathDepth(path string) int { return strings.Count(path, ".") }
