package tscompile

import (
	"slices"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/outtree"
)

func TestBundleMergesImportsInAnyPrintOrder(t *testing.T) {
	index := outtree.NewFixedFile("m/index.ts", "export * as n from \"./n\";\n")
	files := Layout{OutputDirectory: "dist/"}.PlanGeneratedFiles([]target.File{
		outtree.NewFixedFile("m/a.ts", "import type * as inputs from \"../types/input/m\";\nexport interface A { x: inputs.m.X }\n"),
		outtree.NewFixedFile("m/b.ts", "import * as inputs from \"../types/input/m2\";\nexport interface B { y: inputs.m2.Y }\n"),
		index,
	}, Bundle{Index: index, Members: map[string][]string{"m/a.ts": {"A"}, "m/b.ts": {"B"}}})
	expected := map[string]string{
		"dist/m/a.d.ts": declarationsHeader + "export { A } from \"./index\";\n",
		"dist/m/index.d.ts": declarationsHeader + "import * as inputs from \"../types/input\";\nexport * as n from \"./n\";\n" +
			"export interface A { x: inputs.m.X }\nexport interface B { y: inputs.m2.Y }\n" + declarationsFooter,
	}
	for range 2 {
		actual := map[string]string{}
		for _, file := range files {
			actual[file.Path] = string(file.Bytes())
		}
		for path, text := range expected {
			if actual[path] != text {
				t.Errorf("%s is\n%s\nexpected\n%s", path, actual[path], text)
			}
		}
		slices.Reverse(files)
	}
}
