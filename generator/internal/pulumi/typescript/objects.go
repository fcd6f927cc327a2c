package typescript

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
)

// planTypeFiles plans types/NAME.ts. It declares the root's objects and re-exports a file for each
// top-level module, so that a program that imports one module makes the compiler read only that module's types.
func (s *sdkPlanner) planTypeFiles(name string, forms ...TSForm) {
	modules := slices.DeleteFunc(slices.Clone(s.Root.Children), func(m *TSModule) bool {
		return !s.hasObject(m, forms, func(*TSDecl, TSForm) bool { return true })
	})
	s.addFile("types/"+name+".ts", nil, func(f *filePrinter) {
		start := len(f.Buf)
		for i, m := range modules {
			if i == 0 {
				f.Blank()
			}
			f.Put("export ")
			f.PutIf(!s.hasObject(m, forms, func(d *TSDecl, form TSForm) bool { return d.GetDefaultsFunctionName(form) != "" }), "type ")
			f.End(`* from "./`, name, "/", strings.TrimSuffix(m.Dir, "/"), `";`)
		}
		f.printObjects(s.Root, forms)
		if len(f.Buf) == start {
			f.Blank()
			f.Line("export {};")
		}
	})
	for _, m := range modules {
		s.addFile("types/"+name+"/"+strings.TrimSuffix(m.Dir, "/")+".ts", nil, func(f *filePrinter) { f.printNamespace(m, forms) })
	}
}

// hasObject reports whether m or a module beneath it has an object in one of the forms that matches.
func (s *sdkPlanner) hasObject(m *TSModule, forms []TSForm, matches func(*TSDecl, TSForm) bool) bool {
	for _, d := range s.listSelectedDecls(m.Objects) {
		if slices.ContainsFunc(forms, func(form TSForm) bool { return d.Forms&form != 0 && matches(d, form) }) {
			return true
		}
	}
	return slices.ContainsFunc(m.Children, func(child *TSModule) bool { return s.hasObject(child, forms, matches) })
}

func (f *filePrinter) printObjects(m *TSModule, forms []TSForm) {
	f.namespace = m
	objects := f.listSelectedDecls(m.Objects)
	f.Buf = slices.Grow(f.Buf, estimateSize(objects, forms))
	for _, d := range objects {
		for _, form := range forms {
			if d.Forms&form != 0 {
				f.printObject(d, form)
			}
		}
	}
}

// estimateSize returns a little more than the size of the objects' text. That can be
// many megabytes, and a buffer that grew step by step would take five times as much.
func estimateSize(objects []*TSDecl, forms []TSForm) (size int) {
	const perObject, perProperty = 48, 96
	for _, d := range objects {
		objectSize := perObject + 2*len(d.Object.Name) + len(d.Object.Description)
		for _, p := range d.Object.Properties {
			objectSize += perProperty + len(p.Description)*9/8
		}
		for _, form := range forms {
			if d.Forms&form != 0 {
				size += objectSize
			}
		}
	}
	return size
}

// printNamespace prints a module's objects and the namespaces beneath it, unless there are none.
func (f *filePrinter) printNamespace(m *TSModule, forms []TSForm) {
	start := len(f.Buf)
	f.printBlankLine()
	f.Start("export namespace ", m.Namespace)
	f.openBlock(" {")
	bodyStart := len(f.Buf)
	f.printObjects(m, forms)
	for _, child := range m.Children {
		f.printNamespace(child, forms)
	}
	isEmpty := len(f.Buf) == bodyStart
	f.closeBlock("}")
	if isEmpty {
		f.Buf = f.Buf[:start]
	}
}

func (f *filePrinter) printObject(d *TSDecl, form TSForm) {
	o, name := d.Object, d.GetInterfaceName(form)
	f.owner = o.Owner
	f.printBlankLine()
	f.printDoc(f.docWriter.FormatText(o.Owner, o.Description), o.Deprecation)
	f.printInterfaceBody(name, o.Properties, func(p *pulumi.Property) {
		f.printMember("", p, isRequiredIn(p, form), form)
	})
	if d.GetDefaultsFunctionName(form) == "" {
		return
	}
	f.Blank()
	f.Line("/** Returns a copy of the value with its defaults filled in. */")
	f.Start("export function ", d.GetDefaultsFunctionName(form), "(value: ", name, "): ", name)
	f.openBlock(" {")
	f.Start("return")
	f.openBlock(" {")
	f.Line("...value,")
	for _, p := range o.Properties {
		if given := f.formatPropertyRead("value", p.Name); p.HasDefault() {
			f.Line(tssyntax.FormatKey(p.Name), ": ", given, " ?? ", f.formatDefaultValue(p), ",")
		} else if f.appliesDefaults(p) {
			f.Start(tssyntax.FormatKey(p.Name), ": ", f.importUtilities(), ".fill(", given, ", ")
			f.printDefaultsCall(p, form)
			f.End("),")
		}
	}
	f.closeBlock("} as " + name + ";")
	f.closeBlock("}")
}

