package packagediff

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

// compareTypes lets what a user supplies grow wider, and what a user receives grow narrower.
func compareTypes(before, after *symbolNode) (severity diff.Severity, differ bool) {
	if before.Type == after.Type {
		return diff.Compatible, false
	}
	oldType, newType := before.resolveType(), after.resolveType()
	oldTypes, newTypes := before.source.ListAlternatives(oldType), after.source.ListAlternatives(newType)
	isContainer := after.Kind == scan.Class || after.Kind == scan.Interface
	// An annotation that appears or goes changes nothing that runs.
	untyped := !isContainer && after.file.language != scan.Go && (before.Type == "" || after.Type == "")
	switch flow := after.inferDirection(); {
	case slices.Equal(oldTypes, newTypes):
		return diff.Compatible, false
	case after.file.language == scan.Go && flow == inputFlow && strings.Replace(after.Type, "PtrInput", "Input", 1) == before.Type:
		return diff.Compatible, true // Every XInput of Pulumi is an XPtrInput.
	case flow == outputFlow && matchesRequiredInput(before) && addsOnlyOptional(redundantSyntax().ReplaceAllString(before.Type, ""), redundantSyntax().ReplaceAllString(after.Type, "")):
		return diff.Compatible, true // Every existing program sets the input, so it never reads None.
	case untyped, (isContainer || flow == inputFlow) && includesAlternatives(newTypes, oldTypes), !isContainer && flow == outputFlow && includesAlternatives(oldTypes, newTypes):
		return diff.Compatible, true
	case after.Kind == scan.Argument && includesAlternatives(newTypes, oldTypes):
		return diff.Compatible, true // Even where only the runtime is expected to pass it.
	case isContainer && includesAlternatives(addGenericOrigins(newTypes), oldTypes):
		return diff.Compatible, true
	case after.file.language == scan.Go || isContainer:
	case flow == inputFlow && includesAlternatives(newTypes, before.source.ListAlternatives(replaceEnums(after.file.language, oldType, after.file.listOldEnums()))),
		flow == outputFlow && includesAlternatives(oldTypes, after.source.ListAlternatives(replaceEnums(after.file.language, newType, after.file.listNewEnums()))):
		return diff.Compatible, true
	}
	return diff.Breaking, true
}

// addGenericOrigins returns the sorted bases of a Python class, with dict for dict[str, Any] and so on.
func addGenericOrigins(bases []string) []string {
	all := slices.Clone(bases)
	for _, base := range bases {
		origin, _, _ := strings.Cut(base, "[")
		all = append(all, origin)
	}
	slices.Sort(all)
	return all
}

// matchesRequiredInput reports whether p is a Python property of class X that is a required argument of XArgs in the same file.
func matchesRequiredInput(p *symbolNode) bool {
	if p.file.language != scan.Python || p.Kind != scan.Field {
		return false
	}
	symbol := &p.source.Symbol
	for _, name := range []string{p.getOwnerName() + "Args", "__init__", p.Name} {
		index := slices.IndexFunc(symbol.Members, func(member *scan.Symbol) bool { return member.Name == name })
		if index < 0 {
			return false
		}
		symbol = symbol.Members[index]
	}
	return symbol.IsRequired
}

// addsOnlyOptional reports whether the Python annotation after is before with one more Optional around its value.
func addsOnlyOptional(before, after string) bool {
	for _, wrapper := range []string{"pulumi.Output[", ""} {
		if value, found := strings.CutPrefix(before, wrapper); found {
			return after == wrapper+"Optional["+value+"]"
		}
	}
	return false
}

// includesAlternatives reports whether one sorted set of alternatives admits all of another.
func includesAlternatives(wide, narrow []string) bool {
	has := func(alternative string) bool {
		_, found := slices.BinarySearch(wide, alternative)
		return found
	}
	admits := func(alternative string) bool {
		widened := pythonInt().ReplaceAllString(alternative, "float")
		return has(alternative) || has(widened) || has("pulumi.Input["+alternative+"]") || has("pulumi.Input["+widened+"]") || has("pulumi.Input<"+alternative+">") ||
			alternative == "pulumi.InvokeOptions" && has("pulumi.InvokeOutputOptions") // It only adds an optional member.
	}
	return has("Any") || has("any") || !slices.ContainsFunc(narrow, func(alternative string) bool { return !admits(alternative) })
}

// pythonInt matches the type that a float annotation also admits.
var pythonInt = lazy.Regexp(`\bint\b`)
