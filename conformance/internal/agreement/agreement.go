// Package agreement compares the verdicts of a schema diff with those of a diff of the generated packages.
package agreement

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/generator"
)

// Compare returns the number of SDKs that two schemas have, and a description of each on which the two diffs disagree.
func Compare(t harness.T, oldSchema, newSchema string, options schemagen.SourceOptions) (sdkCount int, disagreements []string) {
	t.Helper()
	var directories, targets []string
	for _, schema := range []string{oldSchema, newSchema} {
		pkg, _, err := schemagen.Load(schema, options)
		harness.Must(t, err)
		directories, targets = append(directories, t.TempDir()), generator.SDKIDs(pkg)
		_, err = schemagen.Generate(pkg, schemagen.GenerateOptions{Out: directories[len(directories)-1], Targets: targets})
		harness.Must(t, err)
	}
	schemaDiff, _, err := schemagen.Diff(oldSchema, newSchema, schemagen.DiffOptions{Old: options, New: options})
	harness.Must(t, err)
	for _, target := range targets {
		packageDiff, _, err := schemagen.Diff(filepath.Join(directories[0], target), filepath.Join(directories[1], target), schemagen.DiffOptions{})
		harness.Must(t, err)
		bySchema := findChange(schemaDiff.Changes, func(c diff.Change) bool { return slices.Contains(c.Breaks, target) })
		byPackage := findChange(packageDiff.Changes, func(c diff.Change) bool { return c.Severity == diff.Breaking })
		if (bySchema == "") != (byPackage == "") {
			disagreements = append(disagreements, fmt.Sprintf("%s: the schema diff finds %q, and the package diff %q", target, bySchema, byPackage))
		}
	}
	return len(targets), disagreements
}

func findChange(changes []diff.Change, matches func(diff.Change) bool) string {
	if i := slices.IndexFunc(changes, matches); i >= 0 {
		return changes[i].Rule + " " + changes[i].Path + ": " + changes[i].Message
	}
	return ""
}
