package python

import (
	"cmp"
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/model"
)

func hasDirectForm(fn *pulumi.Function, d *Decl) bool {
	return !fn.OutputFormOnly || d.OutputForm == ""
}

func listFunctionExports(fn *pulumi.Function, d *Decl) []string {
	names := []string{d.Result, d.Awaitable, d.Name, d.OutputForm}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == d.Name && !hasDirectForm(fn, d) })
}

// listResultFields returns the properties of a result. Those of a named type are not the owner's own.
func (f *filePrinter) listResultFields(fn *pulumi.Function, names FieldNames) []field {
	result, _ := fn.Result()
	if fn.Returns != nil {
		return f.listFields(nil, names, result)
	}
	return f.listFields(fn.Owner, names, result)
}

// functionFile prints a function in its two forms.
type functionFile struct {
	*filePrinter
	*pulumi.Function
	names   *Decl
	inputs  []field
	summary string
}

func (f *filePrinter) printFunction(fn *pulumi.Function, d *Decl) {
	result, _ := fn.Result()
	f.declareFields(fn.Inputs, result)
	f.printExports(listFunctionExports(fn, d)...)
	names := NameFunctionFields(fn)
	if d.Result != "" {
		f.printBlankLines()
		f.printOutputClass(d.Result, "What "+d.Name+" returns.", f.listResultFields(fn, names), false)
		f.printBlankLines()
		f.Line("class ", d.Awaitable, "(", d.Result, "):")
		f.Line("    def __await__(self) -> ", f.useName(globalGenerator), "[None, None, ", d.Result, "]:")
		f.Line("        yield from ()")
		f.Line("        return ", f.useName(globalUtilities), ".result(", d.Result, ", self)")
	}
	w := functionFile{f, fn, d, f.listFields(fn.Owner, names, fn.Inputs), pysyntax.EscapeDocText(f.docWriter.FormatOwner(fn.Owner))}
	if hasDirectForm(fn, d) {
		w.printDirectVariant()
	}
	if d.OutputForm != "" {
		w.printOutputVariant()
	}
}

func (w *functionFile) printSignature(name string, inInput bool) {
	w.printBlankLines()
	w.Start("def ", name, "(")
	for i := range w.inputs {
		x := &w.inputs[i]
		w.Put(x.argument, ": ")
		w.printFunctionParameterType(x.Property, inInput)
		w.Put(" = None,\n", alignIndent("", name))
	}
	w.Put("opts: ", w.useName(globalOptional), "[")
}

func (f *filePrinter) printFunctionParameterType(p *pulumi.Property, isOutputForm bool) {
	f.printWrappedType(p.Type, "", inputAnnotation|anyObject, isOutputForm && !p.Type.Plain, true)
}

func (f *filePrinter) printFunctionResultType(fn *pulumi.Function, d *Decl, isOutputForm bool) {
	class := cmp.Or(d.Awaitable, "None")
	if isOutputForm {
		class = d.Result
		f.Put(f.useName(globalPulumi), ".Output[")
		defer f.Put("]")
	}
	if d.Result == "" && fn.Returns != nil {
		f.printUntranslatedValue(fn.Returns)
	} else {
		f.Put(class)
	}
}

func (w *functionFile) printPrologue() {
	w.printDocstring("    ", w.summary, nil, w.inputs, inputAnnotation|anyObject)
	if message := w.formatDeprecation(w.Owner, w.Deprecation); message != "" {
		w.Line("    ", w.useName(globalUtilities), `.warn_deprecated("`, w.names.Name, `", `, message, ")")
	}
	w.printWireArguments("    ", removeConstants(w.inputs), inputAnnotation, "")
}

// removeConstants makes a function send its constant arguments only when they are given, as in Pulumi's SDKs.
func removeConstants(inputs []field) []field {
	inputs = slices.Clone(inputs)
	for i := range inputs {
		if inputs[i].Const != "" {
			inputs[i] = *removeDefault(&inputs[i])
		}
	}
	return inputs
}

// removeOptionalDefaults makes a method send its optional arguments only when they are given, as in Pulumi's SDKs.
func removeOptionalDefaults(inputs []field) []field {
	inputs = slices.Clone(inputs)
	for i := range inputs {
		if !inputs[i].Required {
			inputs[i] = *removeDefault(&inputs[i])
		}
	}
	return inputs
}

func (w *functionFile) printInvoke(call, options string) {
	if w.names.Result == "" && w.Returns != nil {
		call += "_single"
	}
	w.Put(w.useName(globalPulumi), ".runtime.", call, "(", pysyntax.Quote(w.Token), ", __args__, opts=", w.useName(globalUtilities), ".", options, "(opts)")
	if w.names.Result != "" {
		w.Put(", typ=", w.names.Result)
	}
	w.Put(w.formatPackageRef(), ")")
}

func (w *functionFile) printDirectVariant() {
	w.printSignature(w.names.Name, false)
	w.Put(w.useName(globalPulumi), ".InvokeOptions] = None) -> ")
	w.printFunctionResultType(w.Function, w.names, false)
	w.End(":")
	w.printPrologue()
	w.Start("    __ret__ = ")
	w.printInvoke("invoke", "invoke_options")
	w.End(".value")
	if w.names.Result != "" {
		w.Line("    return ", w.useName(globalUtilities), ".result(", w.names.Awaitable, ", __ret__)")
	} else if w.Returns != nil {
		w.Line("    return __ret__")
	}
}

