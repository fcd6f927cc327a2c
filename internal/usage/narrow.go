package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// Upgrade relates an index to the changes of a report.
type Upgrade struct {
	*Index
	// NewPackage is the release that the report leads to.
	NewPackage *model.Package
	// Report has every change.
	Report *diff.Report
	// renames holds the new name of each owner and field that keeps its parent, guesses included.
	renames map[diff.FieldPath]string
	// moves holds the path, from its parent, of each field's stated equivalent.
	moves map[diff.FieldPath]string
	// blockSyntax caches [AcceptsBlockSyntax].
	blockSyntax map[*model.Shape]bool
	// sensitiveUses caches [Upgrade.ListSensitiveUses].
	sensitiveUses map[*diff.Change][]SensitiveUse
}

// NewUpgrade relates the index to the report of the changes from its package to newPackage.
func (x *Index) NewUpgrade(newPackage *model.Package, report *diff.Report) *Upgrade {
	upgrade := &Upgrade{
		Index: x, NewPackage: newPackage, Report: report,
		renames: map[diff.FieldPath]string{}, moves: map[diff.FieldPath]string{}, blockSyntax: map[*model.Shape]bool{},
	}
	for i := range report.Changes {
		change := &report.Changes[i]
		for _, path := range change.Paths {
			if change.Rule == "field-renamed" || change.Rule == "owner-renamed" {
				_, upgrade.renames[path] = SplitPath(change.New)
			}
			if change.Migration != nil && change.Migration.Kind == diff.MoveField && !change.Guess {
				upgrade.moves[path] = change.Migration.Target
			}
		}
	}
	return upgrade
}

// FindNewField returns the counterparts of an owner and a field path in the new release. A missing one is nil.
func (u *Upgrade) FindNewField(owner *model.Owner, path string) (newOwner *model.Owner, newPath string, field *model.Field) {
	newOwner = u.NewPackage.Find(owner.Kind, cmp.Or(u.renames[diff.FieldPath{Owner: owner}], owner.Name))
	if newOwner == nil || path == "" {
		return newOwner, "", nil
	}
	oldPath := ""
	for name := range strings.SplitSeq(path, ".") {
		oldPath = model.JoinPath(oldPath, name)
		newPath = model.JoinPath(newPath, cmp.Or(u.renames[diff.FieldPath{Owner: owner, Field: oldPath}], name))
	}
	return newOwner, newPath, newOwner.Body.FieldAt(newPath)
}

// FilterReport returns a copy of the report with only the changes that affect the sources, each with its locations.
func (u *Upgrade) FilterReport() *diff.Report {
	narrowed := *u.Report
	narrowed.Changes, narrowed.Notes = nil, slices.Clone(narrowed.Notes)
	unreadSources, isNoted := u.listUnreadSources(), map[string]bool{}
	isUnread := map[diff.UsageLocation]bool{}
	for _, unread := range unreadSources {
		isUnread[unread.location] = true
	}
	for i, change := range u.Report.Changes {
		if locations := u.locateSensitiveUses(&u.Report.Changes[i]); len(locations) > 0 {
			u.promoteToBreak(&change, locations)
		} else if change.Concerns == 0 {
			continue
		} else {
			u.addUses(&change)
			if change.Rule == SensitiveAddedRule && u.hasConfiguration && len(u.states)+len(u.exports) == 0 {
				change.Upgrade = "No root output or " + diff.Code("for_each") + " rejects it. Expect plans to hide whatever is made from it."
			}
		}
		if !slices.ContainsFunc(change.Uses, func(use diff.UsageLocation) bool { return !isUnread[use] }) {
			change.Uses = nil
			for _, unread := range unreadSources {
				if !unread.mayBeAffected(&change) {
					continue
				}
				change.Uses = append(change.Uses, unread.location)
				if !isNoted[unread.note] {
					isNoted[unread.note], narrowed.Notes = true, append(narrowed.Notes, unread.note)
				}
			}
		}
		if len(change.Uses) > 0 {
			change.InDoubt = !slices.ContainsFunc(change.Uses, func(use diff.UsageLocation) bool { return !use.InDoubt })
			narrowed.Changes = append(narrowed.Changes, change)
		}
	}
	slices.SortStableFunc(narrowed.Changes, func(a, b diff.Change) int { return cmp.Compare(b.Severity, a.Severity) })
	narrowed.Unused += len(u.Report.Changes) - len(narrowed.Changes)
	return &narrowed
}

func (u *Upgrade) addUses(change *diff.Change) {
	var uses []diff.UsageLocation
	var affectedPaths []diff.FieldPath
	for _, path := range change.Paths {
		if path.Owner == nil && change.Concerns&diff.Whole != 0 && !u.IsUnused {
			uses = append(uses, diff.UsageLocation{Address: u.Package.Name})
		}
		instances := u.ListInstances(path.Owner)
		if len(instances) == 0 {
			continue
		}
		previousCount, matcher := len(uses), u.newMatcher(change, path)
		for _, instance := range instances {
			uses = append(uses, matcher.matchChange(instance)...)
		}
		if len(uses) > previousCount {
			affectedPaths = append(affectedPaths, path)
		}
	}
	// A change in a shared shape is then listed under an owner that the user has.
	if len(affectedPaths) > 0 {
		change.Paths = affectedPaths
	}
	change.Uses = sortLocations(uses)
}

// sortLocations lists each source line once, as certain if any use on it is.
func sortLocations(locations []diff.UsageLocation) []diff.UsageLocation {
	rank := map[bool]int{true: 1}
	slices.SortFunc(locations, func(a, b diff.UsageLocation) int {
		byAddress, byDoubt := strings.Compare(a.Address, b.Address), rank[a.InDoubt]-rank[b.InDoubt]
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, byAddress, byDoubt)
	})
	return slices.CompactFunc(locations, func(a, b diff.UsageLocation) bool {
		return a.File == b.File && a.Line == b.Line && a.Address == b.Address
	})
}
