package usage

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// impact reports whether a change affects one piece of code.
type impact uint8

const (
	unaffected impact = iota
	maybeAffected
	affected
)

// matcher finds the code that one change affects at one path.
type matcher struct {
	*Upgrade
	change       *diff.Change
	path         string
	parent, name string
	// oldField and newField are nil where the release lacks the field. newPath is the path in newOwner.
	oldField, newField *model.Field
	newOwner           *model.Owner
	newPath            string
	// isTerraformOnly indicates that no SDK that counts is broken, so that Terraform's own rules decide.
	isTerraformOnly bool
	instance        *Instance
	uses            []diff.UsageLocation
}

func (u *Upgrade) newMatcher(change *diff.Change, path diff.FieldPath) *matcher {
	m := &matcher{Upgrade: u, change: change, path: path.Field, oldField: path.Owner.Body.FieldAt(path.Field)}
	m.parent, m.name = SplitPath(path.Field)
	m.newOwner, m.newPath, m.newField = u.FindNewField(path.Owner, path.Field)
	m.isTerraformOnly = !slices.ContainsFunc(change.Breaks, func(consumer string) bool { return consumer != diff.Terraform && u.Report.Counts(consumer) })
	return m
}

func (m *matcher) addLocation(source hcl.Range, result impact) {
	if result != unaffected {
		m.uses = append(m.uses, m.instance.GetLocation(source, result == affected))
	}
}

// sdkRules are the rules of changes that exist only in an SDK.
var sdkRules = []string{"symbol-renamed", "sdk-api-changed"}

// typeRules are the rules whose effect depends on how a field is written and read.
var typeRules = []string{"syntax-changed", "nesting-changed", "type-changed", "form-changed"}

// isTypeBreak reports whether the change breaks only the configuration that depends on the field's type.
func (m *matcher) isTypeBreak() bool {
	return m.isTerraformOnly && m.instance.Module != nil && m.oldField != nil && m.newField != nil &&
		slices.Contains(typeRules, m.change.Rule) && slices.Contains(m.change.Breaks, diff.Terraform)
}

func (m *matcher) matchChange(instance *Instance) []diff.UsageLocation {
	m.instance, m.uses = instance, nil
	concerns := m.change.Concerns
	if m.isTerraformOnly && slices.Contains(sdkRules, m.change.Rule) {
		return nil
	}
	if m.change.Rule == RejectedRule.ID {
		if instance.Module != nil {
			m.matchRejection()
		}
		return m.uses
	}
	if fact := constraintRules[m.change.Rule]; fact != 0 && instance.Module != nil && m.newOwner != nil && m.change.Severity >= diff.Risky {
		m.matchConstraint(fact)
		if m.change.HasMorePaths {
			m.addLocation(hcl.Range{}, maybeAffected)
		}
		return m.uses
	}
	if m.path == "" || concerns&diff.Whole != 0 {
		return []diff.UsageLocation{instance.GetLocation(hcl.Range{}, !instance.Location.InDoubt)}
	}
	if m.change.HasMorePaths {
		m.addLocation(hcl.Range{}, maybeAffected)
	}
	if concerns&(diff.Inputs|diff.Omitted) != 0 {
		m.matchOpaqueObjects()
	}
	for _, object := range instance.Objects[m.parent] {
		if concerns&diff.Inputs != 0 && !object.IsOverridden {
			m.matchSettings(object)
		}
		if concerns&diff.Omitted != 0 && !object.IsOverridden && !object.isPartial {
			m.addLocation(object.Range, m.evaluateOmission(object))
		}
	}
	if concerns&diff.Outputs != 0 || m.isTypeBreak() {
		for _, read := range instance.Reads[m.path] {
			m.addLocation(read.Range, m.evaluateRead(read))
		}
	}
	if m.isTypeBreak() && IsEmptyWhenOmitted(m.oldField) != IsEmptyWhenOmitted(m.newField) {
		for _, test := range instance.NullTests[m.path] {
			m.addLocation(test.Comparison.Range(), m.evaluateAbsence())
		}
	}
	if concerns&diff.Outputs != 0 {
		m.matchEnclosingReads()
	}
	return m.uses
}

// visitAncestors visits the path of each field around path, and then the empty path.
func visitAncestors(path string, visit func(ancestor string)) {
	for path != "" {
		path, _ = SplitPath(path)
		visit(path)
	}
}

func (m *matcher) matchOpaqueObjects() {
	visitAncestors(m.path, func(ancestor string) {
		for _, object := range m.instance.Objects[ancestor] {
			if object.IsOpaque && !object.IsOverridden {
				m.addLocation(object.Range, maybeAffected)
			}
		}
	})
}

func (m *matcher) matchEnclosingReads() {
	visitAncestors(m.path, func(ancestor string) {
		for _, read := range m.instance.Reads[ancestor] {
			if read.Kind == ContentRead {
				m.addLocation(read.Range, maybeAffected)
			}
		}
	})
}

func (m *matcher) matchSettings(object *Object) {
	settings := object.FindSettings(m.name)
	if len(settings) == 0 {
		return
	}
	isConfiguration, rule := m.instance.Module != nil, m.change.Rule
	if isConfiguration && m.newField != nil && (rule == "max-items-changed" || rule == "min-items-changed") && slices.Contains(m.change.Breaks, diff.Terraform) {
		var limits model.Field
		limits.MinItems, limits.MaxItems = m.newField.GetItemLimits(m.newField.GetConstraints())
		limits.Syntax = m.newField.Syntax
		m.addLocation(settings[0].NameRange, evaluateItemCount(settings, &limits))
		return
	}
	for _, setting := range settings {
		switch {
		case m.isTypeBreak():
			m.addLocation(setting.NameRange, m.evaluateSetting(setting, settings))
		case setting.isUncertain:
			m.addLocation(setting.NameRange, maybeAffected)
		case rule == "input-removed" && m.isTerraformOnly && setting.Value != nil:
			// Terraform accepts null for a read-only attribute.
			m.addLocation(setting.NameRange, impact(m.instance.GetPresence(object, m.name)))
		default:
			m.addLocation(setting.NameRange, affected)
		}
	}
}

func (m *matcher) evaluateOmission(object *Object) impact {
	isRequirement := m.newField != nil && m.newField.Required
	// A member of an object type may be null, and may be omitted where the attribute is written as a block.
	if isRequirement && m.isTerraformOnly && m.instance.Module != nil && (object.Block != nil || len(object.FindSettings(m.name)) > 0) {
		if _, _, parent := m.FindNewField(m.instance.Owner, m.parent); parent != nil && parent.Syntax == model.Attribute {
			return unaffected
		}
	}
	presence := m.instance.GetPresence(object, m.name)
	// The default of a deprecated field has no effect where its successor is set.
	if successor := m.moves[diff.FieldPath{Owner: m.instance.Owner, Field: m.path}]; successor != "" && !isRequirement && m.instance.Module != nil {
		presence = max(presence, m.instance.getPresenceAt(object, successor))
	}
	switch {
	case presence == Present:
		return unaffected
	case presence == MaybePresent || object.IsImplicit && isRequirement:
		return maybeAffected
	}
	return affected
}

func (m *matcher) evaluateRead(read *Read) impact {
	switch {
	case read.isUncertain:
		return maybeAffected
	case m.isTypeBreak():
		return max(evaluateTypedRead(read, m.oldField.Type, m.newField.Type), m.evaluateNullRead(read))
	case read.Kind == NameRead:
		return affected
	}
	return unaffected
}
