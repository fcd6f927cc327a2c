package compare

import (
	"cmp"
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// sdkCheck is a set of properties to compare between the two releases of an SDK.
type sdkCheck uint8

const (
	// checkType compares a field's name and type.
	checkType sdkCheck = 1 << iota
	// checkPresence compares whether it can be set and read, and whether it must be.
	checkPresence
	// checkName compares the names of a field that the schema has renamed.
	checkName
	// checkConstant compares the name of an enum's value.
	checkConstant
	// checkPackageName compares the names under which the SDK is installed and imported.
	checkPackageName
)

// shareChecks assigns the checks that no finding about a field requests to the first that has any.
func shareChecks(findings []*finding) {
	var requested sdkCheck
	for _, f := range findings {
		requested |= f.checks
	}
	if i := slices.IndexFunc(findings, func(f *finding) bool { return f.checks&^(checkConstant|checkPackageName) != 0 }); i >= 0 {
		findings[i].checks |= (checkType | checkPresence) &^ requested
	}
}

// breakage is how a change breaks one SDK. The zero value is no break.
type breakage struct {
	effect string
	// concerns specifies which programs are affected, and so which code shows it best.
	concerns diff.Concern
}

func newRenameBreakage(name string) breakage {
	return breakage{"is renamed to " + diff.Code(name), diff.Inputs | diff.Outputs}
}

// evaluateFinding returns how a finding breaks the consumer, or nil.
func (c *consumer) evaluateFinding(f *finding) *findingVerdict {
	p, b := f.pair, c.findBreakage(f)
	if b.effect == "" && slices.Contains(f.brokenConsumers, c.name) && (!f.needsIntegers || c.language.HasIntegers) {
		b = breakage{cmp.Or(f.effect, newRenameBreakage(formatSymbol(c.new, &p.new)).effect), f.Concerns}
	}
	if b.effect == "" {
		return nil
	}
	if p.level == memberLevel && !p.new.isPresent {
		b.effect = cmp.Or(c.describeReusedConstant(p), b.effect)
	}
	subject := *p.getPresentSide()
	subject.isInputField = subject.isInputField && b.concerns != diff.Outputs
	symbol := p.old.pkg.Name
	if !p.old.isPresent {
		symbol = formatSymbol(c.new, &subject)
	} else if subject.getRootAddress() != packagePath {
		symbol = formatSymbol(c.old, &subject)
	}
	// The schema has had the field, and the SDK only now declares it.
	if symbol == "" && b.effect == requiredEffect && p.new.isPresent {
		symbol = formatSymbol(c.new, &p.new)
	}
	if symbol == "" {
		return nil
	}
	// Two Go packages can have one name, and then their directories distinguish them.
	if b.effect == newRenameBreakage(symbol).effect && p.level == ownerLevel {
		symbol, b.effect = formatWithDirectory(findSymbol(c.old, &p.old)), newRenameBreakage(formatWithDirectory(findSymbol(c.new, &p.new))).effect
	}
	return &findingVerdict{diff.Verdict{Consumer: c.name, Symbol: symbol, Effect: b.effect}, f, b.concerns, c}
}

// describeReusedConstant returns the effect on the constant of a removed value when a new value takes its name, or "".
func (c *consumer) describeReusedConstant(p *pair) string {
	name, enum := formatSymbol(c.old, &p.old), findSymbol(c.new, &p.new)
	if enum == nil {
		return ""
	}
	for _, constant := range enum.ListConstants() {
		if enum.Module+constant.Name == name {
			return "changes its value to " + diff.Code(string(constant.Value))
		}
	}
	return ""
}

func formatWithDirectory(symbol *sdkapi.Symbol) string {
	return model.JoinPath(symbol.ListDeclarations()[0].Module, cmp.Or(symbol.Self, symbol.Inputs))
}

func (c *consumer) findBreakage(f *finding) breakage {
	p := f.pair
	switch {
	case f.checks&checkConstant != 0:
		if before, after := formatSymbol(c.old, &p.old), formatSymbol(c.new, &p.new); before != after {
			return newRenameBreakage(after)
		}
		return breakage{}
	case f.checks&checkPackageName != 0:
		if slices.Contains(consumersByPackageName[p.old.entry.name], c.name) && c.findLostPackageName() != "" {
			return breakage{"is published under another name", f.Concerns}
		}
		return breakage{}
	case f.checks == 0:
		return breakage{}
	case p.level == parameterLevel:
		return c.compareParameter(p)
	}
	before, after := findField(c.old, &p.old), findField(c.new, &p.new)
	var b breakage
	if f.checks&checkPresence != 0 {
		b = cmp.Or(c.comparePresence(p, before, after), c.compareSignature(p))
	}
	if before == nil || after == nil {
		return b
	}
	// A change of type can change a name too: a list is named in the plural.
	comparesNames := f.checks&checkName != 0 || f.checks&checkType != 0 && p.rename == noRenameEvidence
	if comparesNames && before.Name != after.Name && b.effect == readOnlyEffect {
		return breakage{readOnlyEffect + ", and is read as " + diff.Code(after.Name), diff.Inputs | diff.Outputs}
	} else if comparesNames && before.Name != after.Name {
		return breakage{newRenameBreakage(after.Name).effect, diff.Inputs | diff.Outputs | b.concerns}
	}
	if f.checks&checkType != 0 {
		b = cmp.Or(b, c.compareType(p, before.Slots(), after.Slots()))
	}
	if comparesNames {
		b = cmp.Or(b, c.compareNestedSymbols(before.Nested, after.Nested))
	}
	return b
}

// compareNestedSymbols compares the class inside a field, which programs can name.
func (c *consumer) compareNestedSymbols(before, after *sdkapi.Symbol) breakage {
	switch {
	case before == nil:
	case after != nil:
		if oldName, newName := before.FindRename(after.Names); oldName != "" {
			return breakage{"has its class renamed from " + diff.Code(oldName) + " to " + diff.Code(newName), diff.Inputs | diff.Outputs}
		}
	case c.new.FindType(before.Origin.Token) == nil:
		return breakage{"loses its class " + diff.Code(before.QualifiedName()), diff.Inputs | diff.Outputs}
	}
	return breakage{}
}

// compareParameter reports a parameter or result whose declared type changes in a way that the language rejects.
func (c *consumer) compareParameter(p *pair) breakage {
	before, after := findSymbol(c.old, p.old.parent), findSymbol(c.new, p.new.parent)
	if before == nil || after == nil || len(compareDeclarations(&sdkapi.Language{ExactTypes: true}, before, after)) == 0 {
		return breakage{}
	}
	oldType, newType := p.old.field.Type, p.new.field.Type
	if !c.language.ExactTypes && (p.isInput && isAssignable(oldType, newType) || p.isOutput && isAssignable(newType, oldType)) {
		return breakage{}
	}
	return breakage{"has another signature", diff.Whole}
}

func (c *consumer) compareSignature(p *pair) breakage {
	if p.old.parent.field != nil || p.old.namedType != nil {
		return breakage{}
	}
	before, after := findSymbol(c.old, p.old.parent), findSymbol(c.new, p.new.parent)
	switch {
	case before == nil || after == nil:
	case !before.TakesArguments && after.TakesArguments && p.new.isInputField:
		return breakage{"is the function's first argument, which changes its signature", diff.Whole}
	case !before.ReturnsResult && after.ReturnsResult && p.new.isOutput:
		return breakage{"is the function's first output, which changes its signature", diff.Whole}
	}
	return breakage{}
}

func (c *consumer) comparePresence(p *pair, before, after *sdkapi.Field) breakage {
	old, next, isExact := before.Slots(), after.Slots(), c.language.ExactTypes
	switch {
	case before != nil && after == nil:
		return breakage{removedEffect, diff.Inputs | diff.Outputs}
	case p.old.isInputField && old.Input != nil && next.Input == nil:
		return breakage{readOnlyEffect, diff.Inputs}
	case old.Output != nil && next.Output == nil:
		return breakage{"can no longer be read", diff.Outputs}
	case p.new.parent.isInputField && next.Input != nil && next.Input.Required && (old.Input == nil || !old.Input.Required):
		return breakage{requiredEffect, diff.Omitted}
	case isExact && p.isInput && changesOptionality(old.Input, next.Input) && (!next.Input.AcceptsRequiredType || next.Input.Type == next.Input.RequiredType):
		return breakage{formatTypeChange(old.Input, next.Input), diff.Inputs}
	case isExact && (p.isOutput || p.old.namedType == nil) && changesOptionality(old.Output, next.Output):
		return breakage{formatTypeChange(old.Output, next.Output), diff.Outputs}
	case !isExact && p.isOutput && old.Output != nil && old.Output.Required && !next.Output.Required && (c.language.IsCompiled || !p.old.hasMatchingInput() && !p.new.isAlwaysPresent):
		return breakage{formatTypeChange(old.Output, next.Output), diff.Outputs}
	}
	return breakage{}
}

// changesOptionality reports whether a slot gains or loses what its language adds to an optional type.
func changesOptionality(before, after *sdkapi.Slot) bool {
	return before != nil && after != nil && (before.Type == before.RequiredType) != (after.Type == after.RequiredType)
}

func formatTypeChange(before, after *sdkapi.Slot) string {
	if before.Type == after.Type {
		return "takes other values"
	}
	return "changes from " + diff.Code(before.Type) + " to " + diff.Code(after.Type)
}

func (c *consumer) compareType(p *pair, old, next sdkapi.Slots) breakage {
	hasInput, hasOutput := old.Input != nil && next.Input != nil, old.Output != nil && next.Output != nil
	switch language := c.language; {
	case hasInput && p.isInput && (old.Input.RequiredType != next.Input.RequiredType ||
		!isAssignable(old.Input.Values, next.Input.Values) || old.Input.Type != next.Input.Type && becomesPlain(old.Input.Values, next.Input.Values) ||
		next.Input.Literal != "" && next.Input.Literal != old.Input.Literal):
		return breakage{formatTypeChange(old.Input, next.Input), diff.Inputs}
	case hasOutput && (old.Output.RequiredType != next.Output.RequiredType || p.isOutput && old.Output.Literal != "" && next.Output.Literal != old.Output.Literal):
		return breakage{formatTypeChange(old.Output, next.Output), diff.Outputs}
	case hasOutput && p.isOutput && !language.ExactTypes && !isAssignable(next.Output.Values, old.Output.Values) &&
		(language.IsCompiled || !p.isInput || p.old.isPulumi() || !p.old.hasMatchingInput()):
		return breakage{formatTypeChange(old.Output, next.Output), diff.Outputs}
	}
	return breakage{}
}

// becomesPlain reports whether some level of a type stops accepting outputs.
func becomesPlain(before, after *model.Type) bool {
	return after.Plain && !before.Plain || before.IsCollection() && after.IsCollection() && becomesPlain(before.Elem, after.Elem)
}