// objectPrototypeMembers are what every JavaScript object inherits.
var objectPrototypeMembers = []string{
	"__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__", "__proto__", "constructor",
	"hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
}

// formatPropertyRead returns an expression for a property of object, which is undefined if the property was left out.
func (f *filePrinter) formatPropertyRead(object, name string) string {
	if slices.Contains(objectPrototypeMembers, name) {
		return f.importUtilities() + ".getProperty(" + object + ", " + tssyntax.Quote(name) + ")"
	}
	return object + tssyntax.FormatAccess(name)
}

// isRequiredIn reports whether one form of an object requires its property p.
func isRequiredIn(p *pulumi.Property, form TSForm) bool {
	if form == TSOutput {
		return p.RequiredOut
	}
	return p.RequiredIn
}

// appliesDefaults reports whether a property is an object that has defaults.
func (f *filePrinter) appliesDefaults(p *pulumi.Property) bool {
	if p.Type.Import != nil {
		return f.formatImportedFill(p.Type.Import, TSInput) != ""
	}
	o := p.Type.Object
	return o != nil && !o.Overlay.Is && f.Decl(&o.Symbol).FillName != ""
}

// printDefaultsCall prints the name of the function that gives a property's object its defaults.
func (f *filePrinter) printDefaultsCall(p *pulumi.Property, form TSForm) {
	if p.Type.Import != nil {
		f.Put(f.formatImportedFill(p.Type.Import, form))
		return
	}
	d := f.Decl(&p.Type.Object.Symbol)
	f.printQualifier(d, form, importedForValues)
	f.Put(d.GetDefaultsFunctionName(form))
}

// formatDefaultValue returns the expression that substitutes for a property that is left out.
func (f *filePrinter) formatDefaultValue(p *pulumi.Property) string {
	if len(p.Environment) == 0 {
		return formatLiteral(p.Default)
	}
	reader := ".getEnv("
	switch getScalarKind(p.Type) {
	case model.Bool:
		reader = ".getEnvBoolean("
	case model.Number, model.Integer:
		reader = ".getEnvNumber("
	}
	value := f.importUtilities() + reader + quoteStrings(p.Environment) + ")"
	if p.Default != "" {
		// As in Pulumi's SDKs, a variable that is false or 0 does not override the default.
		return "(" + value + " || " + formatLiteral(p.Default) + ")"
	}
	return value
}

// getScalarKind returns the kind of a type's values, seeing through enums and through unions whose members agree.
func getScalarKind(t *pulumi.Type) model.Kind {
	switch t = t.Resolve(); t.Kind {
	case model.Enum:
		return t.Enum.Elem.Kind
	case model.Union:
		kind := getScalarKind(t.Members[0])
		for _, member := range t.Members[1:] {
			if getScalarKind(member) != kind {
				return model.Union
			}
		}
		return kind
	}
	return t.Kind
}

// printEnums prints a module's file in the tree of enums.
func (f *filePrinter) printEnums(m *TSModule) {
	f.exportChildren(m, f.enumDirectories)
	for _, d := range f.listSelectedDecls(m.Members) {
		if d.Enum == nil {
			continue
		}
		description := f.docWriter.FormatText(nil, d.Enum.Description)
		local, export := buildLocalName(d, "$enum")
		f.Blank()
		f.printDoc(description, d.Enum.Deprecation)
		f.Start(export, "const ", local)
		f.openBlock(" = {")
		for i, name := range d.Constants() {
			member := d.Enum.Values[i]
			f.printDoc(f.docWriter.FormatText(nil, member.Description), member.Deprecation)
			f.Line(name, ": ", formatLiteral(member.Value), ",")
		}
		f.closeBlock("} as const;")
		f.Blank()
		f.printDoc(description, d.Enum.Deprecation)
		f.Line(export, "type ", local, " = (typeof ", local, ")[keyof typeof ", local, "];")
		f.exportAs(local, d)
	}
}

func (f *filePrinter) printVariableType(p *pulumi.Property) {
	f.printPropertyType(p, TSOutput, p.Default == "")
}

// printVariables prints config/vars.ts.
func (f *filePrinter) printVariables() {
	f.owner = f.pkg.Provider.Owner
	for _, p := range f.pkg.Config {
		name, read := f.Variables[p], ".config().getObject("
		if getScalarKind(p.Type) == model.String {
			read = ".config().get("
		}
		f.Blank()
		f.printPropertyDoc(p)
		f.Start("export declare const ", name, ": ")
		f.printVariableType(p)
		f.End(";")
		f.Start(f.importUtilities(), `.getter(exports, "`, name, `", () => `, f.importUtilities(), read, tssyntax.Quote(p.Name), ")")
		if p.HasDefault() {
			f.Put(" ?? ", f.formatDefaultValue(p))
		}
		f.End(");")
	}
}
