package goapi

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/exp/apidiff"
)

// maxBatchSize is how many names of a package start one run of apidiff, which tests every type against every interface.
const maxBatchSize = 400

// FindBreakingChanges lists what a program written for one API would lose under another.
func FindBreakingChanges(theirs, ours *apidiff.Module) []string {
	return listBreaks(theirs, ours, maxBatchSize)
}

func listBreaks(theirs, ours *apidiff.Module, batchSize int) (breaks []string) {
	compare := func(oldPackages, newPackages []*types.Package) {
		report := apidiff.ModuleChanges(&apidiff.Module{Path: theirs.Path, Packages: oldPackages}, &apidiff.Module{Path: ours.Path, Packages: newPackages})
		for _, change := range report.Changes {
			if !change.Compatible {
				breaks = append(breaks, change.Message)
			}
		}
	}
	var smallPackages []*types.Package
	for _, oldPackage := range theirs.Packages {
		i := slices.IndexFunc(ours.Packages, func(p *types.Package) bool { return p.Path()[len(ours.Path):] == oldPackage.Path()[len(theirs.Path):] })
		if i < 0 || oldPackage.Scope().Len() <= batchSize {
			smallPackages = append(smallPackages, oldPackage)
			continue
		}
		newPackage := ours.Packages[i]
		for batch := range slices.Chunk(oldPackage.Scope().Names(), batchSize) {
			names := listReachableNames(oldPackage, batch)
			restoreOld, restoreNew := narrowScope(oldPackage, names), narrowScope(newPackage, names)
			compare([]*types.Package{oldPackage}, []*types.Package{newPackage})
			restoreNew()
			restoreOld()
		}
		breaks = append(breaks, listLostImplementations(oldPackage, newPackage)...)
	}
	compare(smallPackages, ours.Packages)
	slices.Sort(breaks)
	return slices.Compact(breaks)
}

// narrowScope hides all but names from the package's scope until restore is called.
func narrowScope(pkg *types.Package, names []string) (restore func()) {
	whole, narrow := *pkg.Scope(), types.NewScope(nil, token.NoPos, token.NoPos, "")
	for _, name := range names {
		if object := whole.Lookup(name); object != nil {
			narrow.Insert(object)
		}
	}
	*pkg.Scope() = *narrow
	return func() { *pkg.Scope() = whole }
}

// listReachableNames returns roots and the types of pkg that they lead to, so that apidiff pairs each of those by its name.
func listReachableNames(pkg *types.Package, roots []string) []string {
	names, visited := map[string]bool{}, map[types.Type]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		if visited[t] {
			return
		}
		visited[t] = true
		if named, isNamed := t.(interface{ Obj() *types.TypeName }); isNamed && named.Obj().Pkg() == pkg {
			names[named.Obj().Name()] = true
		}
		for _, part := range listParts(pkg, t) {
			visit(part)
		}
	}
	for _, name := range roots {
		names[name] = true
		visit(pkg.Scope().Lookup(name).Type())
	}
	return slices.Collect(maps.Keys(names))
}

// listParts returns the types that t names directly. It does not look inside the types of other packages.
func listParts(pkg *types.Package, t types.Type) (parts []types.Type) {
	switch t := t.(type) {
	case *types.Alias:
		parts = append(parts, t.Rhs())
	case *types.Named:
		parts = slices.Collect(t.TypeArgs().Types())
		if t.Obj().Pkg() == pkg {
			parts = append(parts, t.Underlying())
			for method := range t.Methods() {
				parts = append(parts, method.Type())
			}
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type())
		}
	case *types.Signature:
		for _, variable := range slices.Concat(slices.Collect(t.Params().Variables()), slices.Collect(t.Results().Variables())) {
			parts = append(parts, variable.Type())
		}
	case *types.Map:
		parts = append(parts, t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		parts = append(parts, t.Elem())
	}
	return parts
}

// listLostImplementations does apidiff's test of types against interfaces across batches. It tries only the types that have an interface's rarest method.
func listLostImplementations(oldPackage, newPackage *types.Package) (breaks []string) {
	var paired []*types.TypeName
	typesByMethod := map[string][]*types.TypeName{}
	for _, name := range oldPackage.Scope().Names() {
		typeName, isType := oldPackage.Scope().Lookup(name).(*types.TypeName)
		if !isType || !typeName.Exported() || newPackage.Scope().Lookup(name) == nil {
			continue
		}
		paired = append(paired, typeName)
		for method := range types.NewMethodSet(typeName.Type()).Methods() {
			typesByMethod[method.Obj().Id()] = append(typesByMethod[method.Obj().Id()], typeName)
		}
	}
	for _, typeName := range paired {
		oldInterface, wasInterface := typeName.Type().Underlying().(*types.Interface)
		newInterface, isInterface := newPackage.Scope().Lookup(typeName.Name()).Type().Underlying().(*types.Interface)
		if !wasInterface || !isInterface {
			continue
		}
		candidates := paired
		for method := range oldInterface.Methods() {
			if withMethod := typesByMethod[method.Id()]; len(withMethod) < len(candidates) {
				candidates = withMethod
			}
		}
		for _, candidate := range candidates {
			if types.Implements(candidate.Type(), oldInterface) && !types.Implements(newPackage.Scope().Lookup(candidate.Name()).Type(), newInterface) {
				breaks = append(breaks, fmt.Sprintf("%s: no longer implements %s", candidate.Name(), typeName.Name()))
			}
		}
	}
	return breaks
}
