package canonical

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/xmaps"
	"github.com/schemagen/schemagen/model"
)

// Pin fixes the name that a runtime gives an owner, or the type of its field at a path.
type Pin struct {
	Owner               *model.Owner
	Path, Runtime, Name string
}

// ApplyToOwner sets the pin on its owner.
func (p Pin) ApplyToOwner() {
	use := ensureAnnotations(p.Owner, p.Path, p.Owner.Pos)
	xmaps.Set(&use.Pins, p.Runtime, p.Name)
}

// AddPins saves pins with the user's overrides.
func (d *ImportPlan) AddPins(pins []Pin) {
	if len(pins) == 0 {
		return
	}
	pinnedOwners := map[*model.Owner]*model.Owner{}
	for _, pin := range pins {
		pinnedOwners[pin.Owner] = cmp.Or(pinnedOwners[pin.Owner], &model.Owner{Kind: pin.Owner.Kind, Name: pin.Owner.Name, Pulumi: pin.Owner.Pulumi})
		pin.Owner = pinnedOwners[pin.Owner]
		pin.ApplyToOwner()
	}
	owners := slices.SortedFunc(maps.Values(pinnedOwners), model.CompareOwners)
	d.appendOverrides("# These keep the class names that were published before " + cmp.Or(d.After.Version, "this release") + ".\n" + writeOverrides(owners, "")[overridesFile])
}

// getFileContent returns a file of the user's, with the planned edits.
func (d *ImportPlan) getFileContent(path string) string {
	if content, edited := d.edits[path]; edited || d.existingFiles[path] == nil {
		return content
	}
	return d.existingFiles[path].Text
}

// appendOverrides adds blocks unless they are there already, as after an import that was interrupted.
func (d *ImportPlan) appendOverrides(blocks string) {
	if content := d.getFileContent(overridesFile); !strings.Contains(content, blocks) {
		d.edits[overridesFile] = strings.TrimLeft(strings.TrimRight(content, "\n")+"\n\n", "\n") + blocks
	}
}

func (d *ImportPlan) addOverrides(owners []*model.Owner) error {
	// The Markdown files of earlier overrides keep their names.
	files := writeOverrides(owners, fmt.Sprintf("overrides-%04x", uint16(xxhash.Sum64String(d.getFileContent(overridesFile)))))
	d.appendOverrides(files[overridesFile])
	delete(files, overridesFile)
	return d.planNewFiles(files)
}

// listNewOverrides returns the facts and pins of a release's overrides that the directory lacks. The directory's
// own value of a fact stays, and is an error if it differs from that of a release loaded with overridesName.
func listNewOverrides(before, release *model.Package, overridesName string) (owners []*model.Owner, conflicts model.Diagnostics) {
	earlierOwners := indexByPath(listOverridableOwners(before))
	for _, owner := range listOverridableOwners(release) {
		earlier := earlierOwners[owner.Path()]
		if earlier == nil {
			owners = append(owners, owner)
			continue
		}
		rest := *owner
		rest.Annotations = maps.Clone(owner.Annotations)
		for _, path := range slices.Sorted(maps.Keys(owner.Annotations)) {
			stored := earlier.Annotations[path]
			if !hasOverride(stored) {
				continue
			}
			var isConflict bool
			rest.Annotations[path], isConflict = subtractOverride(owner.Annotations[path], stored)
			if isConflict && overridesName != "" {
				conflicts = append(conflicts, model.Errorf(stored.Pos, "%s gives another value than this override of %s", overridesName, strings.TrimSuffix(owner.Path()+"."+path, ".")).
					WithFix("change or remove this one, and import again"))
			}
		}
		owners = append(owners, &rest)
	}
	return owners, conflicts
}

