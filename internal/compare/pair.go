package compare

import (
	"cmp"
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// packagePath is the path of a change to the package as a whole.
const packagePath = "package"

// level is a set of the kinds of schema element that can be paired.
type level uint8

const (
	ownerLevel level = 1 << iota
	fieldLevel
	// parameterLevel is a positional argument of a function, or its result, represented as a model.Field.
	parameterLevel
	// typeLevel is a Pulumi object or enum, and memberLevel one value of such an enum.
	typeLevel
	memberLevel
	// entryLevel is one of the [entries] of a package, owner, type or field.
	entryLevel
)

// pair is one schema element in both releases. A side that lacks the element still has its path.
type pair struct {
	level    level
	old, new side
	// isInput and isOutput are set when the element is an input, or an output, in both releases.
	isInput, isOutput bool
	// rename is the evidence for pairing two different names.
	rename renameEvidence
	// insideRename is set at and beneath a rename, which accounts for the new names of the types inside.
	insideRename bool
	// insideReadOnly is set beneath a field that can no longer be set, which accounts for the flags inside.
	insideReadOnly bool
}

// side is a schema element in one release.
type side struct {
	isPresent bool
	pkg       *model.Package
	owner     *model.Owner
	// path is the dotted path from the owner or, when there is none, from the named type.
	path  string
	field *model.Field
	// parent is what holds the field.
	parent *side
	// namedType is the Pulumi type that is the element itself, or that declares it.
	namedType *model.Type
	// isConfig marks the configuration variables of a Pulumi package.
	isConfig bool
	// isProbed is set when some of the release's facts came from its binary.
	isProbed bool

	// isInputField, isOutput and isState report whether a program can set it, read it, and look a resource up by it.
	isInputField, isOutput, isState bool
	// isRequired is set when an input must be given, and always that an output is never missing.
	isRequired, isAlwaysPresent bool

	facts       model.Resolved
	deprecation model.Deprecation
	aliases     []string
	member      model.EnumValue
	entry       entry
}

// inputOnlyKinds are the kinds of Terraform owner that no expression can refer to.
var inputOnlyKinds = []model.OwnerKind{model.Provider, model.Action, model.ListResource, model.Identity, model.StateStore}

func newOwnerSide(pkg *model.Package, owner *model.Owner, isProbed bool) side {
	s := side{pkg: pkg, owner: owner, isPresent: owner != nil, isProbed: isProbed}
	if s.isPresent {
		s.isInputField, s.isOutput = true, !slices.Contains(inputOnlyKinds, owner.Kind) || pkg.Host == model.PulumiHost
		s.facts, s.deprecation, s.aliases = owner.ResolveSelf(), owner.Deprecation, owner.Aliases
	}
	return s
}

// asType returns the side of a named type that is reached through s.
func (s *side) asType(t *model.Type) side {
	return side{
		isPresent: true, pkg: s.pkg, owner: s.owner, path: s.path, parent: s, namedType: t, isInputField: s.isInputField, isOutput: s.isOutput,
		facts: model.Resolved{Facts: model.Facts{Description: t.Named.Description}}, deprecation: t.Named.Deprecation,
	}
}

// newMissingChild returns the side of a field that s does not hold.
func (s *side) newMissingChild(name string) side {
	child := side{pkg: s.pkg, owner: s.owner, path: model.JoinPath(s.path, name), parent: s, isProbed: s.isProbed}
	if s.field == nil {
		child.namedType, child.isConfig = s.namedType, s.isConfig
	}
	return child
}

// newChild returns the side of a field that s holds.
func (s *side) newChild(f *model.Field) side {
	child := s.newMissingChild(f.Name)
	child.isPresent = true
	if child.hasViews() {
		_, input := f.In(model.InputView)
		_, output := f.In(model.OutputView)
		_, state := f.In(model.StateView)
		child.isInputField, child.isRequired = input != model.Absent, input == model.AlwaysPresent
		child.isOutput, child.isAlwaysPresent = output != model.Absent, output == model.AlwaysPresent
		child.isState = state != model.Absent && getPulumiOwner(s.owner).HasState
	} else {
		child.isInputField, child.isRequired = s.isInputField && f.IsInput(), s.isInputField && f.Required
		child.isOutput, child.isAlwaysPresent = s.isOutput, f.Required || f.Computed
	}
	return child.withField(f)
}

// hasViews reports whether s is a top-level field of a Pulumi owner.
func (s *side) hasViews() bool { return s.isPulumi() && s.namedType == nil && !s.isConfig }

// withField returns s with the facts of f. Pulumi leaves nothing unsaid: what it does not state is not so.
func (s side) withField(f *model.Field) side {
	s.field, s.deprecation, s.aliases = f, f.Deprecation, f.Aliases
	s.facts = cmp.Or(s.owner, &model.Owner{}).Resolve(s.path, f)
	if s.facts.Probed.Has(model.DefaultFact) {
		s.facts.Default = cmp.Or(s.facts.Default, model.Null)
	}
	if s.facts.Probed.Has(model.ReplacesFact) {
		s.facts.Replaces = cmp.Or(s.facts.Replaces, model.No)
	}
	if s.isPulumi() {
		s.facts.Default, s.facts.Replaces = cmp.Or(s.facts.Default, model.Null), cmp.Or(s.facts.Replaces, model.No)
		if getPulumiField(f).ReplaceOnChanges {
			s.facts.Replaces = model.Yes
		}
	}
	return s
}

func (s *side) isPulumi() bool { return s.pkg.Host == model.PulumiHost }

// hasMatchingInput reports whether reading the field can only return the value that the program set.
func (s *side) hasMatchingInput() bool {
	return s.isRequired || s.isInputField && !s.isPulumi() && !s.field.Computed
}

// getRootAddress returns the address of what the path starts from.
func (s *side) getRootAddress() string {
	switch {
	case s.owner != nil:
		return s.owner.Path()
	case s.parent != nil:
		return s.parent.getRootAddress()
	case s.namedType != nil:
		return s.namedType.Token
	}
	return packagePath
}

func (s *side) getAddress() string {
	if s.path == "" {
		return s.getRootAddress()
	}
	return s.getRootAddress() + "." + s.path
}

// getPosition returns the source position of s, or of its nearest ancestor that has one.
func (s *side) getPosition() model.Position {
	for at := s; at != nil; at = at.parent {
		if at.owner != nil && at.owner.Annotations[at.path] != nil && at.owner.Annotations[at.path].Pos.File != "" {
			return at.owner.Annotations[at.path].Pos
		} else if at.namedType != nil {
			return at.namedType.Named.Pos
		}
	}
	if s.owner != nil {
		return s.owner.Pos
	}
	return s.pkg.Pos
}

func (p *pair) hasBothSides() bool { return p.old.isPresent && p.new.isPresent }

// getPresentSide returns the old side, or the new one when the element is new.
func (p *pair) getPresentSide() *side {
	if p.old.isPresent || !p.new.isPresent {
		return &p.old
	}
	return &p.new
}

// getFieldPath returns the path of the pair in the old release.
func (p *pair) getFieldPath() diff.FieldPath {
	return diff.FieldPath{Owner: cmp.Or(p.old.owner, p.new.owner), Field: p.old.path}
}

func (p *pair) getAddress() string {
	if p.old.owner == nil && p.old.namedType == nil && p.old.parent == nil {
		return p.new.getAddress()
	}
	return p.old.getAddress()
}

// formatSubject names the element at the start of a sentence.
func (p *pair) formatSubject() string {
	switch s := p.getPresentSide(); {
	case p.level == memberLevel:
		return "Value " + diff.Code(string(s.member.Value)) + " of enum " + diff.Code(s.namedType.Token)
	case s.field != nil && p.level == parameterLevel && !s.isInputField:
		return "The result"
	case s.field != nil:
		return p.getNoun() + " " + diff.Code(p.old.path)
	case s.namedType != nil:
		return "Type " + diff.Code(s.namedType.Token)
	case s.owner != nil && s.owner.Kind == model.Provider:
		return "The provider"
	case s.owner != nil:
		return casing.UpperFirst(s.owner.Kind.String()) + " " + diff.Code(s.owner.Name)
	}
	return "The package"
}

// formatObject names the element inside a sentence.
func (p *pair) formatObject() string {
	return casing.LowerFirst(p.formatSubject())
}

func (p *pair) getNoun() string {
	switch s := p.getPresentSide(); {
	case p.level == parameterLevel:
		return "Parameter"
	case s.isPulumi() && s.namedType != nil:
		return "Property"
	case s.isPulumi() && s.isInputField:
		return "Input"
	case s.isPulumi():
		return "Output"
	case s.field.IsBlock():
		return "Block"
	case s.isInputField:
		return "Argument"
	}
	return "Attribute"
}

// formatName returns the field's own name as code, for a sentence that has already given its path.
func (s *side) formatName() string { return diff.Code(s.field.Name) }

var (
	noPulumiOwner model.PulumiOwner
	noPulumiField model.PulumiField
)

func getPulumiOwner(o *model.Owner) *model.PulumiOwner { return cmp.Or(o.Pulumi, &noPulumiOwner) }

func getPulumiField(f *model.Field) *model.PulumiField { return cmp.Or(f.Pulumi, &noPulumiField) }
