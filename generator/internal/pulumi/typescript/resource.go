package typescript

import (
	"cmp"
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
)

func formatBaseClass(r *pulumi.Resource) string {
	switch {
	case r.IsProvider:
		return "ProviderResource"
	case r.IsComponent:
		return "ComponentResource"
	}
	return "CustomResource"
}

func formatOptionsType(r *pulumi.Resource) string {
	if r.IsProvider {
		return "ResourceOptions"
	}
	return formatBaseClass(r) + "Options"
}

// printResource prints the file of a custom resource, a component or the provider.
func (f *filePrinter) printResource(d *TSDecl) {
	r := d.Resource
	class, export := buildLocalName(d, "Resource")
	description := f.docWriter.FormatOwner(r.Owner)
	if r.IsProvider {
		description = cmp.Or(description, "An instance of the "+f.pkg.Name+" provider, for resources that need settings other than the stack's.")
	}
	f.Blank()
	f.printDoc(description, r.Deprecation)
	f.Start(export, "class ", class, " extends ", f.importFrom(importPulumi, importedForValues), ".", formatBaseClass(r))
	f.openBlock(" {")
	f.printStatics(d, class)
	f.printOutputs(r)
	f.printConstructor(d)
	for _, method := range d.Methods {
		f.printMethod(d, class, method)
	}
	f.closeBlock("}")

	f.declareInterface(d.Args, "The arguments that create a "+d.Name+" resource.", r.Inputs, TSInput)
	if d.State != "" {
		f.declareInterface(d.State, "The properties that help to find an existing "+d.Name+" resource.", r.State, TSInput)
	}
	if hasMethodTypes(d) {
		f.Blank()
		f.Start(export, "namespace ", class)
		f.openBlock(" {")
		f.printMethodTypes(d)
		f.closeBlock("}")
	}
	f.exportAs(class, d)
	f.printResourceLayout(d, class)
}

func (f *filePrinter) printStatics(d *TSDecl, class string) {
	r, token, test := d.Resource, d.Resource.Token, class+".__pulumiType"
	if r.IsProvider {
		// The base class adds the rest of a provider's token.
		token, test = f.pkg.Name, tssyntax.Quote(r.Token)
	}
	f.Line("/** @internal */")
	f.Line("static readonly __pulumiType = ", tssyntax.Quote(token), ";")
	if !r.IsProvider && !r.IsComponent {
		f.printLookups(d, class)
	}
	f.Blank()
	f.Line("/** Tests whether a value is one of these resources, even from another copy of the SDK. */")
	f.Line("static isInstance(obj: any): obj is ", class, " {")
	f.Line(indent, "return ", f.importUtilities(), ".hasType(obj, ", test, ");")
	f.Line("}")
}

func (f *filePrinter) printLookups(d *TSDecl, class string) {
	runtime, parameter, state := f.importPulumiTypes(), "", "undefined"
	if d.State != "" {
		parameter, state = "state?: "+d.State+", ", "state"
	}
	f.Blank()
	f.Line("/** Reads an existing resource by the provider's ID, without managing it. */")
	f.Line("static get(name: string, id: ", runtime, ".Input<", runtime, ".ID>, ", parameter, "opts?: ", runtime, ".CustomResourceOptions): ", class, " {")
	f.Line(indent, "return new ", class, "(name, ", state, " as never, { ...opts, id });")
	f.Line("}")
	f.Blank()
	f.Line("/** Asks the provider whether it has a resource with this ID. */")
	f.Line("static exists(id: ", runtime, ".Input<string>, ", parameter, "opts?: ", runtime, ".CustomResourceOptions): ", runtime, ".Output<boolean> {")
	f.Line(indent, "return ", f.importUtilities(), ".exists(", f.Locals.Layout, ", id, ", state, ", opts);")
	f.Line("}")
}

// declaresProperty reports whether a class has a member for an output. A provider's
// other values are returned as JSON text, which their types would misdescribe.
func declaresProperty(r *pulumi.Resource, output *pulumi.Property) bool {
	return !InheritsMember(r, output.Name) && (!r.IsProvider || isText(output.Type))
}

func (f *filePrinter) printOutputs(r *pulumi.Resource) {
	start := len(f.Buf)
	for _, p := range r.Outputs {
		if !declaresProperty(r, p) {
			continue
		}
		if len(f.Buf) == start {
			f.Blank()
		}
		f.printPropertyDoc(p)
		f.Start("declare readonly ", tssyntax.FormatKey(p.Name), ": ")
		f.printOutputType(r, p)
		f.End(";")
	}
}

