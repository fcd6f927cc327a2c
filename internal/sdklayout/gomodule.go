package sdklayout

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// validateGoModule rejects a directory where the repository's go.mod files contradict the planned module.
func validateGoModule(tree *outtree.Tree, id string) error {
	index := slices.IndexFunc(tree.Files, func(file outtree.File) bool { return file.Path == "go.mod" })
	if index < 0 {
		return nil
	}
	planned := modfile.ModulePath(tree.Files[index].Bytes())
	history, err := outtree.ReadHistory(tree.Dir)
	if err != nil {
		return err
	}
	if existing := readModulePath(tree.Dir); existing != "" && !history.ListsFile("go.mod") && !isSameModule(existing, planned) {
		return newModuleError(tree.Dir, existing, planned, id)
	}
	for directory := getRealPath(tree.Dir); directory != filepath.Dir(directory); {
		directory = filepath.Dir(directory)
		if isSameModule(readModulePath(directory), planned) {
			return model.Errorf(model.Position{File: tree.Dir}, "the Go module %s has its root in %s", planned, directory).
				WithFix("pass that directory in --target %s=DIR", id)
		}
	}
	// A nested go.mod would take the packages beneath it out of the module.
	isVisited := map[string]bool{".": true}
	for _, file := range tree.Files {
		for directory := path.Dir(file.Path); !isVisited[directory]; directory = path.Dir(directory) {
			isVisited[directory] = true
			fullPath := filepath.Join(tree.Dir, directory)
			if nested := readModulePath(fullPath); nested != "" && !history.ListsFile(directory+"/go.mod") {
				return newModuleError(fullPath, nested, planned, id)
			}
		}
	}
	return nil
}

func newModuleError(directory, existing, planned, id string) error {
	return model.Errorf(model.Position{File: filepath.Join(directory, "go.mod")}, "this declares the module %s, and the Go SDK's module is %s", existing, planned).
		WithFix("if this is the SDK's module, pass --target %s=%s --go-module %s; otherwise choose another directory", id, directory, existing)
}

// isSameModule ignores the major version.
func isSameModule(a, b string) bool {
	prefixA, _, _ := module.SplitPathVersion(a)
	prefixB, _, _ := module.SplitPathVersion(b)
	return prefixA == prefixB
}

// readModulePath returns "" for a directory without a readable go.mod.
func readModulePath(directory string) string {
	content, _ := os.ReadFile(filepath.Join(directory, "go.mod"))
	return modfile.ModulePath(text.Decode(content))
}
