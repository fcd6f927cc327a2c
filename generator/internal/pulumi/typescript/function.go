package typescript

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

func (f *filePrinter) describeFunction(fn *pulumi.Function) string {
	if fn.Owner == nil {
		return f.docWriter.FormatText(nil, fn.Description)
	}
	return f.docWriter.FormatOwner(fn.Owner)
}

// printFunction prints the file of a function or data source.
func (f *filePrinter) printFunction(d *TSDecl) {
	fn, description := d.Function, f.describeFunction(d.Function)
	if !fn.OutputFormOnly {
		f.printFunctionVariant(d, d.Name, description, d.Args, TSPlain)
		// Examples make up most of a description, so the second form only points to them.
		summary, _, _ := strings.Cut(description, "\n\n")
		if strings.HasPrefix(summary, "#") || strings.Contains(summary, "```") {
			summary = ""
		}
		description = summary + "\n\nThis is the form of `" + d.Name + "` that takes inputs and returns an output."
	}
	if d.Output != "" {
		f.printFunctionVariant(d, d.Output, description, d.OutputArgs, TSInput)
	}
	if d.Args != "" {
		f.declareInterface(d.Args, "The arguments of "+d.Name+".", fn.Inputs, TSPlain)
	}
	if d.OutputArgs != "" {
		f.declareInterface(d.OutputArgs, "The arguments of "+d.Output+".", fn.Inputs, TSInput)
	}
	if d.Result != "" {
		f.declareInterface(d.Result, "The result of "+d.Name+".", fn.Outputs, TSOutput)
	}
	f.Blank()
	f.Start("const ", f.Locals.Layout, ": ", f.importUtilities(), ".Layout")
	f.openBlock(" = {")
	f.printFunctionLayout(fn, d.Name)
	f.printDefaults(fn.Inputs)
	f.closeBlock("};")
}

// printFunctionVariant prints a function's direct form, which is [pulumi.TSPlain], or its output form.
func (f *filePrinter) printFunctionVariant(d *TSDecl, name, description, argsType string, form TSForm) {
	fn, runtime := d.Function, f.importPulumiTypes()
	options, invoke := ".InvokeOptions): ", ".invoke("
	if form == TSInput {
		options, invoke = ".InvokeOutputOptions): ", ".invokeOutput("
	}
	f.Blank()
	f.printDoc(description, fn.Deprecation)
	f.Start("export function ", name, "(")
	args := "{}"
	if fn.Positional {
		args = f.formatParameters(d, form)
	} else if argsType != "" {
		f.Put(formatArgsParameter(fn.Inputs), argsType, ", ")
		args = "args"
	}
	f.Put("opts?: ", runtime, options)
	f.printResultType(d, form)
	f.End(" {")
	f.Line(indent, "return ", f.importUtilities(), invoke, f.Locals.Layout, ", ", args, ", opts);")
	f.Line("}")
}

func (f *filePrinter) printResultType(d *TSDecl, form TSForm) {
	if form == TSInput {
		f.Put(f.importPulumiTypes(), ".Output<")
	} else {
		f.Put("Promise<")
	}
	switch {
	case d.Result != "":
		f.Put(d.Result)
	case d.Function.Returns != nil:
		f.printType(d.Function.Returns, TSOutput)
	default:
		f.Put("void")
	}
	f.Put(">")
}

// canOmit reports whether none of the inputs from index on is required.
func canOmit(inputs []*pulumi.Property, index int) bool {
	return !slices.ContainsFunc(inputs[index:], isRequired)
}

func (f *filePrinter) printParameterType(inputs []*pulumi.Property, index int, form TSForm) {
	p := inputs[index]
	f.printPropertyType(p, form, !p.Required && (!canOmit(inputs, index) || f.isWrapped(p.Type, form)))
}

// formatParameters prints positional inputs, and returns the object that gathers them.
func (f *filePrinter) formatParameters(d *TSDecl, form TSForm) string {
	inputs := d.Function.Inputs
	members := make([]string, len(inputs))
	for i, p := range inputs {
		name := d.Parameters[i]
		f.Put(name)
		f.PutIf(canOmit(inputs, i), "?")
		f.Put(": ")
		f.printParameterType(inputs, i, form)
		f.Put(", ")
		if members[i] = name; name != p.Name {
			members[i] = tssyntax.FormatKey(p.Name) + ": " + name
		}
	}
	return "{ " + strings.Join(members, ", ") + " }"
}
