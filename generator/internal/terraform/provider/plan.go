// Package provider prints a Terraform provider: a Go module on terraform-plugin-framework.
package provider

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

const frameworkImportPath = "github.com/hashicorp/terraform-plugin-framework"

// ownerKind specifies how one kind of owner is served.
type ownerKind struct {
	// Package and Type name the framework's interface. Type is also our adapter in the sdk package.
	Package, Type string
	// Label, Operation, Method and Result fill in the adapter of a kind that has one operation.
	Label, Operation, Method, Result string
	directory                        string
}

var ownerKinds = map[model.OwnerKind]ownerKind{
	model.Provider:   {Package: "provider", Type: "Provider"},
	model.Resource:   {Package: "resource", Type: "Resource", directory: "resources"},
	model.DataSource: {"datasource", "DataSource", "a data source", "read", "Read", "State", "datasources"},
	model.Ephemeral:  {"ephemeral", "EphemeralResource", "an ephemeral resource", "open", "Open", "Result", "ephemerals"},
	model.Function:   {Package: "function", Type: "Function", directory: "functions"},
}

// valueKinds are the framework's names for the types of attributes.
var valueKinds = []string{"Bool", "Dynamic", "Float64", "Int64", "List", "Map", "Object", "Set", "String"}

// ownerPackage is the Go package of one owner.
type ownerPackage struct {
	*module
	owner *model.Owner
	// identity is a resource's, or nil.
	identity        *model.Owner
	directory, name string
}

type module struct {
	pkg  *model.Package
	path string
	// imports differ between kinds in the package named "schema".
	imports map[model.OwnerKind]gosyntax.Imports
}

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	m := newModule(job.Package)
	units, notes := m.listOwnerPackages(job)
	if err := slices.Concat(parallel.Map(units, (*ownerPackage).validateOwner)...).Err(); err != nil {
		return nil, err
	}
	files := m.planFixedFiles()
	files = append(files, target.File{Path: "provider_gen.go", Print: func(p *printer.Printer) { m.printRegistry(p, units) }})
	for _, u := range units {
		files = append(files,
			target.File{Path: u.directory + "/schema_gen.go", Owner: u.owner.Path(), Print: u.printSchema},
			target.File{Path: u.directory + "/" + ownerKinds[u.owner.Kind].Package + ".go", Print: u.printScaffold, IsScaffold: true})
	}
	return &target.Plan{Files: files, Notes: notes}, nil
}

func newModule(pkg *model.Package) *module {
	m := &module{pkg: pkg, path: "terraform-provider-" + pkg.ProviderName, imports: map[model.OwnerKind]gosyntax.Imports{}}
	for kind, served := range ownerKinds {
		imports := gosyntax.Imports{
			"regexp": "regexp", "sdk": m.path + "/internal/sdk", "provider": m.path + "/internal/provider",
			"schema": frameworkImportPath + "/" + served.Package + "/schema", "identityschema": frameworkImportPath + "/resource/identityschema",
			"validator": frameworkImportPath + "/schema/validator", "planmodifier": frameworkImportPath + "/resource/schema/planmodifier",
		}
		for _, name := range []string{"attr", "datasource", "ephemeral", "function", "path", "resource", "types"} {
			imports[name] = frameworkImportPath + "/" + name
		}
		for _, name := range valueKinds {
			name = strings.ToLower(name)
			imports[name+"validator"] = frameworkImportPath + "-validators/" + name + "validator"
			imports[name+"planmodifier"] = frameworkImportPath + "/resource/schema/" + name + "planmodifier"
			imports[name+"default"] = frameworkImportPath + "/resource/schema/" + name + "default"
		}
		m.imports[kind] = imports
	}
	return m
}

// listOwnerPackages names packages over the whole schema, so that a part agrees with the whole.
func (m *module) listOwnerPackages(job *target.Job) (units []*ownerPackage, notes model.Diagnostics) {
	units = []*ownerPackage{{module: m, owner: m.pkg.Provider(), directory: "internal/provider", name: "provider"}}
	for _, info := range model.OwnerKinds(model.TerraformHost) {
		served, isServed := ownerKinds[info.Kind]
		names := casing.Set{IgnoreCase: true}
		for _, owner := range m.pkg.OfKind(info.Kind) {
			switch {
			case info.Kind == model.Provider, info.Kind == model.Identity && m.pkg.Find(model.Resource, owner.Name) != nil:
			case isServed:
				stem := strings.ReplaceAll(strings.TrimPrefix(owner.Name, m.pkg.ProviderName+"_"), "_", "")
				name := names.ReserveUnique(gosyntax.ToPackageName(gosyntax.ToDirectoryName(stem)))
				u := &ownerPackage{module: m, owner: owner, directory: "internal/" + served.directory + "/" + name, name: name}
				if info.Kind == model.Resource {
					u.identity = m.pkg.Find(model.Identity, owner.Name)
				}
				if job.Includes(owner) {
					units = append(units, u)
				}
			case job.Includes(owner):
				notes = append(notes, model.Warningf(owner.Pos, "the generated provider does not serve the %s %s", info.Label, owner.Name))
			}
		}
	}
	return units, notes
}

