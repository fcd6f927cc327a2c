package python

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// resourceFile prints a resource with the classes of its arguments and state.
type resourceFile struct {
	*filePrinter
	*pulumi.Resource
	names                  *Decl
	inputs, outputs, state []field
}

// argument is the form of a resource's keyword arguments.
const argument = inputAnnotation | wrappedInput | anyObject

func (f *filePrinter) printResource(r *pulumi.Resource, d *Decl) {
	methods, get, exists := NameResourceMethods(r)
	f.declareFields(r.Inputs, r.Outputs, r.State)
	for i, m := range r.Methods {
		result, _ := m.Function.Result()
		f.declareFields(m.Function.Inputs, result)
		f.declareName(methods[i].Name)
	}
	f.printExports(d.Args, d.Name)
	names, isCustom := NameResourceFields(r), !r.IsProvider && !r.IsComponent
	w := resourceFile{filePrinter: f, Resource: r, names: d}
	w.inputs, w.outputs = f.listFields(r.Owner, names, r.Inputs), f.listFields(r.Owner, names, r.Outputs)
	w.outputs = slices.DeleteFunc(w.outputs, func(x field) bool { return !declaresOutput(r, x.Property) })
	f.printInputClass(d.Args, "The arguments of a "+d.Name+" resource.", sortRequiredFirst(w.inputs), inputAnnotation|wrappedInput, true)
	if isCustom && len(r.State) > 0 {
		w.state = f.listFields(r.Owner, names, r.State)
		f.printInputClass(w.formatStateClass(), "The properties that narrow the lookup of a "+d.Name+" resource.", w.state, inputAnnotation|wrappedInput, false)
	}
	for i := range w.inputs {
		w.inputs[i].argument = names.Argument(w.inputs[i].Property)
	}
	for i := range w.state {
		w.state[i].argument = formatStateArgument(names, w.state[i].Property)
	}
	w.printConstructors()
	if isCustom {
		w.printGetMethod(get)
		w.printExistsMethod(exists)
	}
	w.printProperties()
	for i, m := range r.Methods {
		f.printMethod(d.Name, m.Function, methods[i])
	}
}

// declaresOutput omits a provider's settings that are returned as JSON, which does not match their types.
func declaresOutput(r *pulumi.Resource, p *pulumi.Property) bool {
	return !r.IsProvider || getUnderlyingKind(p.Type) == model.String
}

// formatStateArgument names the parameter of a lookup for p.
func formatStateArgument(names FieldNames, p *pulumi.Property) string {
	if name := names.Argument(p); name != "id" {
		return name
	}
	return "id_"
}

func (w *resourceFile) formatStateClass() string {
	if w.state == nil {
		return w.names.Args
	}
	return "_" + w.names.Name + "State"
}

func (w *resourceFile) formatBase() string {
	switch {
	case w.IsProvider:
		return w.useName(globalPulumi) + ".ProviderResource"
	case w.IsComponent:
		return w.useName(globalPulumi) + ".ComponentResource"
	}
	return w.useName(globalPulumi) + ".CustomResource"
}

func (w *resourceFile) formatOptions() string {
	return "opts: " + w.useName(globalOptional) + "[" + w.useName(globalPulumi) + ".ResourceOptions] = None"
}

const (
	nameDoc    = ":param str resource_name: The name of the resource."
	optionsDoc = ":param pulumi.ResourceOptions opts: Options for the resource."
)

