package golang

import (
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/model"
)

// declGroup is the declarations of one file.
type declGroup struct {
	fileStem string
	owner    *model.Owner
	decls    []*GoDecl
}

// maxTypesPerGroup bounds the memory that it takes to print a file of shared types.
const maxTypesPerGroup = 400

const typesStem = "pulumiTypes"

// typeGroups files types by their first word, so that a new type changes one file.
type typeGroups struct {
	groups []*declGroup
	byStem map[string]*declGroup
}

func (t *typeGroups) addDecl(decl *GoDecl) {
	stem := "pulumiEnums"
	if decl.Enum == nil {
		stem = typesStem + getFirstWord(strings.TrimPrefix(decl.Name, "Get"))
	}
	parent := t.byStem[stem]
	if parent == nil || len(parent.decls) == maxTypesPerGroup {
		if parent = (&declGroup{fileStem: stem}); t.byStem == nil {
			t.byStem = map[string]*declGroup{}
		}
		t.byStem[stem], t.groups = parent, append(t.groups, parent)
	}
	parent.decls = append(parent.decls, decl)
}

// groupDecls gives each resource and function a file, which also holds the types that are its own.
func groupDecls(decls []*GoDecl) []*declGroup {
	var groups []*declGroup
	var shared typeGroups
	byOwner := map[*model.Owner]*declGroup{}
	for _, decl := range decls {
		if owner := findOwner(decl); owner != nil {
			byOwner[owner] = &declGroup{fileStem: lowercaseLeading(decl.Symbol.Name), owner: owner, decls: []*GoDecl{decl}}
			groups = append(groups, byOwner[owner])
		}
	}
	for _, decl := range decls {
		if decl.Object != nil && byOwner[decl.Object.Owner] != nil {
			parent := byOwner[decl.Object.Owner]
			parent.decls = append(parent.decls, decl)
		} else if findOwner(decl) == nil {
			shared.addDecl(decl)
		}
	}
	return append(groups, shared.groups...)
}

// findOwner returns nil for a type.
func findOwner(decl *GoDecl) *model.Owner {
	switch {
	case decl.Resource != nil:
		return decl.Resource.Owner
	case decl.Function != nil:
		return decl.Function.Owner
	}
	return nil
}

// lowercaseLeading lowers all that precedes the first lowercase letter, which gives the file names of Pulumi's generator.
func lowercaseLeading(name string) string {
	end := strings.IndexFunc(name+"a", unicode.IsLower)
	return strings.ToLower(name[:end]) + name[end:]
}

func getFirstWord(name string) string {
	for i, r := range name {
		if i > 0 && !unicode.IsLower(r) {
			return name[:i]
		}
	}
	return name
}
