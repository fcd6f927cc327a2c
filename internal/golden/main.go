// Command golden writes golden/ from schemas/. Its test fails when the two have drifted apart.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/internal/outtree"
)

func main() {
	if _, err := updateGoldens(".", false); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// updateSummary is what an update found.
type updateSummary struct {
	// outdatedPaths lists the files that were out of date, and expected counts those that belong in golden/.
	outdatedPaths []string
	expectedCount int
}

func (o *updateSummary) addResult(written, removed []string, unchanged int) {
	o.outdatedPaths = slices.Concat(o.outdatedPaths, written, removed)
	o.expectedCount += len(written) + unchanged
}

// updateGoldens updates golden/, or only checks it. A schema with releases gives
// the targets of its last, and a changelog for each step.
func updateGoldens(root string, check bool) (*updateSummary, error) {
	schemas, err := os.ReadDir(filepath.Join(root, "schemas"))
	if err != nil {
		return nil, err
	}
	result := &updateSummary{}
	for _, schema := range schemas {
		if !schema.IsDir() {
			continue
		}
		releases, out := listReleases(filepath.Join(root, "schemas", schema.Name())), filepath.Join(root, "golden", schema.Name())
		pkg, _, err := schemagen.Load(releases[len(releases)-1], schemagen.SourceOptions{})
		if err != nil {
			return nil, err
		}
		generated, err := schemagen.Generate(pkg, schemagen.GenerateOptions{Out: out, Check: check})
		if err != nil {
			return nil, err
		}
		result.addResult(generated.Written, generated.Removed, generated.Unchanged)
		if err := updateChangelogs(releases, out, check, result); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// listReleases returns a schema's directories, oldest first: itself, unless it holds one for each version.
func listReleases(schema string) []string {
	releases, _ := filepath.Glob(filepath.Join(schema, "[0-9]*.*.*"))
	slices.SortFunc(releases, func(a, b string) int { return semver.Compare("v"+filepath.Base(a), "v"+filepath.Base(b)) })
	if len(releases) == 0 {
		return []string{schema}
	}
	return releases
}

var extensions = map[string]string{"markdown": ".md", "json": ".json", "files": ".diff"}

func updateChangelogs(releases []string, out string, check bool, result *updateSummary) error {
	tree := outtree.Tree{Dir: filepath.Join(out, "changelogs")}
	for i := 1; i < len(releases); i++ {
		for name, extension := range extensions {
			content, err := renderChangelog(releases[i-1], releases[i], name)
			if err != nil {
				return err
			}
			tree.Files = append(tree.Files, outtree.NewFixedFile(filepath.Base(releases[i])+extension, content))
		}
	}
	synced, err := outtree.Sync([]outtree.Tree{tree}, outtree.Options{IsCheckOnly: check})
	if err == nil {
		result.addResult(synced.Written, synced.Removed, synced.Unchanged)
	}
	return err
}

func renderChangelog(older, newer, formatName string) (string, error) {
	format, err := changelog.FindFormat(formatName)
	if err != nil {
		return "", err
	}
	options := schemagen.DiffOptions{Files: format.Files}
	if format.Files != changelog.NoFiles {
		options.Targets = []string{"pulumi-typescript"}
	}
	document, _, err := schemagen.Diff(older, newer, options)
	if err != nil {
		return "", err
	}
	var content strings.Builder
	err = format.Write(&content, document)
	return content.String(), err
}
