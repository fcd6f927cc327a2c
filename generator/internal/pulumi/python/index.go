package python

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// index lists the files behind a module that loads lazily. Each is printed twice:
// as a table for the runtime, and as a stub of plain imports for type checkers.
type index []indexEntry

type indexEntry struct {
	// file is relative to the package. With no names, it is exported itself.
	file  string
	names []string
}

func (x *index) addEntry(file string, names ...string) {
	if len(names) > 0 {
		*x = append(*x, indexEntry{file, names})
	}
}

func (x index) sortEntries() {
	slices.SortFunc(x, func(a, b indexEntry) int { return strings.Compare(a.file, b.file) })
}

const headerComment = "# " + target.GeneratedNotice

func (s *sdkPlanner) planModule(m *module) {
	if len(m.enums) > 0 {
		names := xslices.Map(m.enums, func(e *pulumi.Enum) string { return s.py.Decl(&e.Symbol).Name })
		m.members.addEntry("_enums", names...)
		s.addSource(m.path, "_enums.py", nil, func(f *filePrinter) { f.printEnums(m.enums, names) })
	}
	for _, child := range m.children {
		m.members = append(m.members, indexEntry{file: child})
	}
	s.planTypeIndex(m, "_inputs", m.inputs)
	s.planTypeIndex(m, "outputs", m.outputs)
	m.members.sortEntries()
	if len(m.inputs)+len(m.outputs) > 0 {
		s.addFile(m.path, "_types/__init__.py", nil, outtree.NewFixedFile("", headerComment+"\n").Print)
	}
	isConfig := m.path == pulumi.ConfigModule && len(s.pkg.Config) > 0
	s.addFile(m.path, "__init__.py", nil, func(p *printer.Printer) {
		if printTable(p, m, m.members, isConfig); m.path == "" {
			s.printRegistration(p)
		}
	})
	s.addSource(m.path, "__init__.pyi", nil, func(f *filePrinter) {
		printStub(f.Printer, slices.Concat(m.members, m.indexUnshadowedInputs()))
		if isConfig {
			f.printConfigStub()
		}
	})
}

func (s *sdkPlanner) planTypeIndex(m *module, name string, x index) {
	if len(x) == 0 {
		return
	}
	x.sortEntries()
	m.members = append(m.members, indexEntry{file: name})
	s.addFile(m.path, name+".py", nil, func(p *printer.Printer) { printTable(p, m, x, false) })
	s.addFile(m.path, name+".pyi", nil, func(p *printer.Printer) {
		p.Put(headerComment, "\n\n")
		printStub(p, x)
	})
}

// indexUnshadowedInputs returns the input classes that the module exports too: those whose names its own members leave free.
func (m *module) indexUnshadowedInputs() index {
	own := map[string]bool{}
	for _, e := range m.members {
		for _, name := range e.names {
			own[name] = true
		}
	}
	var free index
	for _, e := range m.inputs {
		free.addEntry(e.file, slices.DeleteFunc(slices.Clone(e.names), func(name string) bool { return own[name] })...)
	}
	return free
}

func printTable(p *printer.Printer, m *module, x index, isConfig bool) {
	p.Put(headerComment, "\n\n")
	p.Line("from ", formatRootPath(m.path), " import _utilities")
	closing := `""")`
	if isConfig {
		p.Line("from .vars import _ExportableConfig")
		closing = `""", _ExportableConfig)`
	}
	p.Blank()
	p.Line(`_utilities.export(__name__, """`)
	for _, e := range x {
		p.Line(".", e.file)
		for _, name := range e.names {
			p.Line("  ", name)
		}
	}
	p.Line(closing)
}

func printStub(p *printer.Printer, x index) {
	for _, e := range x {
		if e.names == nil {
			p.Line("from . import ", e.file, " as ", e.file)
			continue
		}
		p.Line("from .", e.file, " import (")
		for _, name := range e.names {
			p.Line("    ", name, " as ", name, ",")
		}
		p.Line(")")
	}
}

func (s *sdkPlanner) printRegistration(p *printer.Printer) {
	p.Blank()
	p.Line("_utilities.register(__name__, {")
	for _, r := range append([]*pulumi.Resource{s.pkg.Provider}, s.pkg.Resources...) {
		d := s.py.Decl(&r.Symbol)
		p.Start("    ")
		pysyntax.PrintQuotedString(p, r.Token)
		p.End(`: "`, model.JoinPath(d.Module, d.Name), `",`)
	}
	p.Line("})")
	s.printResourceImports(p)
}

// formatRootPath returns the dots that lead from a module's files to the root package.
func formatRootPath(module string) string {
	if module == "" {
		return "."
	}
	return strings.Repeat(".", strings.Count(module, ".")+2)
}
