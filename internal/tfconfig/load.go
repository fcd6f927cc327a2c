package tfconfig

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/model"
)

// Configuration is every module that some paths hold or call.
type Configuration struct {
	Modules []*Module
	// ByPath holds the modules at or beneath each path that [Load] was given.
	ByPath map[string][]*Module
	// UnreadSources lists the code that the configuration refers to and that is not on disk.
	UnreadSources []UnreadSource
}

// UnreadSource is code that could not be read.
type UnreadSource struct {
	// Caller is nil for a broken link outside every module.
	Caller *Module
	// Address is that of the module call, the path of a broken link, or else the directory of the caller.
	Address string
	Range   hcl.Range
	// Reason completes a sentence that begins with the address.
	Reason, Fix string
}

type loader struct {
	Configuration
	overlay     map[string][]byte
	diagnostics model.Diagnostics
	// modules is keyed by the resolved path of the directory.
	modules      map[string]*Module
	addedFiles   map[moduleFile]bool
	pendingFiles []moduleFile
	// localCallees caches the module of each call with a local source, which is nil after an error.
	localCallees map[*Call]*Module
	manifests    map[*Module]*manifest
	isVisited    map[visitKey]bool
	isLinked     map[callEdge]bool
	isUnread     map[hcl.Range]bool
	// isTerraformOnly skips every .tofu file. hasReplacedFiles is set when one has replaced a .tf file.
	isTerraformOnly, hasReplacedFiles bool
}

// visitKey identifies a module together with the installed modules that its calls can resolve to.
type visitKey struct {
	module   *Module
	manifest *manifest
	key      string
}

type callEdge struct {
	call   *Call
	callee *Module
}

// Load reads files and directory trees, and the modules that they call. Files of one directory form one module.
// An entry of overlay, by [File.Name], replaces the content of that file.
// If a .tofu file replaces a .tf file, the result also has each module as Terraform reads it.
func Load(paths []string, overlay map[string][]byte) (*Configuration, model.Diagnostics) {
	l := loadPaths(paths, overlay, false)
	if !l.hasReplacedFiles || l.diagnostics.Err() != nil {
		return &l.Configuration, l.diagnostics
	}
	terraform := loadPaths(paths, overlay, true)
	l.Modules = append(l.Modules, terraform.Modules...)
	for name, modules := range terraform.ByPath {
		l.ByPath[name] = append(l.ByPath[name], modules...)
	}
	for _, unread := range terraform.UnreadSources {
		l.addUnreadModule(unread)
	}
	l.addError(terraform.diagnostics.Err())
	return &l.Configuration, l.diagnostics
}

func loadPaths(paths []string, overlay map[string][]byte, isTerraformOnly bool) *loader {
	l := &loader{
		isTerraformOnly: isTerraformOnly,
		ByPath:          map[string][]*Module{}, overlay: overlay, modules: map[string]*Module{}, addedFiles: map[moduleFile]bool{},
		localCallees: map[*Call]*Module{}, manifests: map[*Module]*manifest{},
		isVisited: map[visitKey]bool{}, isLinked: map[callEdge]bool{}, isUnread: map[hcl.Range]bool{},
	}
	for _, name := range paths {
		l.addPath(name)
	}
	l.parsePendingFiles()
	listed := slices.Clone(l.Modules)
	isCalled := map[*Module]bool{}
	for i := 0; i < len(l.Modules); i++ { // The loop appends the callees.
		for _, call := range l.Modules[i].Calls {
			isCalled[l.findLocalCallee(call)] = true
		}
	}
	// The second pass reaches the modules that only a cycle calls.
	for _, includesCalled := range []bool{false, true} {
		for _, module := range listed {
			if module.IsRoot || !isCalled[module] || includesCalled && len(module.Callers) == 0 {
				module.IsRoot, module.Address = true, ""
				l.visitModule(module, l.readManifest(module), "")
			}
		}
	}
	return l
}

func (l *loader) addError(err error) {
	l.diagnostics = append(l.diagnostics, model.AsDiagnostics(err)...)
}

func (l *loader) addPath(name string) {
	info, err := os.Stat(name)
	if l.addError(err); err != nil {
		return
	}
	directory := name
	if info.IsDir() {
		l.ByPath[name] = l.discoverTree(name)
	} else {
		directory = filepath.Dir(name)
	}
	realDirectory, err := ResolvePath(directory)
	if l.addError(err); err != nil {
		return
	}
	if !info.IsDir() {
		l.ByPath[name] = []*Module{l.getModule(directory, realDirectory)}
		l.addFile(l.modules[realDirectory], filepath.Clean(name))
	}
	// A module that its own examples call is also used by code outside the path.
	if module := l.modules[realDirectory]; module != nil {
		module.IsRoot = true
	}
}

