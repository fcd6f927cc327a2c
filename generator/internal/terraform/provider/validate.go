package provider

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

var (
	// validNamePattern is what the framework accepts in a schema and in a struct tag.
	validNamePattern = lazy.Regexp(`^[a-z][a-z0-9_]*$`)

	reservedNames         = []string{"connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner"}
	reservedProviderNames = []string{"alias", "version"}
)

// validator collects what terraform-plugin-framework cannot express in one owner.
type validator struct {
	owner     *model.Owner
	errors    model.Diagnostics
	isVisited map[*model.Field]bool
}

func (u *ownerPackage) validateOwner() model.Diagnostics {
	v := &validator{owner: u.owner}
	if u.owner.Folded() {
		v.isVisited = map[*model.Field]bool{}
	}
	if signature := u.owner.Signature; signature != nil {
		v.validateSignature(signature)
		return v.errors
	}
	body := &scope{shape: u.owner.Body}
	facts := u.owner.ResolveSelf()
	v.validatePaths("", body, slices.Concat(slices.Concat(facts.GetConstraints().ExactlyOneOf, facts.GetConstraints().AtLeastOneOf)...))
	v.validateScope(body, false)
	if u.identity != nil {
		v.owner = u.identity
		for _, f := range u.identity.Body.Fields {
			if f.Syntax != model.Attribute || !isScalar(f.Type) && (f.Type.Kind != model.List || !isScalar(f.Type.Elem)) {
				v.rejectField(f.Name, "an identity attribute that is not a scalar or a list of scalars", "change its type")
			}
		}
	}
	return v.errors
}

func (v *validator) rejectField(path, construct, fix string) {
	pos := v.owner.Pos
	if annotations := v.owner.Annotations[path]; annotations != nil && annotations.Pos.File != "" {
		pos = annotations.Pos
	}
	address := strings.TrimSuffix(v.owner.Path()+"."+path, ".")
	v.errors = append(v.errors, model.Errorf(pos, "%s: terraform-plugin-framework cannot express %s", address, construct).WithFix("%s", fix))
}

func (v *validator) validateSignature(signature *model.Signature) {
	for _, parameter := range signature.Parameters {
		v.validateType(parameter.Name, parameter.Type, false)
	}
	if signature.Variadic != nil {
		v.validateType(signature.Variadic.Name, signature.Variadic.Type, false)
	}
	v.validateType("returns", signature.Returns, false)
}

func (v *validator) validateScope(s *scope, inCollection bool) {
	for _, f := range s.shape.Fields {
		if v.isVisited[f] {
			continue
		}
		if v.isVisited != nil {
			v.isVisited[f] = true
		}
		path := model.JoinPath(s.path, f.Name)
		facts := v.owner.Resolve(path, f)
		dropDocumentedFacts(&facts)
		v.validateName(path, f.Name)
		v.validateFlags(s, path, f)
		v.validateFacts(s, path, f, &facts.Facts)
		if f.Syntax == model.Attribute {
			v.validateType(path, f.Type, inCollection)
			continue
		}
		nested := &scope{parent: s, field: f, path: path, shape: f.Shape()}
		for _, group := range slices.Concat(facts.GetConstraints().ExactlyOneOf, facts.GetConstraints().AtLeastOneOf) {
			v.validatePaths(path, nested, group)
			if findDirectMember(group) < 0 || len(group) == 1 {
				v.rejectField(path, "a nested group without two members, one of them its own field", "state the group on the block that holds a member")
			}
		}
		v.validateScope(nested, inCollection || f.Type.IsCollection())
	}
}

func (v *validator) validateName(path, name string) {
	reserved := reservedNames
	if v.owner.Kind == model.Provider {
		reserved = reservedProviderNames
	}
	if !validNamePattern().MatchString(name) {
		v.rejectField(path, "this name", "use a lower-case letter, then lower-case letters, digits and _")
	} else if v.owner.Signature == nil && slices.Contains(reserved, path) {
		v.rejectField(path, "a name that Terraform reserves", "rename it")
	}
}