// subtractOverride returns what given states and stored does not, and whether they disagree on the rest.
func subtractOverride(given, stored *model.FieldAnnotations) (rest *model.FieldAnnotations, isConflict bool) {
	rest = &model.FieldAnnotations{Pins: maps.Clone(given.Pins)}
	rest.Override.Assign(&given.Override, given.Override.Stated()&^stored.Override.Stated())
	var givenFacts, storedFacts model.Facts
	shared := given.Override.Stated() & stored.Override.Stated()
	givenFacts.Assign(&given.Override, shared)
	storedFacts.Assign(&stored.Override, shared)
	isConflict = !givenFacts.Equal(&storedFacts)
	for runtime, name := range stored.Pins {
		isConflict = isConflict || cmp.Or(given.Pins[runtime], name) != name
		delete(rest.Pins, runtime)
	}
	if len(rest.Pins) == 0 {
		rest.Pins = nil
	}
	return rest, isConflict
}

// moveOverrides takes the override blocks, with their comments, out of an imported file that is about to be replaced.
func (d *ImportPlan) moveOverrides(parsed *parsedFile) {
	isOverride := func(n syntax.Node) bool { return n.Name == "override" }
	if !d.history.ListsFile(parsed.path) || !slices.ContainsFunc(parsed.items, isOverride) {
		return
	}
	editable, _ := hclwrite.ParseConfig([]byte(parsed.Text), parsed.Name, hcl.InitialPos) // It has been parsed before.
	var moved []string
	for _, block := range editable.Body().Blocks() {
		if block.Type() == "override" {
			moved = append(moved, strings.TrimSpace(string(hclwrite.Format(rebaseFileCalls(block.BuildTokens(nil), path.Dir(parsed.path)).Bytes())))+"\n")
			editable.Body().RemoveBlock(block)
		}
	}
	d.hasMovedOverrides[parsed.path] = d.history.HasWritten(parsed.path, strings.TrimSpace(string(editable.Bytes()))+"\n")
	d.appendOverrides(strings.Join(moved, "\n"))
	d.Notes = append(d.Notes, model.Notef("the overrides in %s move to %s", parsed.Name, overridesFile))
}

// rebaseFileCalls returns tokens with the path of each file("PATH") relative to the schema's directory instead of to directory.
func rebaseFileCalls(tokens hclwrite.Tokens, directory string) hclwrite.Tokens {
	rebased := slices.Clone(tokens)
	for i, token := range tokens {
		if token.Type == hclsyntax.TokenQuotedLit && i >= 3 && tokens[i-2].Type == hclsyntax.TokenOParen && string(tokens[i-3].Bytes) == "file" {
			rebased[i] = &hclwrite.Token{Type: token.Type, Bytes: []byte(path.Join(directory, string(token.Bytes)))}
		}
	}
	return rebased
}

// copyExistingDocs returns a release that comes without docs as a copy that has those of the last one.
func (d *ImportPlan) copyExistingDocs(before, release *model.Package) *model.Package {
	if slices.ContainsFunc(release.Owners, isDocumented) || release.Documents != nil {
		return release
	}
	d.keepsDocs = true
	documented := *release
	documented.Owners, documented.Documents = slices.Clone(release.Owners), before.Documents
	kept := 0
	for i, owner := range release.Owners {
		earlier := before.Find(owner.Kind, owner.Name)
		if earlier == nil || !isDocumented(earlier) {
			continue
		}
		owner = cloneOwner(owner)
		documented.Owners[i], owner.Page = owner, earlier.Page
		kept++
		for path, use := range earlier.Annotations {
			if f, _ := findField(owner.Body, path); f != nil || path == "" {
				ensureAnnotations(owner, path, use.Pos).Docs = use.Docs
			}
		}
	}
	if kept > 0 {
		d.Notes = append(d.Notes, model.Notef("kept the docs that the directory had (%d pages)", kept).WithFix("pass --docs to replace them"))
	}
	return &documented
}

// cloneOwner returns a copy whose annotations can be modified.
func cloneOwner(owner *model.Owner) *model.Owner {
	clone := *owner
	clone.Annotations = make(map[string]*model.FieldAnnotations, len(owner.Annotations))
	for path, annotations := range owner.Annotations {
		clone.Annotations[path] = new(*annotations)
	}
	return &clone
}