func (w *functionFile) printOutputVariant() {
	runtime := w.useName(globalPulumi)
	w.printSignature(w.names.OutputForm, true)
	w.Put(w.useName(globalUnion), "[", runtime, ".InvokeOptions, ", runtime, ".InvokeOutputOptions]] = None) -> ")
	w.printFunctionResultType(w.Function, w.names, true)
	w.End(":")
	w.printPrologue()
	w.Start("    return ")
	w.printInvoke("invoke_output", "invoke_output_options")
	w.End(w.formatSecretResult(w.Function))
}

// printUntranslatedValue prints the type of a single result, which the runtime returns unconverted: an object is a plain dict.
func (f *filePrinter) printUntranslatedValue(t *pulumi.Type) {
	switch {
	case t.Kind == model.List:
		f.Put(f.useName(globalSequence), "[")
	case t.Kind == model.Map:
		f.Put(f.useName(globalMapping), "[", f.useName(globalBuiltins), ".str, ")
	case t.Resolve().Object != nil || t.Kind == model.Union:
		f.Put(f.useName(globalAny))
		return
	default:
		f.printBareType(t, 0)
		return
	}
	f.printUntranslatedValue(t.Elem)
	f.Put("]")
}

// printMethod prints a method of a resource's class, after the class of its result.
func (f *filePrinter) printMethod(class string, fn *pulumi.Function, named MethodNames) {
	names := NameFunctionFields(fn)
	inputs, outputs := sortRequiredFirst(f.listFields(fn.Owner, names, fn.Inputs)), f.listResultFields(fn, names)
	resolved := f.resolveMethodResult(fn)
	hasClass, isLifted := resolved.hasClass, resolved.isLifted
	if resolved.isSingle {
		outputs = f.listFields(nil, nil, resolved.properties)
	}
	if hasClass {
		f.Blank()
		f.Prefix = "    "
		f.printOutputClass(named.Result, "What "+named.Name+" returns.", outputs, false)
		f.Prefix = ""
	}
	if f.Put("\n    def ", named.Name, "(__self__"); len(inputs) > 0 {
		f.Put(", *")
	}
	f.printParameters(alignIndent("    ", named.Name), inputs, argument, true)
	f.Put(") -> ")
	result := class + "." + named.Result
	f.printMethodResultType(fn, result, resolved)
	f.End(":")
	summary := fn.Description
	if fn.Owner != nil {
		summary = f.docWriter.FormatOwner(fn.Owner)
	}
	f.printDocstring("        ", pysyntax.EscapeDocText(summary), nil, inputs, argument)
	if message := f.formatDeprecation(fn.Owner, fn.Deprecation); message != "" {
		f.Line("        ", f.useName(globalUtilities), `.warn_deprecated("`, named.Name, `", `, message, ")")
	}
	f.printWireArguments("        ", removeOptionalDefaults(inputs), argument, `"`+pulumi.SelfArgument+`": __self__`)
	token, call, typ := pysyntax.Quote(fn.Token), ".runtime.call(", ""
	if hasClass {
		typ = ", typ=" + result
	} else if fn.Returns != nil {
		call = ".runtime.call_single("
	}
	call = f.useName(globalPulumi) + call + token + ", __args__, res=__self__" + typ + f.formatPackageRef() + ")"
	if !fn.PlainResult {
		call += f.formatSecretResult(fn)
	}
	switch {
	case !hasClass && fn.Returns == nil:
		f.Line("        ", call)
	case fn.PlainResult && isLifted:
		f.Line("        return ", f.useName(globalUtilities), ".wait_for(", token, ", ", call, ").", outputs[0].name)
	case fn.PlainResult:
		f.Line("        return ", f.useName(globalUtilities), ".wait_for(", token, ", ", call, ")")
	case isLifted:
		f.Line("        return ", call, ".apply(lambda result: result.", outputs[0].name, ")")
	default:
		f.Line("        return ", call)
	}
}

// methodResult specifies how a method returns its result.
type methodResult struct {
	properties []*pulumi.Property
	// hasClass means that a class holds the properties, and isLifted that the method returns the only one.
	hasClass, isLifted bool
	// isSingle means that the result is not an object, and the provider sends it as the property "res".
	isSingle bool
}

func (s *sdkPlanner) resolveMethodResult(fn *pulumi.Function) methodResult {
	properties, isObject := fn.Result()
	if !isObject && fn.Returns != nil {
		single := []*pulumi.Property{{Name: "res", Type: fn.Returns, Required: true}}
		return methodResult{properties: single, hasClass: fn.PlainResult, isLifted: fn.PlainResult, isSingle: true}
	}
	return methodResult{properties: properties, hasClass: isObject, isLifted: len(properties) == 1 && s.py.Settings.LiftMethodResults}
}

func (f *filePrinter) printMethodResultType(fn *pulumi.Function, class string, result methodResult) {
	if !result.hasClass && fn.Returns == nil {
		f.Put("None")
		return
	}
	if !fn.PlainResult {
		f.Put(f.useName(globalPulumi), ".Output[")
		defer f.Put("]")
	}
	switch {
	case result.isLifted:
		f.printAnnotation(result.properties[0], 0, !result.properties[0].Required)
	case result.hasClass:
		f.Put("'", class, "'")
	default:
		f.printUntranslatedValue(fn.Returns)
	}
}