func (m *module) planFixedFiles() []target.File {
	host, namespace, name := m.pkg.Address()
	data := map[string]any{
		"Notice": target.GeneratedNotice, "Module": m.path, "Name": m.pkg.ProviderName, "Kinds": valueKinds, "Collections": []string{"List", "Map", "Set"},
		"Version": cmp.Or(m.pkg.Version, "0.0.0"), "Address": host + "/" + namespace + "/" + name,
	}
	files := []target.File{templates.File("main.go", "terraform-provider/main.go", data)}
	for _, name := range []string{"function.go", "provider.go", "resource.go", "server.go", "types.go", "values.go"} {
		files = append(files, templates.File("internal/sdk/"+name, "terraform-provider/"+name, data))
	}
	for _, kind := range []model.OwnerKind{model.DataSource, model.Ephemeral} {
		files = append(files, templates.File("internal/sdk/"+ownerKinds[kind].Package+".go", "terraform-provider/reader.go", struct {
			ownerKind
			Notice string
		}{ownerKinds[kind], target.GeneratedNotice}))
	}
	// The author adds requirements of their own.
	for _, name := range []string{"go.mod", "go.sum"} {
		file := templates.File(name, "terraform-provider/"+name, data)
		file.IsScaffold = true
		files = append(files, file)
	}
	return files
}

// printRegistry prints the function that lists every owner. units starts with the provider.
func (m *module) printRegistry(p *printer.Printer, units []*ownerPackage) {
	imports, aliases := gosyntax.Imports{}, map[*ownerPackage]string{}
	for _, name := range []string{"datasource", "ephemeral", "function", "provider", "resource", "sdk"} {
		imports[name] = m.imports[model.Provider][name]
	}
	for _, u := range units[1:] {
		aliases[u] = u.name + ownerKinds[u.owner.Kind].Type
		imports[aliases[u]] = m.path + "/" + u.directory
	}
	gosyntax.Package{Notice: target.GeneratedNotice, Name: "main", Imports: imports}.Print(p, func(f *gosyntax.File) {
		f.Put("\nfunc newProvider(version string) *", f.UseImport("sdk"), ".Provider[", f.UseImport("provider"), ".Model, provider.Client] {\n")
		f.Put("\tp := provider.New()\n\tp.Version = version\n")
		for i, u := range units[1:] {
			served := ownerKinds[u.owner.Kind]
			if units[i].owner.Kind != u.owner.Kind {
				f.Put("\tp.New", served.Type, "s = []func() ", f.UseImport(served.Package), ".", served.Type, "{\n")
			}
			f.Put("\t\t", f.UseImport(aliases[u]), ".New,\n")
			f.PutIf(i+2 == len(units) || units[i+2].owner.Kind != u.owner.Kind, "\t}\n")
		}
		f.Put("\treturn p\n}\n")
	})
}

func (u *ownerPackage) printScaffold(p *printer.Printer) {
	type structFields struct{ Name, Fields string }
	var structs []structFields
	for _, s := range u.bindModels().structs {
		const maxLineLength = 100
		fields, lineStart := "", 0
		for _, field := range s.fields {
			if len(fields)-lineStart > maxLineLength {
				fields, lineStart = strings.TrimSuffix(fields, " ")+"\n\t\t\t", len(fields)
			}
			fields += "m." + field.name + ", "
		}
		structs = append(structs, structFields{s.name, strings.TrimSuffix(fields, ", ")})
	}
	templates.Execute(p, "terraform-provider/scaffold.go", map[string]any{
		"Module": u.path, "Package": u.name, "Name": u.owner.Name, "Kind": u.owner.Kind.String(), "Keyword": u.owner.Kind.Info().Keyword,
		"Operation": ownerKinds[u.owner.Kind].Operation, "HasModel": u.owner.Signature == nil, "HasIdentity": u.identity != nil, "Structs": structs,
	})
}