func isDocumented(owner *model.Owner) bool {
	for _, use := range owner.Annotations {
		if use.Docs.Stated() != 0 {
			return true
		}
	}
	return owner.Page != nil
}

// releaseFacts are the parts of the package block that specify how to run a release. The user can change the rest.
var releaseFacts = []string{
	"format", "version", "provider_name", "module_format", "plugin_download_url", "support_pack", "allowed_package_names", "parameterization",
	"dependencies",
}

// updatePackage edits the package block in place, so that its comments and the user's settings stay.
func (d *ImportPlan) updatePackage(files []*parsedFile, stated *syntax.Node, before, release *model.Package, settings Settings) error {
	packageFile := listPackageFiles(files)[0]
	named := *release
	named.Name = cmp.Or(settings.Name, before.Name)
	fresh := writePackage(&named)
	expected, _ := (&syntax.File{Text: fresh[PackageFile]}).Parse()
	given := blockBuilder{document: &document{}}
	bindPackageArguments(&given, &model.Package{Source: settings.Source, Modules: settings.Modules, Publishing: settings.Publishing})

	tracksRelease := func(old *syntax.Node) bool {
		if last := stated.Item(old.Name); old.Name == "description" {
			return last != nil && last.Text == computeFingerprint(before.Description)
		}
		return slices.Contains(releaseFacts, old.Name) || areNodesEqual(old, stated.Item(old.Name))
	}
	editable, block := editPackage(packageFile.Text)
	_, freshBlock := editPackage(fresh[PackageFile])
	block.SetLabels([]string{named.Name})
	for _, n := range packageFile.items[0].Items {
		if tracksRelease(&n) && expected[0].Item(n.Name) == nil {
			block.Body().RemoveAttribute(n.Name)
			block.Body().RemoveBlock(block.Body().FirstMatchingBlock(n.Name, nil))
		}
	}
	attachments := Files{}
	for _, n := range expected[0].Items {
		switch old := packageFile.items[0].Item(n.Name); {
		case n.Name == "description" && before.Description == release.Description, n.Name != "description" && areNodesEqual(old, &n):
		case old != nil && !tracksRelease(old) && given.node.Item(n.Name) == nil:
			note := packageFile.Errorf(old.Offset, "kept this %s, though the release has another", n.Name).WithFix("to take the release's, remove it and import again")
			note.Level = model.Note
			d.Notes = append(d.Notes, note)
		case n.IsBlock():
			block.Body().RemoveBlock(block.Body().FirstMatchingBlock(n.Name, nil))
			block.Body().AppendBlock(freshBlock.Body().FirstMatchingBlock(n.Name, nil))
		default:
			block.Body().SetAttributeRaw(n.Name, freshBlock.Body().GetAttribute(n.Name).Expr().BuildTokens(nil))
			if isFileCall(&n) && areNodesEqual(old, &n) {
				d.edits[n.Items[0].Text] = fresh[n.Items[0].Text]
			} else if isFileCall(&n) {
				attachments[n.Items[0].Text] = fresh[n.Items[0].Text]
			}
		}
	}
	if content := string(editable.Bytes()); content != string(hclwrite.Format([]byte(packageFile.Text))) {
		d.edits[packageFile.path] = content
	}
	return d.planNewFiles(attachments)
}

func areNodesEqual(a, b *syntax.Node) bool {
	return a != nil && b != nil && syntax.Equal([]syntax.Node{*a}, []syntax.Node{*b})
}

// editPackage takes text that is known to hold a package block.
func editPackage(text string) (*hclwrite.File, *hclwrite.Block) {
	editable, _ := hclwrite.ParseConfig([]byte(text), "", hcl.InitialPos)
	blocks := editable.Body().Blocks()
	return editable, blocks[slices.IndexFunc(blocks, func(b *hclwrite.Block) bool { return b.Type() == "package" })]
}
