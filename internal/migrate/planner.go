// Package migrate edits Terraform configuration for a new release of a provider, from the migration of each change.
//
// It makes only the edits that are stated and keep the meaning of the configuration, and reports why it skipped the others.
package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/successor"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// planner gathers the edits of every file.
type planner struct {
	editors map[string]*editor
	// undoLog reverts each step so far, so that a migration which cannot be completed leaves nothing behind.
	undoLog []func()
	// additions holds what is added to each object.
	additions map[*usage.Object]*addition
	isRenamed map[renamedField]bool
	// isMigrated marks the settings that the migration of another has rewritten or deleted.
	isMigrated map[*usage.Setting]bool
	// isDeclared marks the addresses that an edit declares.
	isDeclared map[declaredAddress]bool
	// isMadeSensitive marks the outputs that an edit declares sensitive.
	isMadeSensitive map[*tfconfig.Block]bool
	// lifecycles holds an object for each lifecycle block that is added to.
	lifecycles map[*hclsyntax.Block]*usage.Object
	// documentedReferences caches [planner.listDocumentedReferences].
	documentedReferences map[*model.Owner]map[string][]*attributeReference
	upgradeState
	plan *Plan
}

// upgradeState is the planner's state for the upgrade that it is applying.
type upgradeState struct {
	finder *successor.Finder
	// successorTypes maps a type to its stated successor.
	successorTypes map[string]string
	// ownerChanges holds the changes of each owner, as in [migrator].
	ownerChanges map[*model.Owner]map[string][]*diff.Change
	// hasNewType has an entry for each instance that has been migrated.
	hasNewType map[*usage.Instance]bool
	// instancesByBlock is filled in by [migrator.migrateParent].
	instancesByBlock map[*tfconfig.Block]*usage.Instance
}

// renamedField is the new name of a setting that stays in its object.
type renamedField struct {
	object *usage.Object
	name   string
}

type declaredAddress struct {
	module *tfconfig.Module
	owner  *model.Owner
	name   string
}

// migrator applies the changes of one upgrade to one instance.
type migrator struct {
	*planner
	*usage.Upgrade
	*usage.Instance
	// changes holds the changes of the instance's owner whose migration may be applied, by field path.
	changes  map[string][]*diff.Change
	newOwner *model.Owner
}

// NewPlan computes the edits for some upgrades of the same sources. It writes nothing.
func NewPlan(sources *usage.Sources, upgrades []*usage.Upgrade) (*Plan, error) {
	p := &planner{
		editors: map[string]*editor{}, additions: map[*usage.Object]*addition{}, isRenamed: map[renamedField]bool{},
		isMigrated: map[*usage.Setting]bool{}, lifecycles: map[*hclsyntax.Block]*usage.Object{}, documentedReferences: map[*model.Owner]map[string][]*attributeReference{},
		isMadeSensitive: map[*tfconfig.Block]bool{},
		isDeclared:      map[declaredAddress]bool{}, plan: &Plan{skipReasons: map[skipKey][]string{}, unreadModules: sources.ListUnread(), lacksDocs: map[string]bool{}},
	}
	if err := p.addEditors(sources); err != nil {
		return nil, err
	}
	for _, upgrade := range upgrades {
		p.migrateUpgrade(upgrade)
	}
	return p.plan, p.plan.renderFiles(p.editors)
}

func (p *planner) addEditors(sources *usage.Sources) error {
	var roots []string
	for _, name := range sources.ConfigurationPaths {
		if tfconfig.ClassifyFile(name) != tfconfig.NotConfiguration && !isDirectory(name) {
			return model.Errorf(model.Position{File: name}, "--fix needs whole modules, to edit every reference, and this is a file").WithFix("pass its directory to --used-by")
		}
		root, err := tfconfig.ResolvePath(name)
		if err != nil {
			return err
		}
		roots = append(roots, root)
	}
	if len(roots) == 0 {
		return model.Errorf(model.Position{}, "--fix needs Terraform configuration to edit").WithFix("pass its directory to --used-by")
	}
	for _, module := range sources.ListModules() {
		for _, file := range module.Files {
			realName, _ := tfconfig.ResolvePath(file.Name) // Without it, the file is beneath no root.
			p.editors[file.Name] = &editor{file: file, realName: realName, readOnlyReason: getReadOnlyReason(module, file, realName, roots)}
		}
	}
	return nil
}

