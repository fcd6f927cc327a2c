package harness

import (
	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/outtree"
)

// GenerateUnservable is [Generate] for a dump without a version that Pulumi's plugin may reject, which the command would not generate by name.
func GenerateUnservable(t T, schema, target, out string) string {
	t.Helper()
	pkg, _, err := schemagen.Load(schema, schemagen.SourceOptions{Version: "1.0.0"})
	Must(t, err)
	trees, _, err := generator.Plan(pkg, generator.Options{OutputDirectory: out, Targets: []string{target}})
	Must(t, err)
	_, err = outtree.Sync(trees, outtree.Options{})
	Must(t, err)
	return trees[0].Dir
}
