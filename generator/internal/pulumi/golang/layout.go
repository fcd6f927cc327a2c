package golang

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/model"
)

// GoSettings is the part of a schema's language.go that we honour.
type GoSettings struct {
	ImportBasePath                 string            `json:"importBasePath"`
	ModulePath                     string            `json:"modulePath"`
	RootPackageName                string            `json:"rootPackageName"`
	InternalModuleName             string            `json:"internalModuleName"`
	ModuleToPackage                map[string]string `json:"moduleToPackage"`
	PackageImportAliases           map[string]string `json:"packageImportAliases"`
	Generics                       string            `json:"generics"`
	InternalDependencies           []string          `json:"internalDependencies"`
	GenerateResourceContainerTypes bool              `json:"generateResourceContainerTypes"`
	LiftSingleValueMethodReturns   bool              `json:"liftSingleValueMethodReturns"`
	DisableInputTypeRegistrations  bool              `json:"disableInputTypeRegistrations"`
	DisableObjectDefaults          bool              `json:"disableObjectDefaults"`
	RespectSchemaVersion           bool              `json:"respectSchemaVersion"`
}

var goLanguage = pulumi.Language[GoSettings]{
	Target: "pulumi-go", Key: "go", ImplicitSettings: []string{"generateExtraInputTypes"},
	Choices: map[string][]any{"generics": {"none", genericsSideBySide, genericsOnly}, "pulumiSDKVersion": {3.0}},
}

// readGoSettings gives a Terraform package the settings that the plugin would serve.
func readGoSettings(pkg *model.Package) (GoSettings, error) {
	if pkg.Host == model.TerraformHost {
		return GoSettings{LiftSingleValueMethodReturns: true, RespectSchemaVersion: true}, nil
	}
	return goLanguage.ReadSettings(pkg)
}

// GoLayout specifies where a Go SDK is fetched from.
type GoLayout struct {
	// Module is the path in go.mod. ImportBase is the import path of the root package, in that module.
	Module, ImportBase string
}

// ResolveGoPaths returns where a package's Go SDK is fetched from.
func ResolveGoPaths(pkg *model.Package) (GoLayout, error) {
	settings, err := readGoSettings(pkg)
	if err != nil {
		return GoLayout{}, err
	}
	return computeGoLayout(pkg, settings)
}

func computeGoLayout(pkg *model.Package, settings GoSettings) (GoLayout, error) {
	layout := GoLayout{Module: settings.ModulePath, ImportBase: settings.ImportBasePath}
	if pkg.Publishing.GoModule != "" {
		layout.Module = gosyntax.AppendMajorVersion(pkg.Publishing.GoModule, pkg.Version)
	}
	switch directory := gosyntax.ToDirectoryName(gosyntax.ToPackageName(pkg.Name)); {
	case layout.Module == "" && layout.ImportBase == "":
		layout = newDefaultGoLayout(pkg, directory)
	case layout.Module == "":
		layout.Module = deriveGoModule(layout.ImportBase, pkg, settings)
	case layout.ImportBase == "":
		layout.ImportBase = layout.Module + "/" + directory
	case !strings.HasPrefix(layout.ImportBase+"/", layout.Module+"/"):
		layout.ImportBase = layout.Module + "/" + path.Base(layout.ImportBase)
	}
	if err := cmp.Or(gomodule.CheckImportPath(layout.Module), gomodule.CheckImportPath(layout.ImportBase)); err != nil {
		return layout, model.Errorf(pkg.Pos, "the Go SDK cannot be imported: %v", err).
			WithFix("pass --go-module with a path such as github.com/OWNER/REPOSITORY/sdk")
	}
	return layout, nil
}

// reportMajorVersion reports a given path that Go would not fetch this release from. Programs import it, so it stays.
func (g *Go) reportMajorVersion() {
	_, suffix, _ := gomodule.SplitPathVersion(g.Module)
	if g.pkg.Version == "" || gomodule.CheckPathMajor("v"+g.pkg.Version, suffix) == nil {
		return
	}
	expected := strings.TrimSuffix(g.Module, suffix) + gosyntax.FormatMajorSuffix(g.pkg.Version)
	g.Notes = append(g.Notes, model.Notef("go get will not take version %s of the module %s", g.pkg.Version, g.Module).
		WithFix("to publish it, make the path %s, with --go-module or in language.go", expected))
}

// newDefaultGoLayout gives the import path that Pulumi's tools would, so that no program has to change.
func newDefaultGoLayout(pkg *model.Package, directory string) GoLayout {
	major, name := gosyntax.FormatMajorSuffix(pkg.Version), gosyntax.ToDirectoryName(pkg.Name)
	root := "example.com/pulumi-" + name
	switch {
	case pkg.Publishing.Repository != "":
		root = strings.TrimSuffix(strings.TrimSuffix(pkg.Publishing.Repository, "/"), ".git")
		root = root[strings.LastIndex(root, "@")+1:]
		if _, rest, hasScheme := strings.Cut(root, "://"); hasScheme {
			root = rest
		}
		root = strings.ReplaceAll(root, ":", "/")
	case pkg.Pulumi == nil:
		root = "github.com/pulumi/pulumi-terraform-provider/sdks/go/" + name + major
		return GoLayout{root, root + "/" + name}
	case pkg.Pulumi.Namespace != "":
		root = "github.com/" + pkg.Pulumi.Namespace + "/pulumi-" + name
	}
	if pkg.Pulumi != nil && pkg.Pulumi.SupportPack {
		return GoLayout{root + "/sdk/go" + major, root + "/sdk/go" + major + "/" + directory}
	}
	return GoLayout{root + "/sdk" + major, root + "/sdk" + major + "/go/" + name}
}

