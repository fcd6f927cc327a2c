// Package sdkdiff finds the generated files that differ between two releases of a schema.
package sdkdiff

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// ListChangedFiles returns the files that differ between what two schemas generate, when a format needs them.
// It also returns the targets that are left to count as consumers: no change can break the docs.
func ListChangedFiles(before, after *model.Package, targets []string, need changelog.FileNeed) (files []textdiff.File, consumers []string, err error) {
	names := slices.DeleteFunc(slices.Clone(targets), func(name string) bool { return name == diff.Terraform })
	if len(names) == 0 && need == changelog.WholeFiles {
		return nil, nil, model.Errorf(model.Position{}, "this format shows the files that two schemas generate, and needs to know which").
			WithFix("pass --target, one of %s", strings.Join(generator.IDs(), ", "))
	}
	if len(names) == 0 || need == changelog.NoFiles {
		return nil, targets, nil
	}
	sides := []*model.Package{before, after}
	var trees [2][]outtree.Tree
	err = parallel.Each(len(sides), func(i int) (err error) {
		trees[i], _, err = generator.Plan(sides[i], generator.Options{Targets: names})
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	for i, oldTree := range trees[0] {
		prefix := ""
		if len(trees[0]) > 1 {
			prefix = oldTree.Dir + "/"
		}
		// A page links to other pages, so only an SDK's files follow from their owner alone.
		var unchanged map[string]model.OwnerKind
		if slices.Contains(diff.Consumers(), oldTree.Dir) {
			if unchanged, err = findUnchangedOwners(before, after, oldTree.Dir); err != nil {
				return nil, nil, err
			}
		}
		// A patch must leave the compiled files in step with their sources. A page needs only the sources.
		isShown := func(file outtree.File) bool { return !file.IsCompiled || need == changelog.WholeFiles }
		files = append(files, compareFiles(prefix, xslices.Filter(oldTree.Files, isShown), xslices.Filter(trees[1][i].Files, isShown), unchanged)...)
	}
	slices.SortFunc(files, func(a, b textdiff.File) int { return strings.Compare(a.Path(), b.Path()) })
	return files, slices.DeleteFunc(slices.Clone(targets), func(name string) bool { return !slices.Contains(diff.Consumers(), name) }), nil
}

// plannedPair is one path on both sides. A side that lacks it has the zero value.
type plannedPair [2]outtree.File

// compareFiles prints the files that may differ, and returns those that do.
func compareFiles(prefix string, before, after []outtree.File, unchanged map[string]model.OwnerKind) []textdiff.File {
	byPath := make(map[string]*plannedPair, len(after))
	var pairs, skipped, samples []*plannedPair
	for side, files := range [2][]outtree.File{before, after} {
		for _, file := range files {
			if byPath[file.Path] == nil {
				byPath[file.Path] = new(plannedPair)
				pairs = append(pairs, byPath[file.Path])
			}
			byPath[file.Path][side] = file
		}
	}
	// The version is the one fact about the whole package that may differ here. One file
	// of each category shows whether the target prints it for every owner.
	sampled := map[string]bool{}
	pairs = slices.DeleteFunc(pairs, func(pair *plannedPair) bool {
		kind, skips := unchanged[pair[0].Owner]
		if !skips || pair[0].Owner != pair[1].Owner {
			return false
		}
		if category := kind.String() + path.Ext(pair[0].Path); sampled[category] {
			skipped = append(skipped, pair)
		} else {
			sampled[category], samples = true, append(samples, pair)
		}
		return true
	})
	changed := printPairs(prefix, samples)
	if len(changed) > 0 {
		pairs = append(pairs, skipped...)
	}
	return append(changed, printPairs(prefix, pairs)...)
}

func printPairs(prefix string, pairs []*plannedPair) []textdiff.File {
	files := make([]textdiff.File, len(pairs))
	_ = parallel.EachWith(len(pairs), func(printers *[2]printer.Printer, i int) error { // No job fails.
		pair := pairs[i]
		for side, file := range pair {
			if printers[side] = (printer.Printer{Buf: printers[side].Buf[:0]}); file.Print != nil {
				file.Print(&printers[side])
			}
		}
		if pair[0].Path == pair[1].Path && bytes.Equal(printers[0].Buf, printers[1].Buf) {
			return nil
		}
		for side, version := range [2]*textdiff.Version{&files[i].Old, &files[i].New} {
			if pair[side].Print != nil {
				files[i].IsCompiled = pair[side].IsCompiled
				*version = textdiff.Version{Path: prefix + pair[side].Path, Mode: textdiff.Regular, Text: string(printers[side].Buf)}
			}
		}
		return nil
	})
	return slices.DeleteFunc(files, func(file textdiff.File) bool { return file.Path() == "" })
}