func getReadOnlyReason(module *tfconfig.Module, file *tfconfig.File, realName string, roots []string) string {
	switch {
	case module.IsInstalled || slices.Contains(strings.Split(filepath.ToSlash(realName), "/"), ".terraform"):
		return "it is in an installed module"
	case file.IsJSON:
		return "it is in JSON syntax"
	case !file.IsVerbatim:
		return "its file is generated, or is not UTF-8 with LF or CRLF line endings"
	case !slices.ContainsFunc(roots, func(root string) bool {
		relative, err := filepath.Rel(root, realName)
		return err == nil && filepath.IsLocal(relative)
	}):
		return "its file is outside the --used-by paths"
	}
	return ""
}

// removalRules are the rules of the changes for which docs can state a successor.
var removalRules = []string{diff.OwnerRemoved, "owner-renamed", "field-removed", "field-renamed"}

func hasDocs(pkg *model.Package) bool {
	return slices.ContainsFunc(pkg.Owners, func(owner *model.Owner) bool { return owner.Page != nil })
}

func (p *planner) migrateUpgrade(upgrade *usage.Upgrade) {
	byOwner := map[*model.Owner]map[string][]*diff.Change{}
	p.upgradeState = upgradeState{ownerChanges: byOwner, successorTypes: map[string]string{}, hasNewType: map[*usage.Instance]bool{}}
	p.finder = successor.NewFinder(upgrade.Package, upgrade.NewPackage)
	lacksDocs := !hasDocs(upgrade.Package) || !hasDocs(upgrade.NewPackage)
	for i := range upgrade.Report.Changes {
		change := &upgrade.Report.Changes[i]
		if lacksDocs && slices.Contains(removalRules, change.Rule) {
			p.plan.lacksDocs[change.ID] = true
		}
		if change.Migration == nil || change.Guess || change.Accepted != "" {
			continue
		}
		for _, path := range change.Paths {
			if path.Owner == nil {
				continue
			} else if change.Migration.Kind == diff.RenameOwner {
				p.successorTypes[path.Owner.Name] = change.Migration.Target
			}
			if byOwner[path.Owner] == nil {
				byOwner[path.Owner] = map[string][]*diff.Change{}
			}
			byOwner[path.Owner][path.Field] = append(byOwner[path.Owner][path.Field], change)
		}
	}
	for _, owner := range slices.SortedFunc(maps.Keys(byOwner), model.CompareOwners) {
		for _, instance := range upgrade.ListInstances(owner) {
			// A Terraform-only module shares files with its OpenTofu copy, and would repeat their edits.
			if instance.Module != nil && !instance.Module.IsTerraformOnly {
				p.migrateOnce(upgrade, instance)
			}
		}
	}
	p.migrateOutputs(upgrade)
}

// migrateOnce migrates an instance unless that has been done, and reports whether it has a new type.
func (p *planner) migrateOnce(upgrade *usage.Upgrade, instance *usage.Instance) bool {
	if _, isVisited := p.hasNewType[instance]; !isVisited {
		p.hasNewType[instance] = false // This ends a cycle.
		p.hasNewType[instance] = (&migrator{planner: p, Upgrade: upgrade, Instance: instance, changes: p.ownerChanges[instance.Owner]}).migrateInstance()
	}
	return p.hasNewType[instance]
}

// findChange returns the change at a path whose migration is of one kind, or nil.
func (m *migrator) findChange(path string, kind diff.MigrationKind) *diff.Change {
	return selectChange(m.changes[path], kind)
}

func selectChange(changes []*diff.Change, kind diff.MigrationKind) *diff.Change {
	return xslices.Find(changes, func(change *diff.Change) bool { return change.Migration.Kind == kind })
}

