package docs_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// field is one field that has a page, with the text that we gave it and the bullets of its name.
type field struct {
	page, path, text string
	sameNameBullets  []bullet
}

func TestDescriptions(t *testing.T) {
	var nested []field
	for _, release := range []string{"google-7.33.0", "azurerm-4.74.0", "kubernetes-3.1.0", "aws-6.24.0"} {
		t.Run(release, func(t *testing.T) {
			documented, described := 0, 0
			for _, f := range describeFields(t, release) {
				if f.text != "" && strings.Contains(f.path, ".") && !strings.HasPrefix(f.path, "timeouts.") {
					nested = append(nested, f)
				}
				if !slices.ContainsFunc(f.sameNameBullets, func(b bullet) bool { return b.documentsField(f.path) }) {
					continue
				}
				if documented++; f.text != "" {
					described++
				} else {
					t.Logf("missed: %s %s", f.page, f.path)
				}
			}
			t.Logf("%d of %d documented fields have a description: %.2f%%", described, documented, 100*float64(described)/float64(documented))
			if documented < 10_000 || 100*described < 99*documented {
				t.Error("expected at least 99% of at least 10,000")
			}
		})
	}
	t.Run("sample", func(t *testing.T) { checkSample(t, nested) })
}

// checkSample prints 200 nested fields beside the introduction above the bullet that each took its text from.
// A text is suspect when that introduction is of another block, and the field's own block has a different one.
func checkSample(t *testing.T, nested []field) {
	const size, allowed = 200, 2
	if len(nested) < size {
		t.Fatal("no provider was read")
	}
	suspect := 0
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(nested))[:size] {
		f := nested[i]
		isSource := func(b bullet) bool { return strings.Contains(f.text, b.text[:min(len(b.text), 120)]) }
		own := slices.DeleteFunc(slices.Clone(f.sameNameBullets), func(b bullet) bool { return !b.documentsField(f.path) })
		verdict, intro := "ok", "?"
		if sources := slices.DeleteFunc(slices.Concat(own, f.sameNameBullets), func(b bullet) bool { return !isSource(b) }); len(sources) > 0 {
			intro = sources[0].intro
		}
		if len(own) > 0 && !slices.ContainsFunc(own, isSource) {
			verdict = "SUSPECT"
			suspect++
		}
		t.Logf("%s\t%s\t%s\t%.160s\t%s", verdict, f.page, f.path, f.text, intro)
	}
	if suspect > allowed {
		t.Errorf("%d of %d texts are suspect", suspect, size)
	}
}

// defaultIDText is the description of an id that has none, as readGenerated returns it.
const defaultIDText = "the id of this resource"

// describeFields generates a release's pages from its docs alone, and returns every field that has a page of its own in them.
func describeFields(t *testing.T, release string) []field {
	docs := harness.GetCorpusPath(t, "docs", release)
	out := harness.Generate(t, stripDescriptions(t, release), "docs", t.TempDir(), "--docs", docs)
	provider, _, _ := strings.Cut(release, "-")
	var fields []field
	for _, directories := range [][2]string{{"resources", "r"}, {"data-sources", "d"}} {
		pages, err := filepath.Glob(filepath.Join(out, directories[0], "*.md"))
		harness.Must(t, err)
		for _, page := range pages {
			stem := strings.TrimSuffix(filepath.Base(page), ".md")
			byName := map[string][]bullet{}
			for _, b := range readBullets(openSource(t, docs, directories, provider, stem)) {
				byName[b.name] = append(byName[b.name], b)
			}
			texts := readGenerated(readFile(t, page))
			for _, path := range slices.Sorted(maps.Keys(texts)) {
				name := path[strings.LastIndexByte(path, '.')+1:]
				// The generator supplies this text itself, so it counts only where the provider's page has it too.
				if texts[path] == defaultIDText && !slices.ContainsFunc(byName[name], func(b bullet) bool { return b.text == defaultIDText }) {
					texts[path] = ""
				}
				fields = append(fields, field{fmt.Sprint(provider, "/", directories[0], "/", stem), path, texts[path], byName[name]})
			}
		}
	}
	return fields
}

// openSource returns the provider's page for an owner, or "".
func openSource(t *testing.T, docs string, directories [2]string, provider, stem string) string {
	stems := []string{stem, provider + "_" + stem}
	if shared, _, found := strings.Cut(stem, "iam_"); found {
		stems = append(stems, shared+"iam", provider+"_"+shared+"iam")
	}
	for _, stem := range stems {
		for _, path := range []string{directories[0] + "/" + stem + ".md", directories[1] + "/" + stem + ".html.markdown"} {
			if found, _ := filepath.Glob(filepath.Join(docs, path)); len(found) > 0 {
				return readFile(t, found[0])
			}
		}
	}
	return ""
}

func stripDescriptions(t *testing.T, release string) string {
	var dump any
	harness.Must(t, json.Unmarshal([]byte(readFile(t, harness.GetCorpusPath(t, "terraform", release+".json"))), &dump))
	var strip func(value any)
	strip = func(value any) {
		object, _ := value.(map[string]any)
		if _, describes := object["description_kind"]; describes {
			delete(object, "description")
		}
		for _, inner := range object {
			strip(inner)
		}
	}
	strip(dump)
	bare, err := json.Marshal(dump)
	harness.Must(t, err)
	path := filepath.Join(t.TempDir(), release+".json")
	harness.WriteFile(t, path, string(bare))
	return path
}
