package successor

import (
	"cmp"
	"maps"
	"slices"

	"github.com/schemagen/schemagen/model"
)

// CheckOverrides returns a warning for each successor that an override of after states and that cannot apply.
// Loading one release cannot detect this, since what a successor replaces is usually gone.
func CheckOverrides(before, after *model.Package) (warnings model.Diagnostics) {
	declares := func(pkg *model.Package, kind model.OwnerKind, name, path string) bool {
		owner := pkg.Find(kind, name)
		return owner != nil && (path == "" || owner.Body.FieldAt(path) != nil)
	}
	for _, owner := range slices.Concat(after.Owners, after.RemovedOwners) {
		for _, path := range slices.Sorted(maps.Keys(owner.Annotations)) {
			stated, position := owner.Annotations[path].Override.Successor, owner.Annotations[path].Pos
			if stated == nil {
				continue
			}
			address, targetName, targetPath := Target{owner, path}.Address(), owner.Name, stated.Path
			if path == "" {
				targetName, targetPath = stated.Path, ""
			} else if renamed := after.FindSuccessor(owner.Kind, owner.Name, ""); renamed != nil && after.Find(owner.Kind, owner.Name) == nil {
				targetName = renamed.Path
			}
			switch {
			case !declares(before, owner.Kind, owner.Name, path) && !declares(after, owner.Kind, owner.Name, path):
				warnings = append(warnings, model.Warningf(position, "neither release has %s, so its successor is not used", address).
					WithFix(`label the override with a type, and put the path of a field in a "field" block`))
			case !declares(after, owner.Kind, targetName, targetPath):
				warnings = append(warnings, model.Warningf(position, "the new release has no %q, so it is not used as the successor of %s", cmp.Or(targetPath, targetName), address).
					WithFix("write the whole path of a field, from the top of its resource"))
			}
		}
	}
	return warnings
}
