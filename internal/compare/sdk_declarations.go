package compare

import (
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// difference is one way in which the new declarations of a symbol reject a program that the old ones accept.
type difference struct {
	// name is the qualified name of the declaration, and effect completes a sentence that begins with it.
	name, effect string
	// oldType is set for a type that changed, and removedName for a top-level declaration that was removed.
	oldType, removedName string
	// nestedSymbol is the old symbol inside the source field of the declaration, on which its form can depend.
	nestedSymbol *sdkapi.Symbol
	// hasUnchangedSource is set for a declaration whose source field is equal in both releases.
	hasUnchangedSource bool
	// inParameters is set for a difference in the parameters of a function.
	inParameters bool
}

// declarationDiffer compares the declarations of one symbol. It skips those whose source field changed, which have findings.
type declarationDiffer struct {
	language    *sdkapi.Language
	symbols     symbolPair
	differences []difference
}

func compareDeclarations(language *sdkapi.Language, before, after *sdkapi.Symbol) []difference {
	d := declarationDiffer{language: language, symbols: symbolPair{before, after}}
	if before.Token != after.Token {
		d.addDifference(before.QualifiedName(), "changes its token from "+diff.Code(before.Token)+" to "+diff.Code(after.Token))
	}
	if before.File != after.File && before.Names == after.Names {
		d.addDifference(before.QualifiedName(), "moves from the file "+diff.Code(before.File)+" to "+diff.Code(after.File))
	}
	d.compareNamedDeclarations("", before.ListDeclarations(), after.ListDeclarations())
	return d.differences
}

func (d *declarationDiffer) addDifference(name, effect string) *difference {
	d.differences = append(d.differences, difference{name: name, effect: effect})
	return &d.differences[len(d.differences)-1]
}

// compareNamedDeclarations pairs the members of parent by name. An empty parent represents the top level.
func (d *declarationDiffer) compareNamedDeclarations(parent string, before, after []sdkapi.Declaration) {
	type key struct{ module, name string }
	var byName map[key]*sdkapi.Declaration
	offset := 0
	for i := range before {
		old := &before[i]
		// Most members are equal, and follow each other in both releases.
		if rest := after[min(i+offset, len(after)):]; len(rest) > 0 && equalSignatures(*old, rest[0]) {
			continue
		} else if len(rest) > 1 && equalSignatures(*old, rest[1]) {
			offset++
			continue
		}
		if byName == nil {
			byName = make(map[key]*sdkapi.Declaration, len(after))
			for j := range after {
				byName[key{after[j].Module, after[j].Name}] = &after[j]
			}
		}
		next := byName[key{old.Module, old.Name}]
		if next != nil && equalSignatures(*old, *next) {
			continue
		}
		name := model.JoinPath(parent+old.Module, old.Name)
		start := len(d.differences)
		switch {
		case old.Kind == sdkapi.Parameter || old.Kind == sdkapi.Constant:
			// Parameters are paired by index, and constants by value.
		case next != nil:
			d.compareDeclaration(name, old, next)
		case old.Source == nil || d.keepsField(old.Source):
			if removal := d.addDifference(name, removedEffect); parent == "" {
				removal.removedName = old.Name
			}
		}
		for j := start; j < len(d.differences) && old.Source != nil; j++ {
			d.differences[j].hasUnchangedSource = true
			d.differences[j].nestedSymbol = d.symbols.old.FindField(old.Source.Name).NestedSymbol()
		}
	}
	for _, next := range after {
		if next.Kind == sdkapi.Keyword && !next.Optional && next.Source == nil &&
			!slices.ContainsFunc(before, func(old sdkapi.Declaration) bool { return old.Name == next.Name }) {
			d.addDifference(parent+"."+next.Name, requiredEffect).inParameters = true
		}
	}
}

func listParameters(members []sdkapi.Declaration) (parameters []sdkapi.Declaration) {
	for i := range members {
		if members[i].Kind == sdkapi.Parameter {
			parameters = append(parameters, members[i])
		}
	}
	return parameters
}

func (d *declarationDiffer) compareParameters(function string, before, after []sdkapi.Declaration) {
	before, after = listParameters(before), listParameters(after)
	if len(after) < len(before) || len(after) > len(before) && !after[len(before)].Optional {
		d.addDifference(function, "takes another number of arguments").inParameters = true
		return
	}
	start := len(d.differences)
	for i := range before {
		// Python can pass any parameter by name.
		if before[i].Name != after[i].Name && d.language.Name == "python" {
			d.addDifference(function+"."+before[i].Name, newRenameBreakage(after[i].Name).effect)
		}
		d.compareDeclaration(function+"."+before[i].Name, &before[i], &after[i])
	}
	for i := start; i < len(d.differences); i++ {
		d.differences[i].inParameters = true
	}
}

func (d *declarationDiffer) compareDeclaration(name string, before, after *sdkapi.Declaration) {
	if equalSignatures(*before, *after) || before.Source != nil && !d.keepsField(before.Source) {
		return
	}
	isInput := before.Kind == sdkapi.Input || before.Kind == sdkapi.Keyword || before.Kind == sdkapi.Parameter
	switch {
	case before.Type != after.Type && !d.isCompatibleType(before.Type, after.Type, isInput):
		d.addDifference(name, "changes from "+diff.Code(before.Type)+" to "+diff.Code(after.Type)).oldType = before.Type
	case isInput && before.Optional && !after.Optional:
		d.addDifference(name, requiredEffect)
	case !isInput && !before.Optional && after.Optional:
		d.addDifference(name, "may be absent")
	}
	if len(before.Members)+len(after.Members) > 0 {
		d.compareParameters(name, before.Members, after.Members)
		// The keywords of a method that sets a field repeat the fields of its nested struct.
		if before.Source == nil {
			d.compareNamedDeclarations(name, before.Members, after.Members)
		}
	}
}

// keepsField reports whether source is a field of the symbol that has the same name in both releases, and no finding that compares its declarations.
func (d *declarationDiffer) keepsField(source *model.Field) bool {
	before, after := d.symbols.old.FindField(source.Name), d.symbols.new.FindField(source.Name)
	if before == nil || after == nil || before.Name != after.Name {
		return false
	}
	origin := d.symbols.old.Origin
	isPulumi := origin.Owner == nil || origin.Owner.Pulumi != nil
	return equalDeclaredFacts(findMainField(d.symbols.old, before), findMainField(d.symbols.new, after), isPulumi)
}

// equalDeclaredFacts compares only what rules check in the SDKs. Any other difference, such as a
// description, must not hide a declaration that changes with the field's parent or with a setting.
func equalDeclaredFacts(a, b *model.Field, isPulumi bool) bool {
	if a.Syntax != b.Syntax || !equalFlags(a, b) || a.MaxItems != b.MaxItems || a.WriteOnly != b.WriteOnly || !equalTypes(a.Type, b.Type) {
		return false
	}
	x, y := getPulumiField(a), getPulumiField(b)
	return !isPulumi || a.Default == b.Default && slices.Equal(a.Environment, b.Environment) && x.Const == y.Const &&
		!slices.ContainsFunc([]model.View{model.InputView, model.OutputView, model.StateView}, func(view model.View) bool {
			oldField, oldPresence := a.In(view)
			newField, newPresence := b.In(view)
			return oldPresence != newPresence || (oldField != a || newField != b) && !equalDeclaredFacts(removeViews(oldField), removeViews(newField), true)
		})
}

func removeViews(f *model.Field) *model.Field {
	plain := *f
	plain.Pulumi = &model.PulumiField{Const: getPulumiField(f).Const}
	return &plain
}

// equalSignatures reports whether two declarations are equal in everything that affects a caller.
func equalSignatures(a, b sdkapi.Declaration) bool {
	return a.Name == b.Name && a.Module == b.Module && a.Type == b.Type && a.Optional == b.Optional && slices.EqualFunc(a.Members, b.Members, equalSignatures)
}

// findMainField returns the field of a Pulumi owner that holds all views, of which field.Source is one.
func findMainField(symbol *sdkapi.Symbol, field *sdkapi.Field) *model.Field {
	if owner := symbol.Origin.Owner; owner != nil && owner.Pulumi != nil && symbol.Token != "" {
		return owner.Body.Field(field.Source.Name)
	}
	return field.Source
}

// isCompatibleType compares two declarations of one source type, which can differ only in their unions and wrappers.
// An input may name more types than it did, and an output fewer.
func (d *declarationDiffer) isCompatibleType(before, after string, isInput bool) bool {
	narrower, wider := listTypeNames(after), listTypeNames(before)
	if isInput {
		narrower, wider = wider, narrower
	}
	return !d.language.ExactTypes && !slices.ContainsFunc(narrower, func(name string) bool {
		return !slices.Contains(wider, name) && !slices.Contains(d.language.TransparentTypes, name)
	})
}

func listTypeNames(typ string) []string {
	return strings.FieldsFunc(typ, func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
