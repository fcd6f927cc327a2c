package usage

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/sensitivity"
	"github.com/schemagen/schemagen/model"
)

// SensitiveAddedRule is the ID of the rule for a field that becomes sensitive.
const SensitiveAddedRule = "sensitive-added"

// SensitiveUse is an argument that rejects a value of an instance which a change makes sensitive.
type SensitiveUse struct {
	// Sink has no Block when the value could not be followed.
	sensitivity.Sink
	Instance *Instance
	// NeedsMigration indicates that the value is sensitive only once it is read from its successor.
	NeedsMigration bool
}

// GetLocation returns the location of the argument.
func (s *SensitiveUse) GetLocation() diff.UsageLocation {
	if s.Block == nil {
		return s.Instance.GetLocation(s.Range, false)
	}
	address := strings.TrimSuffix(formatAddress(s.Block.Type, s.Block.Labels...), ".")
	return diff.UsageLocation{
		Address: s.Module.QualifyAddress(address), File: s.Range.Filename, Line: s.Range.Start.Line, InDoubt: !s.IsCertain || s.Module.IsTerraformOnly,
	}
}

// listSensitivePaths returns the paths beneath a field of the new release, or beneath an owner, that are sensitive only there.
// The paths start with path. oldField and newField may be nil.
func listSensitivePaths(path string, oldField, newField *model.Field) (paths []string) {
	switch {
	case newField == nil || oldField != nil && oldField.Sensitive:
	case newField.Sensitive:
		return []string{path}
	case newField.Shape() == nil || oldField != nil && oldField.Shape() == newField.Shape():
	default:
		for _, inner := range newField.Shape().Fields {
			var oldInner *model.Field
			if oldField != nil && oldField.Shape() != nil {
				oldInner = oldField.Shape().Field(inner.Name)
			}
			paths = append(paths, listSensitivePaths(model.JoinPath(path, inner.Name), oldInner, inner)...)
		}
	}
	return paths
}

// sensitiveField is a field that a change makes sensitive. One of shapes, the bodies of its owner, declares each of its ancestors.
type sensitiveField struct {
	path           string
	shapes         []*model.Shape
	needsMigration bool
}

// listSensitiveFields returns the fields that a change at one path makes sensitive, under each name by which they may be read.
func (u *Upgrade) listSensitiveFields(change *diff.Change, path diff.FieldPath) (fields []sensitiveField) {
	oldField := path.Owner.Body.FieldAt(path.Field)
	newOwner, newPath, newField := u.FindNewField(path.Owner, path.Field)
	add := func(paths []string, needsMigration bool) {
		for _, each := range slices.Compact(paths) {
			fields = append(fields, sensitiveField{each, []*model.Shape{newOwner.Body, path.Owner.Body}, needsMigration})
		}
	}
	switch migration := change.Migration; {
	case migration != nil && migration.Kind == diff.RenameOwner:
		if newOwner = u.NewPackage.Find(path.Owner.Kind, migration.Target); newOwner != nil {
			add(listSensitivePaths("", newBodyField(path.Owner), newBodyField(newOwner)), true)
		}
	case newOwner == nil:
	case migration != nil && migration.Kind == diff.MoveField:
		parent, _ := SplitPath(newPath)
		add(listSensitivePaths(path.Field, oldField, newOwner.Body.FieldAt(migration.ResolveTarget(parent))), true)
	case change.Rule == SensitiveAddedRule:
		add([]string{path.Field, newPath}, false)
	case oldField == nil && path.Field != "":
		add(listSensitivePaths(newPath, nil, newField), false)
	}
	return fields
}

// newBodyField represents an owner as a field.
func newBodyField(owner *model.Owner) *model.Field {
	return &model.Field{Type: &model.Type{Kind: model.Object, Shape: owner.Body}}
}

// markInstance returns the value of one instance in which only the field is marked.
func (f *sensitiveField) markInstance(instance *Instance, value *sensitivity.Value) *sensitivity.Value {
	for path := f.path; path != ""; {
		parent, name := SplitPath(path)
		value, path = sensitivity.NewObject(name, value), parent
		index := slices.IndexFunc(f.shapes, func(shape *model.Shape) bool { return shape.FieldAt(parent) != nil })
		if index < 0 {
			continue
		}
		// An empty collection has no mark. A reference to the field shows that it has elements.
		switch fieldType, hasElements := f.shapes[index].FieldAt(parent).Type, len(instance.Objects[parent]) > 0 || len(instance.Reads[f.path]) > 0; {
		case !fieldType.IsCollection():
		case hasElements:
			value = sensitivity.NewCollection(value, IsSequence(fieldType))
		default:
			value = sensitivity.NewOptionalCollection(value, IsSequence(fieldType))
		}
		if f.shapes[index].FieldAt(parent).Type.Kind == model.Set {
			value = value.CollapseMarks()
		}
	}
	return value
}