func (w *resourceFile) printConstructors() {
	name, args, str := w.names.Name, w.names.Args, w.useName(globalBuiltins)+".str"
	summary := "Creates a " + name + " resource."
	if w.IsProvider {
		summary = "A provider with settings of its own. Pass it in a resource's options to use these in place of the stack's configuration."
	}
	summary = cmp.Or(pysyntax.EscapeDocText(w.docWriter.FormatOwner(w.Owner)), summary)
	w.printBlankLines()
	w.Line("@", w.useName(globalPulumi), ".type_token(", pysyntax.Quote(w.Token), ")")
	w.Line("class ", name, "(", w.formatBase(), "):")
	w.Line("    @", w.useName(globalOverload))
	w.printKeywordSignature("__init__")
	w.printDocstring("        ", summary, []string{nameDoc, optionsDoc}, w.inputs, argument)
	w.Put("        ...\n\n    @", w.useName(globalOverload), "\n    def __init__(__self__,\n", initIndent, "resource_name: ", str, ",\n", initIndent, "args: ")
	if slices.ContainsFunc(w.inputs, func(x field) bool { return x.MustBeSet() }) {
		w.End(args, ",")
	} else {
		w.End(w.useName(globalOptional), "[", args, "] = None,")
	}
	w.Line(initIndent, w.formatOptions(), ") -> None:")
	w.printDocstring("        ", summary, []string{nameDoc, ":param " + args + " args: The arguments of the resource.", optionsDoc}, nil, 0)
	w.Put("        ...\n\n")
	w.Line("    def __init__(__self__, resource_name: ", str, ", *args: ", w.useName(globalAny), ", **kwargs: ", w.useName(globalAny), ") -> None:")
	w.Line("        ", w.useName(globalUtilities), ".initialize(__self__._internal_init, ", args, ", resource_name, args, kwargs)")
	w.Blank()
	w.printKeywordSignature("_internal_init")
	w.printRegistration()
}

func (w *resourceFile) printKeywordSignature(method string) {
	w.Put("    def ", method, "(__self__,\n", initIndent, "resource_name: ", w.useName(globalBuiltins), ".str,\n", initIndent, w.formatOptions())
	w.printParameters(initIndent, w.inputs, argument, false)
	w.Put(",\n", initIndent, "__props__: ", w.useName(globalAny), " = None) -> None:\n")
}

func (w *resourceFile) printRegistration() {
	utilities := w.useName(globalUtilities)
	if message := w.formatDeprecation(w.Owner, w.Deprecation); message != "" {
		w.Line("        ", utilities, `.warn_deprecated("`, w.names.Name, `", `, message, ")")
	}
	w.Line("        opts = ", utilities, ".resource_options(opts)")
	if w.IsComponent {
		w.Line("        ", utilities, ".reject_id(opts)")
	}
	w.Line("        if opts.id is None:")
	w.Line("            __props__ = ", w.names.Args, ".__new__(", w.names.Args, ")")
	for i := range w.inputs {
		x := &w.inputs[i]
		if x.Required && x.Const == "" && x.Default == "" {
			w.Start("            if ")
			w.printValue(x)
			w.Put(" is None and not opts.urn:\n                raise ", utilities, `.missing("`, x.argument, "\")\n")
		}
		w.printAssignment("            ", x)
	}
	w.printRemainingAssignments("            ", w.inputs)
	w.mergeOptions()
	// A field may be called super.
	if slices.ContainsFunc(w.inputs, func(x field) bool { return x.argument == "super" }) {
		w.Start("        ", w.formatBase(), ".__init__(__self__, ")
	} else {
		w.Start("        super().__init__(")
	}
	if w.IsProvider {
		w.Put(pysyntax.Quote(w.pkg.Name))
	} else {
		w.Put(pysyntax.Quote(w.Token))
	}
	if w.Put(", resource_name, __props__, opts"); w.IsComponent {
		w.Put(", remote=True")
	}
	w.End(w.formatPackageRef(), ")")
}

func (w *resourceFile) printAssignment(indent string, x *field) {
	w.Start(indent, `__props__.__dict__["`, x.name, `"] = `)
	isEncoded := w.IsProvider && getUnderlyingKind(x.Type) != model.String
	if isEncoded {
		w.Put(w.useName(globalUtilities), ".as_json(")
	}
	w.printMarkedValue(x.Property, func() { w.printValue(x) })
	if isEncoded {
		if w.containsObject(x.Type) {
			w.Put(", ")
			w.printTypeHint(x.Type, argument)
		}
		w.Put(")")
	}
	w.End()
}

