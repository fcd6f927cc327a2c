package tscompile

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/schemagen/schemagen/internal/printer"
)

// moduleBoilerplate matches imports, re-exports and the export keyword, which esbuild compiles in another way.
var moduleBoilerplate = regexp.MustCompile(`(?m)^import .*|^export [*{].*|^export `)

func minifySource(t *testing.T, source string, loader esbuild.Loader) string {
	t.Helper()
	result := esbuild.Transform(source, esbuild.TransformOptions{Loader: loader, MinifyWhitespace: true})
	for _, message := range result.Errors {
		t.Fatalf("%s: %s", message.Text, message.Location.LineText)
	}
	return string(result.Code)
}

// The templates are written by hand, so an edit can use syntax that the emitter does not know.
func TestTemplatesCompileAsWithEsbuild(t *testing.T) {
	for _, pattern := range []string{"pulumi-typescript/utilities.ts", "cdktf-typescript/src/_*.ts"} {
		paths, _ := filepath.Glob("../../../golden/*/" + pattern)
		if len(paths) == 0 {
			t.Errorf("no golden file matches %s", pattern)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			source := moduleBoilerplate.ReplaceAll(content, nil)
			var script printer.Printer
			(&emitter{source: source, script: &script}).emitStatements()
			actual, expected := minifySource(t, string(script.Buf), esbuild.LoaderJS), minifySource(t, string(source), esbuild.LoaderTS)
			if actual != expected {
				t.Errorf("%s compiles to\n%s\nexpected\n%s", path, actual, expected)
			}
		}
	}
}
