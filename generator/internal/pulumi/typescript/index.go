package typescript

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/tssyntax"
)

// printIndex prints a module's index.ts, which loads the file of a member when the member is first used.
// It leaves out the members for which isExported is false.
func (f *filePrinter) printIndex(m *TSModule, isExported func(*TSDecl) bool) {
	members := f.listSelectedDecls(m.Members)
	if m == f.Config {
		f.Blank()
		f.Line(`export * from "./vars";`)
	}
	if slices.ContainsFunc(members, isEnum) {
		f.Blank()
		f.Line(`export * from "`, f.formatRelativePath(strings.TrimSuffix("types/enums/"+m.Dir, "/")), `";`)
	}
	f.exportChildren(m, f.directories)
	if m == f.Root && f.hasTypes() {
		f.Blank()
		f.Line(`export * as types from "./types";`)
	}
	for _, d := range members {
		if d.Enum == nil && isExported(d) {
			f.exportMember(d)
		}
	}
	f.printRegistration(members)
	f.exportOverlays(m.Dir)
}

func (f *filePrinter) exportChildren(m *TSModule, present map[*TSModule]bool) {
	start := len(f.Buf)
	for _, child := range m.Children {
		if !present[child] {
			continue
		}
		if len(f.Buf) == start {
			f.Blank()
		}
		f.Line("export * as ", child.Export, ` from "./`, child.Dir[len(m.Dir):len(child.Dir)-1], `";`)
	}
}

func (f *filePrinter) exportMember(d *TSDecl) {
	source := `"./` + d.File + `"`
	f.Blank()
	if types := listExportedTypes(d); len(types) > 0 {
		f.Line("export type { ", strings.Join(types, ", "), " } from ", source, ";")
	}
	values := listExportedValues(d)
	switch {
	case hasMethodTypes(d) || shadowsGlobal(d):
		// Only a plain export carries a class together with its namespace, and declares no name here.
		f.Line("export { ", d.Name, " } from ", source, ";")
		return
	case d.Resource != nil:
		f.Line("export type ", d.Name, " = import(", source, ").", d.Name, ";")
	}
	// The assignment is what lets an ES module import the name.
	for _, name := range values {
		f.Line("export const ", name, ": typeof import(", source, ").", name, " = undefined as never;")
	}
	f.Line(f.importUtilities(), ".lazyLoad(exports, [", quoteStrings(values), "], () => require(", source, "));")
}

func listExportedTypes(d *TSDecl) []string {
	return filterNonEmpty(d.Args, d.OutputArgs, d.State, d.Result)
}

func listExportedValues(d *TSDecl) []string {
	if d.Function != nil && d.Function.OutputFormOnly {
		return []string{d.Output}
	}
	return filterNonEmpty(d.Name, d.Output)
}

func filterNonEmpty(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (f *filePrinter) printRegistration(members []*TSDecl) {
	resources := slices.DeleteFunc(slices.Clone(members), func(d *TSDecl) bool { return d.Resource == nil })
	if len(resources) > 0 && resources[0].Resource.IsProvider {
		f.Blank()
		f.Line(f.importUtilities(), ".registerProvider(() => exports.", resources[0].Name, ");")
		resources = resources[1:]
	}
	if len(resources) == 0 {
		return
	}
	f.Blank()
	f.Start(f.importUtilities())
	f.openBlock(".registerResources(exports, {")
	for _, d := range resources {
		f.Line(tssyntax.Quote(d.Resource.Token), `: "`, d.Name, `",`)
	}
	f.closeBlock("});")
}

func (f *filePrinter) printTypesIndex() {
	f.Blank()
	if f.enumDirectories[f.Root] {
		f.Line(`export * as enums from "./enums";`)
	}
	f.Line(`export * as input from "./input";`)
	f.Line(`export * as output from "./output";`)
}
