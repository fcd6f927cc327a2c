// Package python prints a Pulumi SDK for Python.
package python

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// sdkPlanner is one package being planned.
type sdkPlanner struct {
	pkg       *pulumi.Package
	py        *Python
	docWriter *doccomment.Writer
	secrets   pulumi.Secrets
	modules   map[string]*module
	files     []target.File
	notes     model.Diagnostics
}

// module is one Python package of the SDK, with the names that its three indexes export.
type module struct {
	path                     string
	members, inputs, outputs index
	enums                    []*pulumi.Enum
	children                 []string
}

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	py, err := target.BindPulumiNames(job, BindPython)
	if err != nil {
		return nil, err
	}
	pkg, err := job.Pulumi()
	if err != nil {
		return nil, err
	}
	if err := pkg.CheckSDKSupport(); err != nil {
		return nil, err
	}
	if err := pkg.CheckPins(pythonLanguage.Target, py.listPinnedNames); err != nil {
		return nil, err
	}
	s := &sdkPlanner{pkg: pkg, py: py, docWriter: doccomment.New(job, Target()), secrets: pkg.FindSecrets(), modules: map[string]*module{}}
	s.planProject()
	s.planResource(pkg.Provider)
	for _, r := range pkg.Resources {
		s.planResource(r)
	}
	for _, fn := range pkg.Functions {
		s.planFunction(fn)
	}
	for _, e := range pkg.Enums {
		m := s.getModule(py.Decl(&e.Symbol).Module)
		m.enums = append(m.enums, e)
	}
	s.planObjects()
	s.planConfig()
	s.planSecrets()
	overlays, warnings, err := job.PulumiOverlays("python")
	if err != nil {
		return nil, err
	}
	s.indexOverlays(overlays)
	for _, name := range slices.Sorted(maps.Keys(s.modules)) {
		s.planModule(s.modules[name])
	}
	files, err := target.AddOverlayFiles(s.files, py.Root, overlays)
	return &target.Plan{Files: files, Notes: slices.Concat(pkg.Notes, py.Notes, s.notes, warnings)}, err
}

func (s *sdkPlanner) getModule(dotted string) *module {
	if s.modules[dotted] == nil {
		s.modules[dotted] = &module{path: dotted}
		if dot := strings.LastIndexByte(dotted, '.'); dotted != "" {
			parent := s.getModule(dotted[:max(0, dot)])
			parent.children = append(parent.children, dotted[dot+1:])
		}
	}
	return s.modules[dotted]
}

// addFile plans a file at a path within a module. The owner may be nil.
func (s *sdkPlanner) addFile(module, name string, owner *model.Owner, content func(*printer.Printer)) {
	planned := target.File{Path: path.Join(s.py.Root, strings.ReplaceAll(module, ".", "/"), name), Print: content}
	if owner != nil {
		planned.Owner = owner.Path()
	}
	s.files = append(s.files, planned)
}

// addSource plans a file of classes or functions, whose imports follow from what it prints.
func (s *sdkPlanner) addSource(module, name string, owner *model.Owner, body func(*filePrinter)) {
	s.addFile(module, name, owner, func(p *printer.Printer) {
		f := &filePrinter{Printer: p, sdkPlanner: s, module: module, nestingDepth: strings.Count(name, "/")}
		start := len(p.Buf)
		body(f)
		f.insertHeader(start)
	})
}

func (s *sdkPlanner) planResource(r *pulumi.Resource) {
	d := s.py.Decl(&r.Symbol)
	s.getModule(d.Module).members.addEntry(d.File, d.Args, d.Name)
	s.addSource(d.Module, d.File+".py", r.Owner, func(f *filePrinter) { f.printResource(r, d) })
}

func (s *sdkPlanner) planFunction(fn *pulumi.Function) {
	d := s.py.Decl(&fn.Symbol)
	s.getModule(d.Module).members.addEntry(d.File, listFunctionExports(fn, d)...)
	s.addSource(d.Module, d.File+".py", fn.Owner, func(f *filePrinter) { f.printFunction(fn, d) })
}

// objectGroup is the objects of one module that one owner is the first to reach. They load together.
type objectGroup struct {
	module, fileStem string
	owner            *model.Owner
	objects          []*pulumi.Object
}