func (f *filePrinter) printOutputType(r *pulumi.Resource, p *pulumi.Property) {
	wrapper := ".Output<"
	if f.IsCircular(r, p) {
		wrapper = ".OutputInstance<"
	}
	f.Put(f.importPulumiTypes(), wrapper)
	f.printPropertyType(p, TSOutput, !f.isAlwaysPresent(p))
	f.Put(">")
}

func (s *sdkPlanner) isAlwaysPresent(output *pulumi.Property) bool {
	return output.Required || s.Settings.Compatibility == pulumi.Kubernetes20
}

func (s *sdkPlanner) requiresArgs(r *pulumi.Resource) bool {
	return !canOmit(r.Inputs, 0) && s.Settings.Compatibility != pulumi.Kubernetes20
}

func (f *filePrinter) printConstructor(d *TSDecl) {
	r, args := d.Resource, "args?: "
	if f.requiresArgs(r) {
		args = "args: "
	}
	f.Blank()
	f.printDoc("Declares the resource under a name that is unique in the stack.", r.Deprecation)
	f.Line("constructor(name: string, ", args, d.Args, ", opts?: ", f.importPulumiTypes(), ".", formatOptionsType(r), ") {")
	f.Line(indent, "super(...", f.importUtilities(), ".resource(", f.Locals.Layout, ", name, args, opts));")
	f.Line("}")
}

func formatArgsParameter(inputs []*pulumi.Property) string {
	if slices.ContainsFunc(inputs, isRequired) {
		return "args: "
	}
	return "args?: "
}

func hasMethodTypes(d *TSDecl) bool {
	return slices.ContainsFunc(d.Methods, func(m TSMethod) bool { return m.Args != "" || m.Result != "" })
}

// listResults returns the members of a method's result.
func listResults(fn *pulumi.Function) []*pulumi.Property {
	if fn.Returns != nil && fn.Returns.Object != nil {
		return fn.Returns.Object.Properties
	}
	return fn.Outputs
}

// enterScope makes descriptions those of another owner, until the returned function is called.
func (f *filePrinter) enterScope(owner *model.Owner) (restore func()) {
	before := f.owner
	f.owner = owner
	return func() { f.owner = before }
}

func (f *filePrinter) printMethod(d *TSDecl, class string, m TSMethod) {
	fn := m.Function
	defer f.enterScope(fn.Owner)()
	f.Blank()
	f.printDoc(f.describeFunction(fn), fn.Deprecation)
	f.Start(tssyntax.FormatKey(m.Name), "(")
	args := ""
	if m.Args != "" {
		f.Put(formatArgsParameter(fn.Inputs), class, ".", m.Args)
		args = ", args"
	}
	f.Put("): ")
	call, lifted := f.buildMethodResult(class, m)
	f.openBlock(" {")
	f.Start(call)
	f.openBlock("(this, {")
	f.printFunctionLayout(fn, d.Name+"."+m.Name)
	f.printSecretRules("secretInputs", f.secrets.FindRules(fn.Inputs...))
	f.closeBlock("}" + args + ")" + lifted + ";")
	f.closeBlock("}")
}

// buildMethodResult prints what a method returns. It gives back what goes before and after the arguments of the call.
func (f *filePrinter) buildMethodResult(class string, m TSMethod) (call, lifted string) {
	fn, members := m.Function, listResults(m.Function)
	call = "return " + f.importUtilities() + ".call"
	switch {
	case m.Result == "" && fn.Returns == nil:
		f.Put("void")
		return f.importUtilities() + ".call", ""
	case fn.PlainResult && class == "Promise":
		f.Put("globalThis.Promise<")
		call += "Plain"
	case fn.PlainResult:
		f.Put("Promise<")
		call += "Plain"
	default:
		f.Put(f.importPulumiTypes(), ".Output<")
	}
	switch {
	case m.Result == "":
		f.printType(fn.Returns, TSOutput)
	case len(members) == 1 && f.Settings.LiftSingleValueMethodReturns && !fn.PlainResult:
		f.printPropertyType(members[0], TSOutput, !members[0].Required)
		call, lifted = call+"<"+class+"."+m.Result+">", ".apply((result) => "+f.formatPropertyRead("result", members[0].Name)+")"
	default:
		f.Put(class, ".", m.Result)
	}
	f.Put(">")
	return call, lifted
}

func (f *filePrinter) printMethodTypes(d *TSDecl) {
	for _, m := range d.Methods {
		restore := f.enterScope(m.Function.Owner)
		if m.Args != "" {
			f.declareInterface(m.Args, "The arguments of the "+m.Name+" method.", m.Function.Inputs, TSInput)
		}
		if m.Result != "" {
			f.declareInterface(m.Result, "The result of the "+m.Name+" method.", listResults(m.Function), TSOutput)
		}
		restore()
	}
}
