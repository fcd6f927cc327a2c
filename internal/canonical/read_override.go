package canonical

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xmaps"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// ensureAnnotations returns what an owner holds for a path. A new one gets the position.
func ensureAnnotations(o *model.Owner, path string, pos model.Position) *model.FieldAnnotations {
	return xmaps.GetOrCreate(&o.Annotations, path, func() *model.FieldAnnotations { return &model.FieldAnnotations{Pos: pos} })
}

func hasOverride(use *model.FieldAnnotations) bool {
	return use != nil && (use.Override.Stated() != 0 || len(use.Pins) > 0)
}

// readOverrides reads every override block, once all owners are complete.
func (d *decoder) readOverrides() {
	d.removedOwners = map[string]*model.Owner{}
	for _, declared := range d.overrides {
		d.file = declared.file
		d.readBlock(declared.node, (*blockReader).readOverride)
	}
	d.pkg.RemovedOwners = slices.SortedFunc(maps.Values(d.removedOwners), model.CompareOwners)
}

// readOverride reads the user's facts about an owner. A new release may remove the
// owner, so a missing one is a warning, unless the block states a successor.
func (b *blockReader) readOverride() {
	ownerPath := b.decodeLabel(b.node)
	owner, exists := b.removedOwners[ownerPath], false
	if declared := b.owners[ownerPath]; declared != nil {
		owner, exists = declared.owner, true
	} else if owner == nil {
		owner = newRemovedOwner(b.pkg.Host, ownerPath)
	}
	b.readOverrideAt(owner, "")
	for n := range b.readBlocks("field") {
		b.readBlock(n, func(b *blockReader) {
			b.readOverrideAt(owner, b.decodeLabel(n))
			if exists {
				b.checkOverride(owner, n.Text)
			}
		})
	}
	switch {
	case exists:
	case hasSuccessor(b.node):
		b.removedOwners[ownerPath] = owner
	default:
		b.reportDiagnostic(model.Warning, b.node, "remove the override", "this override has no effect: there is no %q", ownerPath)
		b.deferSuggestion(b.node, ownerPath, maps.Keys(b.owners))
	}
}

func hasSuccessor(n *syntax.Node) bool {
	return n.Item("successor") != nil || slices.ContainsFunc(n.Items, func(field syntax.Node) bool { return field.Item("successor") != nil })
}

// newRemovedOwner is the inverse of [model.Owner.Path]. A Pulumi token is taken for a resource's.
func newRemovedOwner(host model.Host, ownerPath string) *model.Owner {
	owner := &model.Owner{Kind: model.Resource, Name: ownerPath, Body: &model.Shape{}}
	for _, info := range model.OwnerKinds(host) {
		name, hasPrefix := strings.CutPrefix(ownerPath, info.PathPrefix)
		if hasPrefix && (strings.HasSuffix(info.PathPrefix, ".") || name == "") {
			owner.Kind, owner.Name = info.Kind, name
		}
	}
	return owner
}

// readOverrideAt adds the block's arguments to those that other blocks gave for the same path.
func (b *blockReader) readOverrideAt(owner *model.Owner, path string) {
	var given model.FieldAnnotations
	bindOverrideArguments(b, &given)
	b.validateFacts(&given.Override)
	if !hasOverride(&given) {
		return
	}
	facts, use := given.Override, ensureAnnotations(owner, path, b.getPosition(b.node))
	if !hasOverride(use) {
		use.Pos = b.getPosition(b.node)
	}
	for _, name := range (use.Override.Stated() & facts.Stated()).Names() {
		b.reportDuplicate(cmp.Or(b.node.Item(name), b.node), use.Pos)
	}
	use.Override.Assign(&facts, facts.Stated())
	for _, runtime := range slices.Sorted(maps.Keys(given.Pins)) {
		if use.Pins[runtime] != "" {
			b.reportDuplicate(b.node.Item("pin"), use.Pos)
		}
		b.readPin(use, runtime, given.Pins[runtime])
	}
}

func (b *blockReader) readPin(use *model.FieldAnnotations, runtime, name string) {
	switch at := b.node.Item("pin"); {
	case !slices.Contains(runtimes, runtime):
		b.reportError(at, suggestName(runtime, runtimes), "there is no runtime %q", runtime)
	case !syntax.IsWord(name) || strings.Contains(name, "-"):
		b.reportError(at, "use a letter, then letters, digits and _", "%q cannot be the name of a class", name)
	default:
		xmaps.Set(&use.Pins, runtime, name)
	}
}

func (b *blockReader) checkOverride(owner *model.Owner, path string) {
	f, siblings := findField(owner.Body, path)
	if f != nil {
		b.checkFacts(f.Type, nil)
		return
	}
	if hasSuccessor(b.node) {
		return
	}
	names := xslices.Map(siblings.Fields, func(sibling *model.Field) string { return sibling.Name })
	b.reportDiagnostic(model.Warning, b.node, text.FormatSuggestion(path[strings.LastIndexByte(path, '.')+1:], names, "remove the override"),
		"this override has no effect: %s has no field %q", owner.Path(), path)
}

// findField finds the field at a dotted path. Failing that, it returns the last shape that it reached.
func findField(shape *model.Shape, path string) (*model.Field, *model.Shape) {
	for {
		if f := shape.Field(path); f != nil {
			return f, shape
		}
		name, rest, _ := strings.Cut(path, ".")
		f := shape.Field(name)
		if f == nil || f.Shape() == nil {
			return nil, shape
		}
		shape, path = f.Shape(), rest
	}
}
