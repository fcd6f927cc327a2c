package site

import (
	"path/filepath"
	"slices"
	"testing"

	cdktfgo "github.com/schemagen/schemagen/generator/internal/cdktf/golang"
	cdktfpython "github.com/schemagen/schemagen/generator/internal/cdktf/python"
	cdktftypescript "github.com/schemagen/schemagen/generator/internal/cdktf/typescript"
	"github.com/schemagen/schemagen/generator/internal/doccomment"
	pulumigo "github.com/schemagen/schemagen/generator/internal/pulumi/golang"
	pulumipython "github.com/schemagen/schemagen/generator/internal/pulumi/python"
	pulumitypescript "github.com/schemagen/schemagen/generator/internal/pulumi/typescript"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/model"
)

// loadSites returns the languages of each of our own schemas.
func loadSites(t *testing.T) map[*model.Package][]*language {
	languages := map[*model.Package][]*language{}
	paths, _ := filepath.Glob("../../../schemas/*")
	for _, path := range paths {
		pkg, _ := load.ReadPackage(path, load.Options{})
		if pkg == nil {
			continue // A directory of several releases.
		}
		sdks := []*target.Target{pulumigo.Target(), pulumipython.Target(), pulumitypescript.Target(), cdktfgo.Target(), cdktfpython.Target(), cdktftypescript.Target()}
		sdks = slices.DeleteFunc(sdks, func(sdk *target.Target) bool { return !sdk.SupportsHost(pkg.Host) })
		languages[pkg] = listLanguages(&target.Job{Package: pkg, SDKs: sdks})
	}
	if len(languages) < 2 {
		t.Fatalf("only %d of %q load", len(languages), paths)
	}
	return languages
}

func TestSignaturesMatchTheFullDeclarations(t *testing.T) {
	for pkg, languages := range loadSites(t) {
		for _, l := range languages {
			for _, owner := range pkg.Owners {
				symbol := l.findSymbol(owner)
				if symbol == nil {
					continue
				}
				if actual, expected := listSignatures(l, owner), formatSignatures(l, symbol, symbol.ListDeclarations()); !slices.Equal(actual, expected) {
					t.Errorf("%s in %s: got %q, expected %q", owner.Path(), l.ID, actual, expected)
				}
			}
		}
	}
}

func TestAGroupFormatsEachDescriptionAsItsWritersDo(t *testing.T) {
	for pkg, languages := range loadSites(t) {
		var group doccomment.Group
		for _, l := range languages {
			group = append(group, l.Writer)
		}
		for _, owner := range pkg.Owners {
			owner.Body.Walk("", func(path string, f *model.Field) bool {
				for i, actual := range group.FormatDescription(owner, path, f) {
					if expected := group[i].FormatDescription(owner, path, f); actual != expected {
						t.Errorf("%s.%s in %s: got %q, expected %q", owner.Path(), path, languages[i].ID, actual, expected)
					}
				}
				return !owner.Folded()
			})
		}
	}
}