func (v *validator) validateFlags(s *scope, path string, f *model.Field) {
	inSet := false
	for outer := s; outer.field != nil; outer = outer.parent {
		inSet = inSet || outer.field.Type.Kind == model.Set
	}
	switch {
	case f.Syntax == model.GroupBlock, f.IsBlock() && f.Type.Kind == model.Map:
		v.rejectField(path, "a block with group or map nesting", "make it a nested attribute")
	case f.IsBlock() && (f.Computed || f.Sensitive || f.WriteOnly):
		v.rejectField(path, "a computed, sensitive or write-only block", "make it a nested attribute")
	case f.Required && f.Computed:
		v.rejectField(path, "an attribute that is both required and computed", "make it optional and computed, or only required")
	case f.Computed && v.owner.Kind == model.Provider:
		v.rejectField(path, "a computed attribute in a provider block", "remove computed")
	case f.WriteOnly && (v.owner.Kind != model.Resource || f.Computed || inSet || f.Type.Kind == model.Set):
		v.rejectField(path, "a write-only attribute that is computed, in a set, or outside a resource", "remove write_only")
	case s.field != nil && s.field.WriteOnly && !f.WriteOnly:
		v.rejectField(path, "a stored attribute inside a write-only one", "add write_only")
	case f.Computed && s.field != nil && s.field.Syntax == model.NestedAttribute && s.field.WriteOnly:
		v.rejectField(path, "a computed attribute inside a write-only one", "remove computed")
	}
}

func (v *validator) validateFacts(s *scope, path string, f *model.Field, facts *model.Facts) {
	limits, stated, element := facts.GetConstraints(), facts.Stated(), f.Type.Innermost()
	hasDefault := facts.Default != "" && facts.Default != model.Null || len(facts.Environment) > 0
	isNumber := element.Kind == model.Number || element.Kind == model.Integer
	switch {
	case hasDefault && (f.IsBlock() || f.WriteOnly):
		v.rejectField(path, "a default for a block or a write-only attribute", "remove the default")
	case len(facts.Environment) > 0 && f.Required:
		v.rejectField(path, "a required attribute that the environment can supply", "make it optional")
	case len(facts.OneOf) > 0 && (!isScalar(element) || slices.ContainsFunc(facts.OneOf, isComposite)):
		v.rejectField(path, "allowed values that are not scalars", "remove one_of")
	case stated.Has(model.MinFact|model.MaxFact) && !isNumber, stated.Has(model.MinLengthFact|model.MaxLengthFact|model.PatternFact) && element.Kind != model.String:
		v.rejectField(path, "this constraint on a value of type "+f.Type.String(), "remove the constraint")
	case element.Kind == model.Integer && strings.ContainsAny(string(limits.Min+limits.Max), ".e"):
		v.rejectField(path, "a bound on an integer that is not an integer", "round it")
	case f.Syntax == model.Attribute && stated.Has(model.ExactlyOneOfFact|model.AtLeastOneOfFact):
		v.rejectField(path, "a group among the members of an object type", "make it a nested attribute")
	}
	v.validatePaths(path, s, slices.Concat(limits.ConflictsWith, limits.RequiredWith))
}

func isComposite(value model.Value) bool { return value[0] == '[' || value[0] == '{' }

func (v *validator) validatePaths(path string, start *scope, relativePaths []string) {
	for _, relative := range relativePaths {
		s, rest := start, relative
		for s != nil && strings.HasPrefix(rest, "../") {
			s, rest = s.parent, rest[len("../"):]
		}
		if s == nil || s.shape.FieldAt(rest) == nil {
			v.rejectField(path, "a constraint on "+relative+", which is not a field", "correct the path")
		}
	}
}

func (v *validator) validateType(path string, t *model.Type, inCollection bool) {
	inCollection, t = inCollection || t.IsCollection(), t.Innermost()
	switch {
	case t.Kind == model.Tuple:
		v.rejectField(path, "a tuple", "use a list, an object or any")
	case t.Kind == model.Dynamic && inCollection:
		v.rejectField(path, "a value of type any inside a collection", "give the outermost collection the type any, or give this a type")
	case t.Kind == model.Object:
		for _, member := range t.Shape.Fields {
			memberPath := path + "." + member.Name
			v.validateName(memberPath, member.Name)
			if member.Optional {
				v.rejectField(memberPath, "an optional member of an object type", "make "+path+" a nested attribute")
			}
			v.validateType(memberPath, member.Type, inCollection)
		}
	}
}
