package examples

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// goImporter reads the SDK's declarations from source, which takes seconds where compiling it takes minutes.
// Every other package comes from the compiler.
type goImporter struct {
	files            *token.FileSet
	module, dir      string
	compiledImporter types.Importer
	loadedPackages   map[string]*types.Package
}

func (g *goImporter) Import(path string) (pkg *types.Package, err error) {
	directory, isSDK := strings.CutPrefix(path, g.module)
	if !isSDK {
		return g.compiledImporter.Import(path)
	}
	if pkg := g.loadedPackages[path]; pkg != nil {
		return pkg, nil
	}
	names, _ := filepath.Glob(filepath.Join(g.dir, directory, "*.go"))
	files := make([]*ast.File, len(names))
	for i, name := range names {
		if files[i], err = parser.ParseFile(g.files, name, nil, parser.SkipObjectResolution); err != nil {
			return nil, err
		}
	}
	g.loadedPackages[path], err = (&types.Config{Importer: g, IgnoreFuncBodies: true}).Check(path, g.files, files, nil)
	return g.loadedPackages[path], err
}

func checkGo(t harness.T, sdk string, programs []string) Failures {
	workspace := harness.NewGoWorkspace(t, sdk)
	manifest, err := os.ReadFile(filepath.Join(sdk, "go.mod"))
	harness.Must(t, err)
	_, module, _ := strings.Cut(string(manifest), "module ")
	g := &goImporter{files: token.NewFileSet(), module: strings.Fields(module)[0], dir: sdk, loadedPackages: map[string]*types.Package{}}
	g.compiledImporter = importer.ForCompiler(g.files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(workspace.Go(t, sdk, "list", "-export", "-f", "{{.Export}}", path)))
	})
	failures := Failures{}
	for i, program := range programs {
		file, err := parser.ParseFile(g.files, "main.go", program, parser.SkipObjectResolution)
		if err == nil {
			_, err = (&types.Config{Importer: g}).Check("main", g.files, []*ast.File{file}, nil)
		}
		if err != nil {
			failures[i] = err.Error()
		}
	}
	return failures
}