// deriveGoModule finds the module in the import path of a root package.
func deriveGoModule(importBase string, pkg *model.Package, settings GoSettings) string {
	elements := strings.Split(importBase, "/")
	for i, element := range slices.Backward(elements) {
		if i > 0 && gosyntax.IsMajorElement(element) {
			return path.Join(elements[:i+1]...)
		}
	}
	parent := path.Dir(importBase)
	switch packed := pkg.Pulumi.SupportPack; {
	case parent == "." || !packed && settings.RootPackageName != "":
		return importBase
	case !packed && strings.HasSuffix(parent, "/sdk/go"):
		return path.Dir(parent)
	}
	return parent
}

// reservedImportNames are the names that generated code uses for other packages and for its own variables.
var reservedImportNames = strings.Fields("context reflect pulumi pulumix internal args ctx err id name opts out r resource result state v")

// assignPackages gives each declaration the package of its module.
func (g *Go) assignPackages(decls []*GoDecl) {
	rootName := gosyntax.ToPackageName(cmp.Or(g.Settings.RootPackageName, path.Base(g.ImportBase)))
	root := g.newAPIPackage("", rootName)
	byModule, byDir := map[string]*GoPackage{}, map[string]*GoPackage{"": root}
	packageOf := func(moduleName string) *GoPackage {
		if byModule[moduleName] == nil {
			dir := g.getDirectory(moduleName)
			if byDir[dir] == nil {
				byDir[dir] = g.newAPIPackage(dir, gosyntax.ToPackageName(path.Base(dir)))
			}
			byModule[moduleName] = byDir[dir]
		}
		return byModule[moduleName]
	}
	for _, d := range decls {
		d.Package = packageOf(d.Symbol.Module)
	}
	decls[0].Package = root
	if len(g.pkg.Config) > 0 {
		g.Config = packageOf(pulumi.ConfigModule)
	}
	g.Packages = slices.SortedFunc(maps.Values(byDir), func(a, b *GoPackage) int { return strings.Compare(a.Dir, b.Dir) })
	g.nameImports()
}

func (g *Go) newPackage(dir, name string) *GoPackage {
	importPath := path.Join(g.ImportBase, dir)
	return &GoPackage{Dir: strings.TrimPrefix(importPath[len(g.Module):], "/"), ImportPath: importPath, Name: name}
}

func (g *Go) newAPIPackage(dir, name string) *GoPackage {
	if g.IsGeneric && g.Settings.Generics == genericsSideBySide {
		dir = path.Join(genericDirectory, dir)
	}
	p := g.newPackage(dir, name)
	p.isGeneric, p.hasToOutput = g.IsGeneric, g.Settings.HasGenerics()
	return p
}

// Internal returns the package that holds the SDK's helpers.
func (g *Go) Internal() *GoPackage {
	name := g.Settings.InternalModuleName
	if name == "" || name == "internal" {
		return g.newPackage("internal", "internal")
	}
	return g.newPackage(gosyntax.ToDirectoryName(strings.ToLower(name)), gosyntax.ToPackageName(name))
}

// getDirectory returns a module's directory beneath the root package.
func (g *Go) getDirectory(moduleName string) string {
	if mapped, found := g.Settings.ModuleToPackage[moduleName]; found {
		moduleName = mapped
	}
	elements := strings.FieldsFunc(strings.ToLower(moduleName), func(r rune) bool { return r == '/' })
	for i, element := range elements {
		// A directory that only holds other packages keeps its dots, as in the groups of Kubernetes.
		isGroup := i < len(elements)-1 && strings.Contains(element, ".") && element[0] >= 'a' && gomodule.CheckImportPath(element) == nil
		if !isGroup {
			elements[i] = gosyntax.ToDirectoryName(element)
		}
	}
	if len(elements) > 0 && elements[0] == genericDirectory && g.Settings.Generics == genericsSideBySide {
		elements[0] += "pkg"
	}
	dir := path.Join(elements...)
	if path.Join(g.ImportBase, dir) == g.Internal().ImportPath {
		return dir + "pkg"
	}
	return dir
}

func (g *Go) nameImports() {
	g.Imports = gosyntax.Imports{
		"context": "context", "reflect": "reflect", genericLibrary.Alias: genericLibrary.ImportPath,
		"pulumi": "github.com/pulumi/pulumi/sdk/v3/go/pulumi", "internal": g.Internal().ImportPath,
	}
	var aliases casing.Set
	aliases.Reserve(reservedImportNames...)
	for _, p := range g.Packages {
		nested := strings.ReplaceAll(p.ImportPath[len(g.Packages[0].ImportPath):], "/", "")
		// In lowercase letters, an alias cannot collide with a declared name.
		alias := strings.ToLower(gosyntax.ToPackageName(cmp.Or(g.Settings.PackageImportAliases[p.ImportPath], nested, p.Name)))
		if gosyntax.IsReserved(alias) || isShardImportName(alias) {
			alias += "pkg"
		}
		p.Alias = aliases.ReserveUnique(alias)
		g.Imports[p.Alias] = p.ImportPath
	}
	g.nameDependencyImports(&aliases)
}