func isLocalSource(source string) bool {
	source = strings.ReplaceAll(source, `\`, "/")
	return source == "." || source == ".." || strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") || filepath.IsAbs(source)
}

// findLocalCallee returns nil unless the call has a local source that can be read.
func (l *loader) findLocalCallee(call *Call) *Module {
	callee, isCached := l.localCallees[call]
	if isCached || !isLocalSource(call.Source) {
		return callee
	}
	source := filepath.FromSlash(strings.ReplaceAll(call.Source, `\`, "/"))
	directory, physical := source, source
	if !filepath.IsAbs(source) {
		directory, physical = filepath.Join(call.Caller.Directory, source), filepath.Join(call.Caller.realDirectory, source)
	}
	// Beneath a link, ".." leaves the link's target.
	if info, err := os.Stat(physical); err == nil {
		if lexical, err := os.Stat(directory); err != nil || !os.SameFile(info, lexical) {
			directory = GetRelativePath(physical)
		}
	}
	callee, err := l.readModule(directory)
	if err != nil {
		l.addError(model.Errorf(GetPosition(call.Range), "a module cannot be read: %v", err).WithFix("correct the source %q", call.Source))
	} else if len(callee.Callers) == 0 && !callee.IsRoot {
		callee.IsInstalled = callee.IsInstalled || call.Caller.IsInstalled
	}
	l.localCallees[call] = callee
	return callee
}

// GetRelativePath returns an absolute path relative to the working directory, where that is possible.
func GetRelativePath(absolute string) string {
	workingDirectory, _ := ResolvePath(".") // Without it, Rel fails.
	relative, _ := filepath.Rel(workingDirectory, absolute)
	return cmp.Or(relative, absolute)
}

// readModule returns the module in a directory, with all its files.
func (l *loader) readModule(directory string) (*Module, error) {
	realDirectory, err := ResolvePath(directory)
	if err != nil {
		return nil, err
	}
	module := l.getModule(directory, realDirectory)
	if module.isPartial {
		module.isPartial = false
		files, _ := l.listDirectory(directory)
		for _, name := range files {
			if ClassifyFile(name) != TestFile {
				l.addFile(module, name)
			}
		}
		l.parsePendingFiles()
	}
	return module, nil
}

// visitModule links the calls of a module to their callees. key is the module's key in the manifest of installed modules.
func (l *loader) visitModule(module *Module, installed *manifest, key string) {
	// Without an installed module beneath it, a module resolves alike at every address, which keeps the walk linear.
	if !installed.hasModulesBeneath(key) {
		installed, key = nil, ""
	}
	if l.isVisited[visitKey{module, installed, key}] {
		return
	}
	l.isVisited[visitKey{module, installed, key}] = true
	for _, call := range module.Calls {
		calleeKey, address := model.JoinPath(key, call.Name), module.Address
		if call.Name != "" {
			address = module.QualifyAddress("module." + call.Name)
		}
		callee := l.findLocalCallee(call)
		if !isLocalSource(call.Source) {
			callee = l.findInstalledCallee(call, installed, calleeKey, address)
		}
		if callee == nil {
			continue
		} else if len(callee.Files) == 0 {
			l.addUnreadModule(UnreadSource{
				Caller: module, Address: address, Range: call.Range,
				Reason: "has a source directory without configuration", Fix: "check out its files, as with git submodule update --init",
			})
		}
		if !l.isLinked[callEdge{call, callee}] {
			if len(callee.Callers) == 0 && !callee.IsRoot {
				callee.Address = address
			}
			l.isLinked[callEdge{call, callee}] = true
			call.Callees, callee.Callers = append(call.Callees, callee), append(callee.Callers, call)
		}
		if call.Name == "" {
			l.visitModule(callee, l.readManifest(callee), "")
		} else {
			l.visitModule(callee, installed, calleeKey)
		}
	}
}

func (l *loader) addUnreadModule(unread UnreadSource) {
	if !l.isUnread[unread.Range] {
		l.isUnread[unread.Range] = true
		unread.Address = cmp.Or(unread.Address, unread.Caller.Directory)
		l.UnreadSources = append(l.UnreadSources, unread)
	}
}

// ListReachableModules returns some modules, and every module that they call, directly or not.
func ListReachableModules(modules ...*Module) (reachable []*Module) {
	isListed := map[*Module]bool{}
	for pending := slices.Clone(modules); len(pending) > 0; pending = pending[1:] {
		if module := pending[0]; !isListed[module] {
			isListed[module], reachable = true, append(reachable, module)
			for _, call := range module.Calls {
				pending = append(pending, call.Callees...)
			}
		}
	}
	return reachable
}
