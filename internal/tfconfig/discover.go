package tfconfig

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// skippedDirectories hold other tools' caches and copies.
var skippedDirectories = []string{
	".cache", ".external_modules", ".git", ".hg", ".history", ".svn", ".terraform", ".terraform.d",
	".terragrunt-cache", ".terragrunt-stack", ".venv", "node_modules",
}

// ResolvePath returns the absolute path of a file without links, which identifies it.
func ResolvePath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// fileExtensions mark a broken link as one to a file, and so to no directory of configuration.
var fileExtensions = []string{".env", ".envrc", ".json", ".key", ".log", ".md", ".pem", ".sh", ".tfstate", ".tfvars", ".txt", ".yaml", ".yml", ".zip"}

// listDirectory returns the paths of the configuration files in a directory, and its subdirectories, following links.
// A broken link counts as a subdirectory, unless its name is that of a file.
func (l *loader) listDirectory(directory string) (files []string, subdirectories []fs.DirEntry) {
	entries, err := os.ReadDir(directory)
	l.addError(err)
	for _, entry := range entries {
		name, isDirectory := filepath.Join(directory, entry.Name()), entry.IsDir()
		if entry.Type()&fs.ModeSymlink != 0 {
			info, err := os.Stat(name)
			isFileName := ClassifyFile(name) != NotConfiguration || slices.Contains(fileExtensions, strings.ToLower(filepath.Ext(name)))
			isDirectory = err == nil && info.IsDir() || err != nil && !isFileName
		}
		if isDirectory && !slices.Contains(skippedDirectories, entry.Name()) {
			subdirectories = append(subdirectories, entry)
		} else if !isDirectory && ClassifyFile(name) != NotConfiguration {
			files = append(files, name)
		}
	}
	return files, subdirectories
}

// discoverTree returns the modules beneath a directory. A test file belongs to the nearest module around it.
func (l *loader) discoverTree(root string) (modules []*Module) {
	visited := map[string]bool{}
	// realDirectory is empty for the root and for a link, which alone need to be resolved.
	var visit func(directory, realDirectory string, enclosing *Module)
	visit = func(directory, realDirectory string, enclosing *Module) {
		var err error
		if realDirectory == "" {
			realDirectory, err = ResolvePath(directory)
		}
		if l.addError(err); err != nil || visited[realDirectory] {
			return
		}
		visited[realDirectory] = true
		files, subdirectories := l.listDirectory(directory)
		hasModule := slices.ContainsFunc(files, func(name string) bool { return ClassifyFile(name) != TestFile })
		testedModule := enclosing
		if hasModule || len(files) > 0 && enclosing == nil {
			enclosing = l.getModule(directory, realDirectory)
			enclosing.isPartial = false
			modules = append(modules, enclosing)
			if testedModule == nil || filepath.Base(directory) != "tests" {
				testedModule = enclosing
			}
		}
		for _, name := range files {
			if ClassifyFile(name) == TestFile {
				l.addFile(testedModule, name)
			} else {
				l.addFile(enclosing, name)
			}
		}
		for _, subdirectory := range subdirectories {
			name := filepath.Join(directory, subdirectory.Name())
			if subdirectory.IsDir() {
				visit(name, filepath.Join(realDirectory, subdirectory.Name()), enclosing)
			} else if _, err := os.Stat(name); err == nil {
				visit(name, "", enclosing)
			} else {
				name = filepath.ToSlash(name)
				l.addUnreadModule(UnreadSource{Caller: enclosing, Address: name, Range: hcl.Range{Filename: name, Start: hcl.InitialPos}, Reason: "is a broken link", Fix: "restore its target, or delete it"})
			}
		}
	}
	visit(filepath.Clean(root), "", nil)
	return modules
}

// getModule returns the module of a directory, which it creates without files on first use.
func (l *loader) getModule(directory, realDirectory string) *Module {
	module := l.modules[realDirectory]
	if module == nil {
		module = &Module{Directory: filepath.ToSlash(directory), IsTerraformOnly: l.isTerraformOnly, realDirectory: realDirectory, isPartial: true}
		l.modules[realDirectory] = module
		l.Modules = append(l.Modules, module)
	}
	return module
}

type moduleFile struct {
	module *Module
	name   string
}

func (l *loader) addFile(module *Module, name string) {
	key := moduleFile{module, filepath.Base(name)}
	if ClassifyFile(name) == TestFile {
		key.name, _ = filepath.Abs(name) // The working directory was found when the module was.
	}
	if !l.addedFiles[key] {
		l.addedFiles[key] = true
		l.pendingFiles = append(l.pendingFiles, moduleFile{module, filepath.ToSlash(name)})
	}
}

// parsePendingFiles parses the files that were added, in parallel, and indexes their modules.
func (l *loader) parsePendingFiles() {
	pending := l.dropReplacedFiles(l.pendingFiles)
	l.pendingFiles = nil
	files, errs := make([]*File, len(pending)), make([]error, len(pending))
	parallel.For(len(pending), func(i int) { files[i], errs[i] = l.readFile(pending[i].name) })
	var modules []*Module
	isListed := map[*Module]bool{}
	for i, entry := range pending {
		if l.addError(errs[i]); errs[i] == nil {
			entry.module.Files = append(entry.module.Files, files[i])
		}
		if !isListed[entry.module] {
			isListed[entry.module], modules = true, append(modules, entry.module)
		}
	}
	for _, module := range modules {
		slices.SortFunc(module.Files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
		module.Blocks, module.Calls = nil, nil
		l.readTerragruntFiles(module)
		module.buildIndexes()
	}
}

// dropReplacedFiles follows OpenTofu, which ignores main.tf beside main.tofu, or Terraform, which ignores main.tofu.
func (l *loader) dropReplacedFiles(files []moduleFile) []moduleFile {
	if l.isTerraformOnly {
		return slices.DeleteFunc(files, func(file moduleFile) bool {
			return strings.HasPrefix(filepath.Ext(strings.TrimSuffix(strings.TrimSuffix(file.name, ".json"), ".hcl")), ".tofu")
		})
	}
	isPresent := make(map[moduleFile]bool, len(files))
	for _, file := range files {
		isPresent[file] = true
	}
	return slices.DeleteFunc(files, func(file moduleFile) bool {
		index := strings.LastIndex(file.name, ".tf")
		if index < 0 {
			return false
		}
		replacement := file.name[:index] + ".tofu" + file.name[index+len(".tf"):]
		if !isPresent[moduleFile{file.module, replacement}] {
			return false
		}
		l.hasReplacedFiles = true
		return true
	})
}

func (l *loader) readFile(name string) (*File, error) {
	if content, found := l.overlay[name]; found {
		return Parse(name, content)
	}
	content, err := readRegularFile(name)
	if err != nil {
		return nil, err
	}
	return Parse(name, content)
}

func readRegularFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, model.Errorf(model.Position{File: name}, "not a regular file").WithFix("remove it, or give it another extension")
	case info.Size() > MaxFileBytes:
		return nil, newSizeError(name)
	}
	return os.ReadFile(name)
}
