package typescript

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// This file prints the tables that utilities.ts reads: see Layout there.

// printCallLayout prints the entries that resources, functions and methods share.
func (f *filePrinter) printCallLayout(token, name string, deprecation model.Deprecation, inputs []*pulumi.Property) {
	f.Line("token: ", token, ",")
	if deprecation.Deprecated && f.Settings.Compatibility != pulumi.Kubernetes20 {
		warning := name + " is deprecated"
		if deprecation.Message != "" {
			warning += ": " + f.docWriter.FormatText(f.owner, deprecation.Message)
		}
		f.Line("deprecated: ", tssyntax.Quote(warning), ",")
	}
	f.printNames("inputs", inputs, acceptAllProperties)
}

// printDefaults prints the entries that fill in the inputs of a resource or function. As in Pulumi's SDKs, a method has none.
func (f *filePrinter) printDefaults(inputs []*pulumi.Property) {
	f.printTable("defaults: () => ({", "}),", inputs, (*pulumi.Property).HasDefault, func(p *pulumi.Property) { f.Put(f.formatDefaultValue(p)) })
	f.printTable("fill: {", "},", inputs, f.appliesDefaults, func(p *pulumi.Property) { f.printDefaultsCall(p, TSInput) })
}

func (f *filePrinter) printFunctionLayout(fn *pulumi.Function, name string) {
	f.printCallLayout(tssyntax.Quote(fn.Token), name, fn.Deprecation, fn.Inputs)
	if fn.Returns != nil && fn.Returns.Object == nil {
		f.Line("single: true,")
	}
	f.printSecretRules("secretResults", f.secrets.FindResultRules(fn))
}

func (f *filePrinter) printResourceLayout(d *TSDecl, class string) {
	r := d.Resource
	f.Blank()
	f.Start("const ", f.Locals.Layout, ": ", f.importUtilities(), ".ResourceLayout")
	f.openBlock(" = {")
	f.printCallLayout(class+".__pulumiType", d.Name, r.Deprecation, r.Inputs)
	f.printDefaults(r.Inputs)
	if r.IsComponent {
		f.Line("component: true,")
	}
	f.printNames("required", r.Inputs, isRequired)
	f.printTable("constants: {", "},", r.Inputs, func(p *pulumi.Property) bool { return p.Const != "" }, func(p *pulumi.Property) { f.Put(formatLiteral(p.Const)) })
	isOutputOnly := func(p *pulumi.Property) bool { return !hasProperty(r.Inputs, p) && declaresProperty(r, p) }
	f.printNames("outputs", r.Outputs, isOutputOnly)
	if !r.IsComponent && !r.IsProvider && !hasFullState(r) {
		if f.printNames("state", r.State, acceptAllProperties); len(r.State) == 0 {
			f.Line("state: [],")
		}
	}
	f.printSecretRules("secretInputs", f.secrets.FindInputRules(r))
	f.printNames("secretOutputs", r.Outputs, isSecret)
	if r.IsProvider {
		f.printNames("encoded", r.Inputs, func(p *pulumi.Property) bool { return !isText(p.Type) })
	}
	f.printStrings("aliases", r.Aliases)
	f.printStrings("replaceOnChanges", r.ReplaceOnChanges)
	f.closeBlock("};")
}

// isText reports whether a provider takes a value as it is. Like Pulumi, it classifies a union by its last member.
func isText(t *pulumi.Type) bool {
	if t.Kind == model.Union {
		t = t.Members[len(t.Members)-1]
	}
	return getScalarKind(t) == model.String
}

func hasFullState(r *pulumi.Resource) bool {
	lacks := func(p *pulumi.Property) bool { return !hasProperty(r.State, p) }
	return !slices.ContainsFunc(r.Inputs, lacks) && !slices.ContainsFunc(r.Outputs, lacks) &&
		!slices.ContainsFunc(r.State, func(p *pulumi.Property) bool { return !hasProperty(r.Inputs, p) && !hasProperty(r.Outputs, p) })
}

// hasProperty reports whether sorted properties hold one named like p.
func hasProperty(sorted []*pulumi.Property, p *pulumi.Property) bool {
	_, found := slices.BinarySearchFunc(sorted, p, func(a, b *pulumi.Property) int { return strings.Compare(a.Name, b.Name) })
	return found
}

func acceptAllProperties(*pulumi.Property) bool { return true }
func isRequired(p *pulumi.Property) bool        { return p.Required }
func isSecret(p *pulumi.Property) bool          { return p.Secret }

// printNames prints an entry that lists the properties that match, if any do.
func (f *filePrinter) printNames(key string, properties []*pulumi.Property, matches func(*pulumi.Property) bool) {
	names := make([]string, 0, 32)
	for _, p := range properties {
		if matches(p) {
			names = append(names, p.Name)
		}
	}
	f.printStrings(key, names)
}

func (f *filePrinter) printStrings(key string, values []string) {
	const lineWidth = 110
	if len(values) == 0 {
		return
	}
	f.Start(key, ": [")
	width := len(f.Prefix) + len(key)
	for _, value := range values {
		width += len(value) + len(`"", `)
	}
	if width <= lineWidth {
		f.End(quoteStrings(values), "],")
		return
	}
	f.openBlock()
	for _, value := range values {
		f.Line(tssyntax.Quote(value), ",")
	}
	f.closeBlock("],")
}

// printTable prints an entry that has a value for each property that matches, if any do.
func (f *filePrinter) printTable(opening, closing string, properties []*pulumi.Property, matches func(*pulumi.Property) bool, value func(*pulumi.Property)) {
	if !slices.ContainsFunc(properties, matches) {
		return
	}
	f.Start()
	f.openBlock(opening)
	for _, p := range properties {
		if matches(p) {
			f.Start(tssyntax.FormatKey(p.Name), ": ")
			value(p)
			f.End(",")
		}
	}
	f.closeBlock(closing)
}

func quoteStrings(values []string) string {
	return xslices.Join(values, ", ", tssyntax.Quote)
}