// printRemainingAssignments names the outputs that are not among the given fields, so that the runtime resolves them too.
func (w *resourceFile) printRemainingAssignments(indent string, given []field) {
	for i := range w.outputs {
		x := &w.outputs[i]
		if _, found := slices.BinarySearchFunc(given, x.Name, func(y field, name string) int { return strings.Compare(y.Name, name) }); !found {
			w.Line(indent, `__props__.__dict__["`, x.name, `"] = None`)
		}
	}
}

func (w *resourceFile) mergeOptions() {
	var options, secrets []string
	list := func(option, before string, items []string, after string) {
		if len(items) == 0 {
			return
		}
		formatted := xslices.Map(items, func(item string) string { return before + pysyntax.Quote(item) + after })
		options = append(options, option+"=["+strings.Join(formatted, ", ")+"]")
	}
	for _, x := range w.outputs {
		if x.Secret {
			secrets = append(secrets, x.Name)
		}
	}
	runtime := w.useName(globalPulumi)
	list("aliases", runtime+".Alias(type_=", w.Aliases, ")")
	list("additional_secret_outputs", "", secrets, "")
	list("replace_on_changes", "", w.ReplaceOnChanges, "")
	for _, option := range options {
		w.Line("        opts = ", runtime, ".ResourceOptions.merge(opts, ", runtime, ".ResourceOptions(", option, "))")
	}
}

const idDoc = ":param pulumi.Input[str] id: The ID that the provider knows the resource by."

func (w *resourceFile) printLookupSignature(method, first, result string) {
	indent := alignIndent("    ", method)
	w.Put("\n    @", w.useName(globalBuiltins), ".staticmethod\n    def ", method, "(")
	if first != "" {
		w.Put(first, ",\n", indent)
	}
	w.Put("id: ", w.useName(globalPulumi), ".Input[", w.useName(globalBuiltins), ".str],\n", indent, w.formatOptions())
	w.printParameters(indent, w.state, argument, false)
	w.End(") -> ", result, ":")
}

func (w *resourceFile) printGetMethod(method string) {
	name, runtime := w.names.Name, w.useName(globalPulumi)
	w.printLookupSignature(method, "resource_name: "+w.useName(globalBuiltins)+".str", "'"+name+"'")
	w.printDocstring("        ", "Reads an existing "+name+" resource without managing it.", []string{nameDoc, idDoc, optionsDoc}, w.state, argument)
	w.Line("        opts = ", runtime, ".ResourceOptions.merge(opts, ", runtime, ".ResourceOptions(id=id))")
	w.Line("        __props__ = ", w.formatStateClass(), ".__new__(", w.formatStateClass(), ")")
	for i := range w.state {
		w.printAssignment("        ", removeDefault(&w.state[i]))
	}
	w.printRemainingAssignments("        ", w.state)
	w.Line("        return ", name, "(resource_name, opts=opts, __props__=__props__)")
}

// removeDefault drops a field's default, because a lookup must not assume what the resource holds.
func removeDefault(x *field) *field {
	if !x.HasDefault() && x.Const == "" {
		return x
	}
	p := *x.Property
	p.Default, p.Environment, p.Const = "", nil, ""
	return &field{Property: &p, name: x.name, argument: x.argument}
}

func (w *resourceFile) printExistsMethod(method string) {
	w.printLookupSignature(method, "", w.useName(globalPulumi)+".Output["+w.useName(globalBuiltins)+".bool]")
	w.printDocstring("        ", "Asks the provider whether a "+w.names.Name+" resource exists.", nil, nil, 0)
	given := make([]field, len(w.state))
	for i := range w.state {
		given[i] = *removeDefault(&w.state[i])
	}
	w.printWireArguments("        ", given, argument, "")
	w.Line("        return ", w.useName(globalPulumi), ".runtime.exists_resource(None, ", pysyntax.Quote(w.Token), ", id, __args__, ",
		w.useName(globalUtilities), ".resource_options(opts)", w.formatPackageRef(), ")")
}

func (w *resourceFile) printProperties() {
	for i := range w.outputs {
		x := &w.outputs[i]
		w.printGetterSignature(x)
		w.Put(w.useName(globalPulumi), ".Output[")
		w.printAnnotation(x.Property, 0, !x.Required)
		w.End("]:")
		w.printGetterBody(x)
	}
}
