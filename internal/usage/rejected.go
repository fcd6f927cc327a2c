package usage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// RejectedRule reports a violation of a validator that no comparison of the releases can show.
var RejectedRule = diff.Rule{
	ID:      "configuration-rejected",
	Summary: "The configuration violates a validator of the new release, of which the old release's schema says nothing.",
	Explanation: "Reported only with `--used-by`, for a literal value or a combination of arguments that the new release " +
		"declares or was probed to reject. Breaks Terraform configuration. Facts that only the docs state are not checked.",
}

// getUncomparedFacts returns the validators that the new release states with authority, and that are unknown for the old one.
func (u *Upgrade) getUncomparedFacts(owner *model.Owner, path string) (facts model.Resolved, selected model.FactSet) {
	newOwner, newPath, newField := u.FindNewField(owner, path)
	if newOwner == nil || newField == nil && path != "" {
		return facts, 0
	}
	facts = resolveFacts(newOwner, newPath, newField)
	if selected = facts.Stated() &^ facts.FromDocs & (model.OneOfFact | model.ConstraintFacts); selected != 0 {
		oldFacts := resolveFacts(owner, path, owner.Body.FieldAt(path))
		selected &^= oldFacts.Known() &^ oldFacts.FromDocs
	}
	return facts, selected
}

// AddRejections adds a change to the report for each path at which configuration certainly violates such a validator.
func (u *Upgrade) AddRejections() {
	var changes []diff.Change
	reported := u.listReportedFacts()
	for _, ownerPath := range slices.Sorted(maps.Keys(u.instances)) {
		owner, violated := u.instances[ownerPath][0].Owner, map[string]model.FactSet{}
		for _, instance := range u.instances[ownerPath] {
			for _, path := range instance.listConfiguredPaths() {
				violated[path] |= u.findViolations(instance, path) &^ reported[diff.FieldPath{Owner: owner, Field: path}]
			}
		}
		for path, facts := range violated {
			if facts != 0 {
				changes = append(changes, newRejection(diff.FieldPath{Owner: owner, Field: path}, facts))
			}
		}
	}
	u.addChanges(changes)
}

// addChanges gives changes their IDs, and sorts them into the report.
func (u *Upgrade) addChanges(changes []diff.Change) {
	if len(changes) > 0 {
		u.Report.Changes = append(u.Report.Changes, diff.NewReport(u.Report.Old, u.Report.New, changes).Changes...)
		slices.SortStableFunc(u.Report.Changes, func(a, b diff.Change) int {
			return cmp.Or(cmp.Compare(b.Severity, a.Severity), strings.Compare(a.Path, b.Path))
		})
	}
}

// listReportedFacts returns the facts for which the report already has a breaking change, by path.
func (u *Upgrade) listReportedFacts() map[diff.FieldPath]model.FactSet {
	reported := map[diff.FieldPath]model.FactSet{}
	for i := range u.Report.Changes {
		if change := &u.Report.Changes[i]; constraintRules[change.Rule] != 0 && change.Severity == diff.Breaking {
			for _, path := range change.Paths {
				reported[path] |= constraintRules[change.Rule]
			}
		}
	}
	return reported
}

// listConfiguredPaths returns the paths of the objects and the settings in an instance's configuration.
func (i *Instance) listConfiguredPaths() (paths []string) {
	if i.Module == nil {
		return nil
	}
	for path, objects := range i.Objects {
		paths = append(paths, path)
		for _, object := range objects {
			for _, setting := range object.Settings {
				paths = append(paths, model.JoinPath(path, setting.Name))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (u *Upgrade) findViolations(instance *Instance, path string) (violated model.FactSet) {
	facts, selected := u.getUncomparedFacts(instance.Owner, path)
	for fact := model.FactSet(1); fact != 0 && fact <= selected; fact <<= 1 {
		if !selected.Has(fact) {
			continue
		}
		_, _, field := u.FindNewField(instance.Owner, path)
		instance.checkFacts(path, field, &facts.Facts, fact, func(_ hcl.Range, result impact) {
			if result == affected {
				violated |= fact
			}
		})
	}
	return violated
}

func newRejection(path diff.FieldPath, violated model.FactSet) diff.Change {
	address, subject := path.Owner.Path(), "The configuration"
	if path.Field != "" {
		address, subject = address+"."+path.Field, "The configuration of "+diff.Code(path.Field)
	}
	names := strings.Join(violated.Names(), ", ")
	return diff.Change{
		Rule: RejectedRule.ID, Severity: diff.Breaking, Path: address, Paths: []diff.FieldPath{path}, Concerns: diff.Inputs, New: names,
		Message: subject + " violates the new release's " + diff.Code(names) + ".", Upgrade: "Change it to satisfy that constraint.",
		Migration: &diff.Migration{Kind: diff.MatchCase},
		Breaks:    []string{diff.Terraform},
		Verdicts:  []diff.Verdict{{Consumer: diff.Terraform, Symbol: address, Effect: "is rejected as it is configured"}},
	}
}

// matchRejection lists the certain violations behind a change of [RejectedRule].
func (m *matcher) matchRejection() {
	facts, selected := m.getUncomparedFacts(m.instance.Owner, m.path)
	m.instance.checkFacts(m.path, m.newField, &facts.Facts, selected, func(source hcl.Range, result impact) {
		if result == affected {
			m.addLocation(source, result)
		}
	})
}
