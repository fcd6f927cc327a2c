package successor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// findOwner returns the owner that name refers to, preferring kind, or nil.
func findOwner(pkg *model.Package, kind model.OwnerKind, name string) *model.Owner {
	if dataName, found := strings.CutPrefix(name, "data."); found {
		return pkg.Find(model.DataSource, dataName)
	}
	owner := cmp.Or(pkg.Find(kind, name), pkg.Find(model.Resource, name))
	if owner == nil && pkg.Host == model.PulumiHost && strings.HasPrefix(name, pkg.Name+".") {
		if index := slices.IndexFunc(pkg.Owners, func(each *model.Owner) bool { return each.Kind == kind && matchesToken(name, each.Name) }); index >= 0 {
			return pkg.Owners[index]
		}
	}
	return owner
}

// matchesToken reports whether name is how a message writes the token "pkg:module/file:Name":
// "pkg.module/file.Name" with the file in any case, "pkg.module.Name", or "pkg.Name" in the index module.
func matchesToken(name, token string) bool {
	qualifier, member, _ := strings.CutLast(token, ":")
	prefix, hasMember := strings.CutSuffix(name, "."+member)
	if !hasMember {
		return false
	}
	qualifier = strings.Replace(qualifier, ":", ".", 1)
	module, _, _ := strings.Cut(qualifier, "/")
	return strings.EqualFold(prefix, qualifier) || prefix == module || prefix+".index" == module
}

// resolveInOwners returns the owners among names, other than excluded. A field name before an owner is a field of that owner.
func resolveInOwners(pkg *model.Package, excluded *model.Owner, names []string) (targets []Target) {
	for i, name := range names {
		ownerName, path, _ := strings.Cut(name, ".")
		owner := findOwner(pkg, excluded.Kind, name)
		if owner != nil {
			path = ""
		} else {
			owner = findOwner(pkg, excluded.Kind, ownerName)
		}
		if owner == nil || owner.Name == excluded.Name && owner.Kind == excluded.Kind {
			continue
		}
		if path == "" && i > 0 {
			path = names[i-1]
		}
		if owner.Body.FieldAt(path) == nil {
			path = ""
		}
		if target := (Target{owner, path}); !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	return targets
}

// ownerQuery is the [passageSubject] for an owner.
type ownerQuery struct {
	*Finder
	old *model.Owner
}

func (q *ownerQuery) isNamedBy(name string) bool {
	return name == q.old.Name || matchesToken(name, q.old.Name)
}

func (q *ownerQuery) isOther(name string) bool {
	return q.old.Body.FieldAt(name) != nil || findOwner(q.before, q.old.Kind, name) != nil
}

func (q *ownerQuery) resolveNames(names []string) []Target {
	return resolveInOwners(q.after, q.old, names)
}

func (q *fieldQuery) isNamedBy(name string) bool {
	name = strings.TrimPrefix(name, q.OldOwner.Name+".")
	if q.before.Host == model.PulumiHost {
		return casing.Snake(name) == casing.Snake(q.oldField.Name)
	}
	return name == q.OldPath || strings.HasSuffix(q.OldPath, "."+name) && q.OldOwner.Body.FieldAt(name) == nil
}

func (q *fieldQuery) isOther(name string) bool {
	return strings.Contains(name, ".") || q.OldOwner.Body.FieldAt(name) != nil || q.OldOwner.Body.FieldAt(model.JoinPath(getParentPath(q.OldPath), name)) != nil
}

func (q *fieldQuery) resolveNames(names []string) (targets []Target) {
	if targets = resolveInOwners(q.after, q.NewOwner, names); targets != nil {
		return targets
	}
	var block string
	for _, name := range names {
		// "The `a` block with `b`" names fields inside a. refineTargets chooses among those.
		if block != "" && q.NewOwner.Body.FieldAt(model.JoinPath(block, name)) != nil {
			continue
		}
		path := q.resolveFieldName(strings.TrimPrefix(name, q.NewOwner.Name+"."))
		if target := (Target{q.NewOwner, path}); path != "" && path != q.NewPath && !slices.Contains(targets, target) {
			targets, block = append(targets, target), path
		}
	}
	return targets
}

// resolveFieldName returns the path that name has from the field's parent or the nearest ancestor, or "".
func (q *fieldQuery) resolveFieldName(name string) string {
	for scope := getParentPath(q.NewPath); ; scope = getParentPath(scope) {
		if path := model.JoinPath(scope, name); q.NewOwner.Body.FieldAt(path) != nil {
			return path
		}
		// A bridged Pulumi schema often keeps Terraform's names in its messages.
		for _, field := range listFields(q.NewOwner, scope) {
			if q.after.Host == model.PulumiHost && casing.Snake(field.Name) == name {
				return model.JoinPath(scope, field.Name)
			}
		}
		if scope == "" {
			return ""
		}
	}
}

// refineTargets replaces a block by the one field inside it that has the name of the old attribute.
func (q *fieldQuery) refineTargets(targets []Target) []Target {
	if len(targets) == 1 && targets[0].Owner == q.NewOwner && q.oldField.Shape() == nil {
		if inner := q.findMoveTarget(targets[0].Path); len(inner) == 1 {
			return inner
		}
	}
	return targets
}