func (s *sdkPlanner) planObjects() {
	for _, g := range s.groupObjects() {
		var inputs, outputs []string
		for _, o := range g.objects {
			d := s.py.Decl(&o.Symbol)
			for _, class := range listInputClasses(d) {
				if inputs = append(inputs, class); s.hasDicts() {
					inputs = append(inputs, class+"Dict")
				}
			}
			if d.Name != "" {
				outputs = append(outputs, d.Name)
			}
		}
		m, inputStem := s.getModule(g.module), g.fileStem
		// One file holds both kinds, unless an input class and an output class share a name.
		sorted := slices.Sorted(slices.Values(outputs))
		if slices.ContainsFunc(inputs, func(name string) bool { _, found := slices.BinarySearch(sorted, name); return found }) {
			inputStem = g.fileStem + "__inputs"
			s.addSource(g.module, "_types/"+inputStem+".py", g.owner, func(f *filePrinter) { f.printObjects(g.objects, inputs, nil) })
			s.addSource(g.module, "_types/"+g.fileStem+".py", g.owner, func(f *filePrinter) { f.printObjects(g.objects, nil, outputs) })
		} else {
			s.addSource(g.module, "_types/"+g.fileStem+".py", g.owner, func(f *filePrinter) { f.printObjects(g.objects, inputs, outputs) })
		}
		m.inputs.addEntry("_types."+inputStem, inputs...)
		m.outputs.addEntry("_types."+g.fileStem, outputs...)
	}
}

func (s *sdkPlanner) groupObjects() []*objectGroup {
	objectFiles := mapObjectFiles(s.pkg.Whole, s.py)
	byKey := map[[2]string]*objectGroup{}
	var groups []*objectGroup
	for _, o := range s.pkg.Objects {
		// No owner reaches a type that only other packages use.
		module, stem := s.py.Decl(&o.Symbol).Module, cmp.Or(objectFiles[o], "shared")
		key := [2]string{module, stem}
		if byKey[key] == nil {
			byKey[key] = &objectGroup{module: module, fileStem: stem, owner: o.Owner}
			groups = append(groups, byKey[key])
		}
		byKey[key].objects = append(byKey[key].objects, o)
	}
	return groups
}

// mapObjectFiles names, for each object, the file of the first owner that reaches it.
func mapObjectFiles(pkg *pulumi.Package, py *Python) map[*pulumi.Object]string {
	objectFiles, stem := make(map[*pulumi.Object]string, len(pkg.Objects)), ""
	var leaf func(*pulumi.Type)
	claim := func(views ...[]*pulumi.Property) {
		for _, view := range views {
			for _, p := range view {
				p.Type.VisitLeaves(leaf)
			}
		}
	}
	leaf = func(t *pulumi.Type) {
		if t.Object != nil && objectFiles[t.Object] == "" {
			objectFiles[t.Object] = stem
			claim(t.Object.Properties)
		}
	}
	claimFunction := func(fn *pulumi.Function) {
		claim(fn.Inputs, fn.Outputs)
		cmp.Or(fn.Returns, &pulumi.Type{}).VisitLeaves(leaf)
	}
	for _, r := range append([]*pulumi.Resource{pkg.Provider}, pkg.Resources...) {
		stem = strings.ToLower(py.Decl(&r.Symbol).File)
		claim(r.Outputs, r.Inputs, r.State)
		for _, m := range r.Methods {
			claimFunction(m.Function)
		}
	}
	for _, fn := range pkg.Functions {
		stem = py.Decl(&fn.Symbol).File
		claimFunction(fn)
	}
	stem = "provider"
	claim(pkg.Config)
	return objectFiles
}

func (s *sdkPlanner) hasDicts() bool { return s.py.Settings.InputTypes != "classes" }

func (py *Python) listPinnedNames(symbol *pulumi.Symbol) []pulumi.DeclaredName {
	d := py.Decl(symbol)
	// Only an object has no file of its own.
	if d.File != "" {
		return []pulumi.DeclaredName{{Name: d.Name}}
	}
	return []pulumi.DeclaredName{{Name: d.Name, Suffix: "Result"}, {Name: d.Args, Suffix: "Args"}}
}
