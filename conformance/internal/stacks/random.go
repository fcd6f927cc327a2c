package stacks

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
	"github.com/schemagen/schemagen/model"
)

// GenerateRandomStack returns a stack of valid configurations: two providers, one of them aliased, and one construct of each class.
// An HCL stack leaves out the optional values that official bindings print as invalid HCL, and the classes that require one.
func GenerateRandomStack(pkg *cdktf.Package, classes []*cdktf.Class, seed uint64, hcl bool) *Stack {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), pkg: pkg, stack: &Stack{Name: fmt.Sprintf("seed%d", seed), HCL: hcl}}
	g.generateConstruct(pkg.Provider)
	aliased := g.generateConstruct(pkg.Provider)
	aliased.Settings = append(aliased.Settings, Setting{pkg.Provider.Member("alias"), "second"})
	for _, i := range g.Perm(len(classes)) {
		if !g.isPrintable(classes[i].Config) {
			continue
		}
		c := g.generateConstruct(classes[i])
		g.addMetaArguments(c, aliased)
		g.generateEdit(Reference{Source: c}, c.Class.Config)
		g.collectReferences(Reference{Source: c}, c.Class.Config)
	}
	for range min(len(g.references), 40) {
		g.stack.Outputs = append(g.stack.Outputs, g.references[g.IntN(len(g.references))].Reference)
	}
	return g.stack
}

type generator struct {
	*rand.Rand
	pkg   *cdktf.Package
	stack *Stack
	class *cdktf.Class
	// references are what earlier constructs offer.
	references []typedReference
	depth      int
	// inList is set beneath a list, where the runtime finds no dynamic block.
	inList bool
}

type typedReference struct {
	Reference
	// token is a [cdktf.Type.Token].
	token string
}

func (g *generator) drawOneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) generateConstruct(class *cdktf.Class) *Construct {
	g.class = class
	c := &Construct{ID: fmt.Sprintf("c%d", len(g.stack.Constructs)), Package: g.pkg, Class: class, Settings: g.generateSettings(class.Config)}
	g.stack.Constructs = append(g.stack.Constructs, c)
	return c
}

func (g *generator) addMetaArguments(c, aliased *Construct) {
	isResource := c.Class.Owner.Kind == model.Resource
	switch earlier := g.stack.Constructs[len(g.stack.Constructs)-2]; g.IntN(8) {
	case 0:
		c.Provider = aliased
	case 1:
		if earlier != aliased {
			c.DependsOn = earlier
		}
	case 2:
		c.Count = 2
	case 3:
		c.ForEach = true
	case 4:
		c.PreventDestroy = isResource
	case 5:
		if isResource {
			c.ImportFrom, c.GenerateImport = "existing", "other"
		}
	}
}

// isPrintable reports whether the stack's syntax can hold all that a struct requires.
func (g *generator) isPrintable(s *cdktf.Struct) bool {
	return !slices.ContainsFunc(s.Members, func(m *cdktf.Member) bool { return m.Required && !g.isUsable(m) })
}

func (g *generator) isUsable(m *cdktf.Member) bool {
	inner := m.Type.Innermost()
	switch {
	case !m.IsInput() || m.Field.Name == "alias" && g.class == g.pkg.Provider:
		return false
	case inner.Kind == cdktf.Object && (inner.Struct.AcceptsRawValue || len(inner.Struct.Collections) > 1):
		return false
	case !g.stack.HCL:
		return true
	case inner.Kind == cdktf.Object:
		return m.Field.IsBlock() && g.isPrintable(inner.Struct)
	}
	return inner.Kind != cdktf.Any && (m.Type.Elem == nil || m.Type.Elem.Elem == nil)
}

func (g *generator) generateSettings(s *cdktf.Struct) []Setting {
	g.depth++
	defer func() { g.depth-- }()
	var settings []Setting
	for _, m := range s.Members {
		// Terraform requires every attribute of a plain object, and official bindings fill in only a few.
		if m.Required || m.NullWhenUnset || g.isUsable(m) && g.depth < 7 && g.drawOneIn(2+len(s.Members)/12) {
			settings = append(settings, Setting{m, g.generateMemberValue(m)})
		}
	}
	return settings
}

func (g *generator) generateMemberValue(m *cdktf.Member) Value {
	if !m.Field.IsBlock() || m.Type.Kind == cdktf.Object {
		return g.generateValue(m.Type)
	}
	if g.inList || g.class == g.pkg.Provider || !g.drawOneIn(6) {
		return g.generateLiteral(m.Type)
	}
	content := Map{Type: &cdktf.Type{Kind: cdktf.Map, Elem: &cdktf.Type{}}}
	for _, inner := range m.Type.Innermost().Struct.Members {
		if inner.IsInput() && inner.Type.Kind == cdktf.String {
			content.Keys, content.Items = append(content.Keys, inner.Field.Name), append(content.Items, Each{})
		}
	}
	return Dynamic{content}
}

