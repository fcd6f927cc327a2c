package golang

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/gosyntax"
)

// shardedPackage plans the files that a large package has beside its own: its shards, and a package for each owner.
type shardedPackage struct {
	*generationContext
	goPackage *GoPackage
	// header is that of the package's files, with the imports of its shards.
	header gosyntax.Package
	shards []*shard
	// importNames holds the name under which files import the shard of each declaration that is in one.
	importNames map[*GoDecl]string
}

func (g *generationContext) newShardedPackage(p *GoPackage, keepsOwners bool) *shardedPackage {
	s := &shardedPackage{generationContext: g, goPackage: p, header: g.buildGoPackage(p)}
	if !p.isSharded {
		return s
	}
	s.shards, s.importNames = g.names.assignShards(p, keepsOwners), make(map[*GoDecl]string, len(p.Decls))
	s.header.Imports = maps.Clone(s.header.Imports)
	for _, shard := range s.shards {
		importName := shard.formatImportName()
		s.header.Imports[importName] = path.Join(p.ImportPath, shard.formatDirectory())
		for _, decl := range shard.decls {
			s.importNames[decl] = importName
		}
	}
	return s
}

// planShardFiles gives each shard the name of the package, which is what messages then show before its types.
func (s *shardedPackage) planShardFiles(isSelected func(*GoDecl) bool) (files []plannedFile) {
	for _, shard := range s.shards {
		decls := filterDecls(shard.decls, isSelected)
		if len(decls) == 0 {
			continue
		}
		files = append(files, s.planSourceFile(s.goPackage, s.header, path.Join(s.goPackage.Dir, shard.formatDirectory(), "shard.go"), nil, func(f *filePrinter) {
			// Otherwise the compiler copies each body into its wrapper or forwarding function, and into the export data.
			f.DisablesInlining, f.isShard = true, true
			for _, decl := range decls {
				f.printDeclaration(decl)
			}
		}))
	}
	return files
}

// planOwnerPackages plans the packages that each export one resource or function, with the types that it leads to.
func (s *shardedPackage) planOwnerPackages(isSelected func(*GoDecl) bool) (files []plannedFile) {
	for _, owner := range s.goPackage.Decls {
		if owner.OwnDirectory == "" || !isSelected(owner) {
			continue
		}
		header := s.header
		header.Name = gosyntax.ToPackageName(path.Base(owner.OwnDirectory))
		files = append(files, s.planSourceFile(s.goPackage, header, path.Join(owner.OwnDirectory, "aliases.go"), nil, func(f *filePrinter) {
			f.isOwnerPackage = true
			for _, decl := range filterDecls(listReachableDecls(owner, map[*GoDecl]bool{}, s.visitUsedDecls), isSelected) {
				f.printAliases(decl, cmp.Or(s.importNames[decl], s.goPackage.Alias))
			}
		}))
	}
	return files
}

// visitUsedDecls visits the declarations of the package that a user of decl needs, the members of its unions among them.
func (s *shardedPackage) visitUsedDecls(decl *GoDecl, visit func(*GoDecl)) {
	visitLeaf := func(leaf *pulumi.Type) {
		if used := s.names.findDecl(leaf); used != nil && used.Package == s.goPackage {
			visit(used)
		}
	}
	s.names.visitUses(decl, func(t *pulumi.Type, _ bool) { t.VisitLeaves(visitLeaf) })
}

func filterDecls(decls []*GoDecl, isSelected func(*GoDecl) bool) []*GoDecl {
	return slices.DeleteFunc(slices.Clone(decls), func(decl *GoDecl) bool { return !isSelected(decl) })
}

// printAliases exports each name of a declaration that the package imported as source holds.
func (f *filePrinter) printAliases(decl *GoDecl, source string) {
	f.UseImport(source)
	switch {
	case decl.Resource != nil:
		f.printResourceAliases(decl, source)
	case decl.Function != nil:
		f.printFunctionAliases(decl, source)
	default:
		f.printTypeAliases(decl, source)
	}
}

func (f *filePrinter) printAliasGroup(doc gosyntax.Doc, source string, names ...string) {
	if len(names) > 0 {
		f.BeginDeclaration(doc)
	}
	for _, name := range names {
		f.End("type ", name, " = ", source, ".", name)
	}
}

