package generator

import (
	"path"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// selectOwners turns globs into a predicate, which is nil when there are none. A glob that matches nothing is an error.
func selectOwners(pkg *model.Package, globs []string) (func(*model.Owner) bool, error) {
	if len(globs) == 0 {
		return nil, nil
	}
	selected := map[*model.Owner]bool{}
	for _, glob := range globs {
		if _, err := path.Match(glob, ""); err != nil {
			return nil, model.Errorf(model.Position{}, "--only %q is not a valid glob", glob).WithFix("close every [, and escape a literal one with \\")
		}
		var unmatchedNames []string
		for _, owner := range pkg.Owners {
			if matchesGlob(glob, owner.Path()) || matchesGlob(glob, owner.Name) {
				selected[owner] = true
			} else {
				unmatchedNames = append(unmatchedNames, owner.Path())
			}
		}
		if len(unmatchedNames) == len(pkg.Owners) {
			return nil, model.Errorf(pkg.Pos, "--only %q matches nothing", glob).
				WithFix("%s", text.FormatSuggestion(glob, unmatchedNames, "match a name as the schema writes it; * stands for any text"))
		}
	}
	return func(owner *model.Owner) bool { return selected[owner] }, nil
}

// matchesGlob lets * cross the slash inside a Pulumi token.
func matchesGlob(glob, name string) bool {
	matched, _ := path.Match(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
	return matched
}