// ListSensitiveUses returns the arguments that reject a value which a change of the upgrade's report makes sensitive.
func (u *Upgrade) ListSensitiveUses(change *diff.Change) []SensitiveUse {
	if u.sensitiveUses == nil {
		u.sensitiveUses = u.findSensitiveUses()
	}
	return u.sensitiveUses[change]
}

func (u *Upgrade) findSensitiveUses() map[*diff.Change][]SensitiveUse {
	type source struct {
		change *diff.Change
		use    SensitiveUse
	}
	var sources []source
	values := sensitivity.Sources{}
	for i := range u.Report.Changes {
		change := &u.Report.Changes[i]
		for _, path := range change.Paths {
			instances := u.ListInstances(path.Owner)
			if len(instances) == 0 || !u.hasConfiguration {
				continue
			}
			for _, field := range u.listSensitiveFields(change, path) {
				for _, instance := range instances {
					if instance.Module == nil || len(instance.TypeRanges) == 0 {
						continue
					} else if values[instance.Module] == nil {
						values[instance.Module] = map[string]*sensitivity.Value{}
					}
					byAddress, address := values[instance.Module], strings.TrimPrefix(instance.Location.Address, instance.Module.Address+".")
					byAddress[address] = sensitivity.Join(byAddress[address], field.markInstance(instance, sensitivity.NewSource(len(sources))))
					sources = append(sources, source{change, SensitiveUse{Instance: instance, NeedsMigration: field.needsMigration}})
				}
			}
		}
	}
	uses := map[*diff.Change][]SensitiveUse{}
	if len(sources) == 0 {
		return uses
	}
	sinks, isComplete := sensitivity.FindSinks(u.configuredModules, values)
	for index := range sources {
		if !isComplete {
			sinks = append(sinks, sensitivity.Sink{Source: index})
		}
	}
	for _, sink := range sinks {
		each := sources[sink.Source]
		each.use.Sink = sink
		uses[each.change] = append(uses[each.change], each.use)
	}
	return uses
}

// locateSensitiveUses returns where Terraform rejects, or may reject, a value that a change makes sensitive.
func (u *Upgrade) locateSensitiveUses(change *diff.Change) (locations []diff.UsageLocation) {
	for _, use := range u.ListSensitiveUses(change) {
		if !use.NeedsMigration {
			locations = append(locations, use.GetLocation())
		}
	}
	if change.Rule != SensitiveAddedRule || change.Concerns&diff.Outputs == 0 {
		return locations
	}
	for _, module := range u.modules {
		if !u.modulesInState[module.Address] || slices.ContainsFunc(change.Paths, func(path diff.FieldPath) bool { return len(u.ListInstances(path.Owner)) > 0 }) {
			locations = append(locations, locateUnreadSources(module))
		}
	}
	return locations
}

// promoteToBreak makes a change a break of Terraform configuration at the locations.
func (u *Upgrade) promoteToBreak(change *diff.Change, locations []diff.UsageLocation) {
	step := "Add " + diff.Code("sensitive = true") + " to each root output that shows it, and keep it out of " + diff.Code("for_each") + " and import IDs."
	if change.Severity == diff.Breaking {
		u.addUses(change)
		step = strings.TrimSpace(change.Upgrade + " " + step)
	} else {
		change.Severity, change.Unbroken = diff.Breaking, change.Severity
	}
	if !slices.Contains(change.Breaks, diff.Terraform) {
		change.Breaks = append([]string{diff.Terraform}, change.Breaks...)
		change.Verdicts = append([]diff.Verdict{{Consumer: diff.Terraform, Symbol: change.Path, Effect: "is sensitive, which fails the plan where it is used"}}, change.Verdicts...)
	}
	change.Upgrade, change.Uses = step, sortLocations(append(change.Uses, locations...))
}