func (m *migrator) migrateInstance() (hasNewType bool) {
	if change := m.findChange("", diff.RenameOwner); change != nil {
		m.newOwner = m.NewPackage.Find(m.Owner.Kind, change.Migration.Target)
		// A type that is only deprecated still works, which is better than a new import.
		isNeeded := change.Migration.SupportsMoved || m.Owner.Kind != model.Resource || m.NewPackage.Find(m.Owner.Kind, m.Owner.Name) == nil
		if m.newOwner != nil && isNeeded {
			renaming := *m
			renaming.changes = m.addStatedMoves(change)
			if err := m.checkParents(); err != nil {
				m.recordSkip(change, err)
			} else if m.tryEdit(change, func() error { return cmp.Or(renaming.renameOwner(change.Migration), m.migrateSensitiveUses(change)) }) {
				return true
			}
		}
	}
	if m.newOwner = m.NewPackage.Find(m.Owner.Kind, m.Owner.Name); m.newOwner != nil {
		_ = m.migrateContent(lenientMode) // In this mode a failure is recorded where it happens.
	}
	return false
}

func (m *migrator) migrateContent(mode migrationMode) error {
	for _, object := range m.Objects[""] {
		root := &node{object: object, oldShape: m.Owner.Body, newShape: m.newOwner.Body, isConstructor: object.Constructor != nil}
		if m.Block != nil {
			m.replaceParentNames(root, mode)
		}
		if err := m.migrateObject(root, mode); err != nil {
			return err
		}
	}
	return m.migrateReads(mode)
}

// tryEdit runs the steps of one migration. If they fail, it reverts them and records the reason under change, unless that is nil.
func (m *migrator) tryEdit(change *diff.Change, steps func() error) (succeeded bool) {
	mark := len(m.undoLog)
	err := steps()
	if err == nil {
		return true
	}
	for _, undo := range slices.Backward(m.undoLog[mark:]) {
		undo()
	}
	m.undoLog = m.undoLog[:mark]
	if change != nil {
		m.recordSkip(change, err)
	}
	return false
}

func (m *migrator) recordSkip(change *diff.Change, reason error) {
	key := skipKey{change.ID, m.Location.Address, filepath.Dir(m.Location.File)}
	if !slices.Contains(m.plan.skipReasons[key], reason.Error()) {
		m.plan.skipReasons[key] = append(m.plan.skipReasons[key], reason.Error())
	}
}

// getEditor returns the editor of a range's file, or why the file cannot be edited.
func (p *planner) getEditor(source hcl.Range) (*editor, error) {
	found := p.editors[source.Filename]
	if found == nil {
		return nil, errors.New("it has no block to edit")
	} else if found.readOnlyReason != "" {
		return nil, errors.New(found.readOnlyReason)
	}
	return found, nil
}

// replaceRange records an edit of a range.
func (p *planner) replaceRange(source hcl.Range, generate func(e *editor) string) error {
	e, err := p.getEditor(source)
	if err != nil {
		return err
	}
	appendWithUndo(p, &e.edits, &edit{start: source.Start.Byte, end: source.End.Byte, generateText: func() string { return generate(e) }})
	return nil
}

func (p *planner) replaceText(source hcl.Range, text string) error {
	return p.replaceRange(source, func(*editor) string { return text })
}

// wrapRange records an edit that puts the text of a range, with its own edits, into a format.
func (p *planner) wrapRange(source hcl.Range, format string) error {
	return p.replaceRange(source, func(e *editor) string { return fmt.Sprintf(format, e.renderEdits(source)) })
}

func appendWithUndo[S ~[]T, T any](p *planner, list *S, item T) {
	*list = append(*list, item)
	p.undoLog = append(p.undoLog, func() { *list = (*list)[:len(*list)-1] })
}

// setWithUndo adds a key that the map lacks.
func setWithUndo[K comparable, V any](p *planner, entries map[K]V, key K, value V) {
	entries[key] = value
	p.undoLog = append(p.undoLog, func() { delete(entries, key) })
}
