package packagediff

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/model"
)

// maxLines limits one changed text file, since each of its lines takes memory.
const maxLines = 20_000_000

// changedFile is a file that differs, with the results of its analysis.
type changedFile struct {
	textdiff.File
	*comparison
	language scan.Language
	// before and after are the texts without an inline source map.
	before, after string
	// mapChanged is set when an inline source map differs.
	mapChanged bool
	// onlyVersionEdits is set when the texts differ in version numbers alone.
	onlyVersionEdits bool

	// scannedFiles is each side's declarations.
	scannedFiles [2]*scan.File
	// outputTypes holds the classes of a private Python module that the public module outputs re-exports.
	outputTypes map[string]bool
	// unparsedPackage is the package in which the file has public API and did not parse, or nil.
	unparsedPackage *archive.Package
	// hasRiskyRepeat is set when a repeated edit in the file may change behaviour.
	hasRiskyRepeat bool
	// unpairedNodes holds the top-level declarations that only the old side has, and only the new.
	unpairedNodes [2][]*symbolNode
	findings      []finding
	// valueSites caches the result of listValueSites for each side.
	valueSites struct{ Old, New []valueSite }
	// keepsImports caches the result of checkImportEdits.
	keepsImports func() bool
	// secretNames caches the result of getSecretNames.
	secretNames map[string]bool
	texts       []textChange
	// editStats counts the edits that could be churn.
	editStats map[edit]*repeatedEditStats
	// unclassifiedChanges and reformattedChanges are the edits to code, and to signatures, that nothing accounts for.
	unclassifiedChanges, reformattedChanges []textChange
	// isExplained is set when something in the changelog covers the file.
	isExplained bool
	// hasOwnVersion is set when the file states the package's own version.
	hasOwnVersion bool
}

// pairFiles reads the files in parallel, and keeps those that differ.
func (c *comparison) pairFiles() error {
	pairs := pairPaths(c.old, c.new)
	files, runtimes := make([]*changedFile, len(pairs)), make([]string, len(pairs))
	err := parallel.Each(len(pairs), func(i int) error {
		before, oldErr := readVersion(c.old, pairs[i][0])
		after, newErr := readVersion(c.new, pairs[i][1])
		if runtimes[i] = detectRuntime(cmp.Or(after.Text, before.Text)); before != after {
			files[i] = c.newChangedFile(textdiff.File{Old: before, New: after})
		}
		return cmp.Or(oldErr, newErr)
	})
	c.files = slices.DeleteFunc(files, func(f *changedFile) bool { return f == nil })
	slices.SortFunc(c.files, func(a, b *changedFile) int { return strings.Compare(a.Path(), b.Path()) })
	for _, f := range c.files {
		if !f.IsDerived {
			c.sourceCount++
		}
	}
	c.nameConsumers(pairs, runtimes)
	return err
}

func (c *comparison) newChangedFile(file textdiff.File) *changedFile {
	f := &changedFile{File: file, comparison: c, language: scan.DetectLanguage(file.Path()), before: file.Old.Text, after: file.New.Text}
	f.IsDerived = archive.IsDerived(file.Path()) || c.isRecompiled(file)
	f.keepsImports = sync.OnceValue(f.checkImportEdits)
	if f.language == scan.TypeScript {
		var oldMap, newMap string
		f.before, oldMap = archive.CutSourceMap(f.before)
		f.after, newMap = archive.CutSourceMap(f.after)
		f.mapChanged = oldMap != newMap
	}
	return f
}

// isRecompiled reports whether a file only follows its TypeScript source, which is compared in its place.
func (c *comparison) isRecompiled(file textdiff.File) bool {
	if file.New.Path == "" {
		return c.old.IsCompiledCopy(file.Old.Path, file.Old.Text) && !c.new.HasSourceOf(file.Old.Path)
	}
	return c.new.IsCompiledCopy(file.New.Path, file.New.Text)
}

func readVersion(pkg *archive.Package, file archive.File) (textdiff.Version, error) {
	if file.Read == nil {
		return textdiff.Version{}, nil
	}
	text, err := file.Read()
	if len(text) > maxLines && strings.Count(text, "\n") > maxLines {
		return textdiff.Version{}, model.Errorf(model.Position{File: pkg.Source}, "%q has more than the limit of %d lines", file.Path, maxLines).
			WithFix("check that this is the right input")
	}
	return textdiff.Version{Path: file.Path, Mode: file.Mode, Text: text}, err
}

var versionInPath = lazy.Regexp(`\d+(\.\d+)+([-._]?(alpha|beta|a|b|rc|dev|post)[-.]?\d+)*(\+\w+)?`)

// pairPaths pairs equal paths, and then those that differ in a version alone, where that is not ambiguous.
func pairPaths(before, after *archive.Package) (pairs [][2]archive.File) {
	var (
		keys      []string
		unmatched = map[string]*[2][]archive.File{}
	)
	for side, sides := range [2][2]*archive.Package{{before, after}, {after, before}} {
		for _, file := range sides[0].Files {
			if counterpart, found := sides[1].Find(file.Path); !found {
				key := versionInPath().ReplaceAllString(file.Path, "\x00")
				if unmatched[key] == nil {
					keys, unmatched[key] = append(keys, key), new([2][]archive.File)
				}
				unmatched[key][side] = append(unmatched[key][side], file)
			} else if side == 0 {
				pairs = append(pairs, [2]archive.File{file, counterpart})
			}
		}
	}
	for _, key := range keys {
		removed, added := unmatched[key][0], unmatched[key][1]
		if len(removed) == 1 && len(added) == 1 {
			pairs = append(pairs, [2]archive.File{removed[0], added[0]})
			continue
		}
		for _, file := range removed {
			pairs = append(pairs, [2]archive.File{0: file})
		}
		for _, file := range added {
			pairs = append(pairs, [2]archive.File{1: file})
		}
	}
	return pairs
}

// detectRuntime returns the prefix of a consumer's name, from the runtime that the start of a file mentions.
func detectRuntime(text string) string {
	switch top := text[:min(len(text), 2048)]; {
	case strings.Contains(top, "cdktf") || strings.Contains(top, "cdktn"):
		return "cdktf-"
	case strings.Contains(top, "pulumi"):
		return "pulumi-"
	}
	return ""
}

// nameConsumers calls a language's consumer by the runtime of at least a quarter of its files, or else by the language alone.
func (c *comparison) nameConsumers(pairs [][2]archive.File, runtimes []string) {
	votes := map[scan.Language]map[string]int{}
	for i, pair := range pairs {
		if language := scan.DetectLanguage(cmp.Or(pair[1].Path, pair[0].Path)); language != "" {
			if votes[language] == nil {
				votes[language] = map[string]int{}
			}
			votes[language][runtimes[i]]++
		}
	}
	c.consumers = map[scan.Language]string{}
	for language, count := range votes {
		runtime := "pulumi-"
		if count["cdktf-"] > count[runtime] {
			runtime = "cdktf-"
		}
		if 3*count[runtime] < count[""] {
			runtime = ""
		}
		c.consumers[language] = runtime + string(language)
	}
}
