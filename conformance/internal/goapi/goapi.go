// Package goapi type-checks generated Go without compiling it, and compares public APIs with apidiff.
package goapi

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// Checker reads the packages that generated code imports from the conformance module's build cache.
// It is not safe for concurrent use.
type Checker struct {
	files     *token.FileSet
	libraries types.Importer
	// dependencies holds the generated modules that the checked code imports.
	dependencies []*tree
	// ignoresBodies skips the bodies of functions, which declare no API.
	ignoresBodies bool
}

// NewChecker returns a checker for code that imports some libraries, and whatever those import.
func NewChecker(t harness.T, libraries ...string) *Checker {
	t.Helper()
	args := append([]string{"list", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, libraries...)
	exports := map[string]string{}
	for line := range strings.Lines(harness.Run(t, harness.GetRootPath("conformance"), "go", args...)) {
		importPath, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[importPath] = file
	}
	files := token.NewFileSet()
	open := func(importPath string) (io.ReadCloser, error) { return os.Open(exports[importPath]) }
	return &Checker{files: files, libraries: importer.ForCompiler(files, "gc", open)}
}

// WithModule returns a checker that also finds the packages of the module in a directory.
func (c *Checker) WithModule(dir, modulePath string) *Checker {
	extended := *c
	extended.dependencies = append(slices.Clip(c.dependencies), &tree{c, dir, modulePath, map[string]*types.Package{}})
	return &extended
}

// WithoutBodies returns a checker that checks every declaration, and no function's body.
func (c *Checker) WithoutBodies() *Checker {
	relaxed := *c
	relaxed.ignoresBodies = true
	return &relaxed
}

// Load type-checks every package under a directory that has an import path, and returns the public ones.
func (c *Checker) Load(dir, importPath string) (*apidiff.Module, error) {
	tree := &tree{c, dir, importPath, map[string]*types.Package{}}
	public := &apidiff.Module{Path: importPath}
	err := fs.WalkDir(os.DirFS(dir), ".", func(directory string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || len(readSources(filepath.Join(dir, directory))) == 0 {
			return err
		}
		pkg, err := tree.Import(path.Join(importPath, directory))
		if !slices.Contains(strings.Split(directory, "/"), "internal") {
			public.Packages = append(public.Packages, pkg)
		}
		return err
	})
	return public, err
}

type tree struct {
	*Checker
	dir, importPath string
	checkedPackages map[string]*types.Package
}

func readSources(dir string) []string {
	files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	return slices.DeleteFunc(files, func(file string) bool {
		built, err := build.Default.MatchFile(filepath.Split(file))
		return err == nil && !built
	})
}

// Import implements types.Importer. A package on an import cycle is returned as nil, which the checker reports.
func (t *tree) Import(importPath string) (*types.Package, error) {
	directory, inTree := strings.CutPrefix(importPath+"/", t.importPath+"/")
	if !inTree {
		for _, dependency := range t.dependencies {
			if strings.HasPrefix(importPath+"/", dependency.importPath+"/") {
				return dependency.Import(importPath)
			}
		}
		return t.libraries.Import(importPath)
	}
	if pkg, seen := t.checkedPackages[importPath]; seen {
		return pkg, nil
	}
	t.checkedPackages[importPath] = nil
	var syntax []*ast.File
	for _, source := range readSources(filepath.Join(t.dir, directory)) {
		file, err := parser.ParseFile(t.files, source, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		syntax = append(syntax, file)
	}
	pkg, err := (&types.Config{Importer: t, IgnoreFuncBodies: t.ignoresBodies}).Check(importPath, t.files, syntax, nil)
	t.checkedPackages[importPath] = pkg
	return pkg, err
}