// printVariantAliases exports the type stem+variant+suffix for each of the suffixes.
func (f *filePrinter) printVariantAliases(source, stem, variant string, suffixes ...string) {
	for _, suffix := range suffixes {
		f.End("type ", stem, variant, suffix, " = ", source, ".", stem, variant, suffix)
	}
}

func (f *filePrinter) printCollectionAliases(decl *GoDecl, source string) {
	for _, collection := range decl.Collections {
		f.printVariantAliases(source, decl.CollectionStem, collection, "", "Input", "Output")
	}
}

func (f *filePrinter) printTypeAliases(decl *GoDecl, source string) {
	f.BeginDeclaration(f.buildTypeDoc(decl))
	f.printVariantAliases(source, decl.Name, "", "", "Input", "Output")
	if decl.Enum == nil {
		f.printVariantAliases(source, decl.Name, "", "Args")
	}
	if decl.HasPointer {
		f.printVariantAliases(source, decl.Name, "Ptr", "Input", "Output")
	}
	f.printCollectionAliases(decl, source)
	if len(decl.Constants) > 0 {
		f.Blank()
	}
	for _, name := range decl.Constants {
		f.End("const ", name, " = ", source, ".", name)
	}
	if decl.Enum != nil {
		f.FillTemplate(forwardedPointer, decl.Name, f.names.Type(decl.Enum.Elem).FormatPlain(f.scope, false), source)
	} else if decl.HasPointer {
		f.FillTemplate(forwardedPointer, decl.Name, "*"+decl.Name+"Args", source)
	}
}

func (f *filePrinter) printResourceAliases(decl *GoDecl, source string) {
	name := decl.Name
	types := append([]string{name, name + "Args", name + "Input", name + "Output"}, decl.listCollectionNames(decl.CollectionStem)...)
	if decl.Exists != "" {
		types = append(types, name+"State")
	}
	for _, method := range decl.Methods {
		fn := method.Function
		if len(fn.Inputs) > 0 {
			types = append(types, method.Types+"Args")
		}
		if _, isObject := GetGoResult(fn); isObject || fn.PlainResult && fn.Returns != nil {
			types = append(types, method.Types+"Result", method.Types+"ResultOutput")
		}
	}
	f.printAliasGroup(f.buildOwnerDoc(decl.Symbol, decl.Resource.Owner), source, types...)
	f.FillTemplate(forwardedConstructor, name, source)
	if decl.Exists != "" {
		f.FillTemplate(forwardedLookups, name, source, decl.Exists)
	}
}

func (f *filePrinter) printFunctionAliases(decl *GoDecl, source string) {
	fn, name := decl.Function, decl.Name
	_, isObject := GetGoResult(fn)
	hasOutputForm := isObject || fn.Returns != nil
	var inputs []member
	arguments := ""
	if fn.Positional {
		inputs = f.nameMembers(decl, fn.Inputs)
		arguments = strings.Join(append(f.nameParameters(inputs), ""), ", ")
	} else if TakesGoArgs(fn) {
		arguments = "args, "
	}
	doc := f.buildOwnerDoc(decl.Symbol, fn.Owner)
	if !fn.OutputFormOnly {
		parameters := f.buildCall(fn, "*", name+"Args", inputs, f.formatPlainType).params
		f.Declare(doc, forwardedFunction, name, parameters, f.formatDirectResult(decl), source, arguments+"opts")
		doc = f.buildOutputFormDoc(decl)
	}
	if hasOutputForm {
		parameters := f.buildCall(fn, "", name+"OutputArgs", inputs, f.formatInputType).params
		f.Declare(doc, forwardedFunction, name+"Output", parameters, f.formatOutputResult(decl), source, arguments+"opts")
	}
	var types []string
	if TakesGoArgs(fn) {
		types = append(types, name+"Args")
	}
	if TakesGoArgs(fn) && hasOutputForm {
		types = append(types, name+"OutputArgs")
	}
	if isObject {
		types = append(types, name+"Result", name+"ResultOutput")
	}
	f.printAliasGroup("", source, types...)
}
