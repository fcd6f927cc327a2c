package canonical

import (
	"maps"
	"slices"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// ApplyOverrides adds a file of override blocks to a package that is being loaded from any source.
// Its facts take precedence over the package's own overrides.
func ApplyOverrides(pkg *model.Package, src *source.Source) model.Diagnostics {
	position := model.Position{File: src.Name}
	if src.IsDirectory {
		return model.Diagnostics{model.Errorf(position, "--overrides takes a file, and this is a directory").WithFix("name a file of override blocks")}
	}
	parsed := parseFile(&syntax.File{Name: src.Name, Text: string(text.Decode(src.Data))}, "")
	d := &decoder{file: parsed, diagnostics: parsed.diagnostics, schema: &schema{
		pkg: &model.Package{Host: pkg.Host}, directory: &schemaDirectory{Source: src}, owners: map[string]*declaration{},
	}}
	for _, owner := range pkg.Owners {
		d.owners[owner.Path()] = &declaration{owner: &model.Owner{Kind: owner.Kind, Name: owner.Name, Body: owner.Body}}
	}
	for i := range parsed.items {
		if n := &parsed.items[i]; n.IsBlock() && n.Name == "override" {
			d.overrides = append(d.overrides, &declaration{file: parsed, node: n})
		} else {
			d.reportError(n, "keep only override blocks in this file", "unexpected %s in the --overrides file", describeNode(n))
		}
	}
	d.readOverrides()
	for _, owner := range pkg.Owners {
		mergeOverrides(owner, d.owners[owner.Path()].owner)
	}
	removedOwners := indexByPath(pkg.RemovedOwners)
	for ownerPath, owner := range d.removedOwners {
		if removedOwners[ownerPath] == nil {
			removedOwners[ownerPath] = owner
		} else {
			mergeOverrides(removedOwners[ownerPath], owner)
		}
	}
	pkg.RemovedOwners = slices.SortedFunc(maps.Values(removedOwners), model.CompareOwners)
	d.diagnostics.Sort()
	d.addSuggestions(d.diagnostics)
	return d.diagnostics
}

func mergeOverrides(to, from *model.Owner) {
	for path, given := range from.Annotations {
		ensureAnnotations(to, path, given.Pos).Override.Assign(&given.Override, given.Override.Stated())
		for runtime, name := range given.Pins {
			Pin{Owner: to, Path: path, Runtime: runtime, Name: name}.ApplyToOwner()
		}
	}
}

func indexByPath(owners []*model.Owner) map[string]*model.Owner {
	index := make(map[string]*model.Owner, len(owners))
	for _, owner := range owners {
		index[owner.Path()] = owner
	}
	return index
}