func (g *generator) generateValue(t *cdktf.Type) Value {
	if t.Kind == cdktf.Object || t.Kind == cdktf.Any || !g.drawOneIn(4) {
		return g.generateLiteral(t)
	}
	for range min(len(g.references), 20) {
		if r := g.references[g.IntN(len(g.references))]; r.token == t.Token() && r.token != "" {
			return r.Reference
		}
	}
	if t.Kind == cdktf.Map && g.class == g.pkg.Provider {
		// The runtime reformats the keys of a provider's maps, which breaks the token of one.
		return g.generateLiteral(t)
	}
	return Token{t, fmt.Sprintf("${var.v%d}", g.IntN(100))}
}

var sampleStrings = []string{"plain", "two words", "MixedCase", `a "quote"`, "60", "", "é/ü", "line\nbreak"}

func (g *generator) generateLiteral(t *cdktf.Type) Value {
	switch t.Kind {
	case cdktf.String, cdktf.Any:
		if g.stack.HCL {
			return sampleStrings[g.IntN(len(sampleStrings)-1)] // Official bindings add a newline to a string of several lines.
		}
		return sampleStrings[g.IntN(len(sampleStrings))]
	case cdktf.Number:
		return g.IntN(100)
	case cdktf.Bool:
		return g.drawOneIn(2)
	case cdktf.Object:
		return Object{Class: g.class, Struct: t.Struct, Settings: g.generateSettings(t.Struct), IsUntyped: g.drawOneIn(3)}
	default:
	}
	defer func(was bool) { g.inList = was }(g.inList)
	g.inList = true
	items := make([]Value, 1+g.IntN(2))
	for i := range items {
		items[i] = g.generateValue(t.Elem)
	}
	if t.Kind == cdktf.Map && g.class == g.pkg.Provider {
		// Official bindings convert a provider's map keys to snake case.
		return Map{t, []string{"some_key", "other"}[:len(items)], items}
	}
	if t.Kind == cdktf.Map {
		return Map{t, []string{"Some-Key", "a.b/c"}[:len(items)], items}
	}
	return List{t, items}
}

func (r Reference) appendStep(step Step) Reference {
	return Reference{r.Source, append(slices.Clip(r.Steps), step)}
}

// generateEdit changes a few members of a construct, and of the single blocks that it requires.
func (g *generator) generateEdit(at Reference, s *cdktf.Struct) {
	for _, m := range s.Members {
		switch {
		case !g.isUsable(m):
		case m.Required && m.Type.Kind == cdktf.Object:
			g.generateEdit(at.appendStep(Step{Member: m}), m.Type.Struct)
		case m.Required && m.Type.Kind == cdktf.String && !g.stack.HCL && g.drawOneIn(4):
			// The runtime cannot print an output of several lines as HCL.
			g.stack.Outputs = append(g.stack.Outputs, at.appendStep(Step{Member: m, Input: true}))
		case g.drawOneIn(10):
			g.stack.Edits = append(g.stack.Edits, Edit{at, Setting{m, g.generateMemberValue(m)}})
		case m.Optional && !m.NullWhenUnset && g.drawOneIn(10):
			g.stack.Edits = append(g.stack.Edits, Edit{at, Setting{Member: m}})
		}
	}
}

// collectReferences records some references into a construct.
func (g *generator) collectReferences(at Reference, s *cdktf.Struct) {
	for _, m := range s.Members {
		inner := m.Type.Innermost().Struct
		switch {
		case len(at.Steps) > 4 || !g.drawOneIn(2):
		case m.Access == cdktf.AsToken:
			g.references = append(g.references, typedReference{at.appendStep(Step{Member: m}), m.Type.Token()})
		case m.Access == cdktf.AsCore && m.Type.Token() == "StringMap" && !s.IsFromSet():
			g.references = append(g.references, typedReference{at.appendStep(Step{Member: m, Subscripts: []Subscript{{"lookup", "key"}}}), "String"})
		case at.Source.Class.Owner.Folded():
			// Official bindings leave much of so large an owner untyped.
		case inner != nil && (inner.IsSingleItemSet || s.IsFromSet()):
			// Official bindings write an invalid reference to these.
		case inner != nil && len(inner.Collections) < 2 && m.Type.Kind != cdktf.Map:
			g.references = append(g.references, typedReference{Reference: at.appendStep(Step{Member: m})})
			step := Step{Member: m}
			if m.Type.Kind != cdktf.Object {
				step.Subscripts = []Subscript{{"get", 0}}
			}
			g.collectReferences(at.appendStep(step), inner)
		}
	}
}
