package canonical

import (
	"cmp"
	"slices"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/model"
)

func (d *decoder) decodePackageBlock(n *syntax.Node) {
	pkg := d.pkg
	b := d.openBlock(n)
	var format int
	b.bindCount("format", &format)
	if format > FormatVersion {
		d.reportError(n.Item("format"), "upgrade schemagen", "this schema has format %d, and this schemagen reads up to format %d", format, FormatVersion)
		d.isUnreadable = true
		return
	}
	pkg.Name, pkg.Pos = d.decodeLabel(n), d.getPosition(n)
	b.bindText("provider_name", &pkg.ProviderName)
	pkg.ProviderName = cmp.Or(pkg.ProviderName, pkg.Name)
	bindPackageArguments(b, pkg)
	slices.Sort(pkg.Modules)
	pkg.Modules = slices.Compact(pkg.Modules)
	if pkg.Host == model.PulumiHost {
		pkg.Pulumi = &model.PulumiPackage{}
		bindPulumiPackageArguments(b, pkg.Pulumi)
		if n := b.findSingleBlock("parameterization"); n != nil {
			pkg.Pulumi.Parameterization = &model.Parameterization{}
			d.readBlock(n, func(b *blockReader) { bindParameterizationArguments(b, pkg.Pulumi.Parameterization) })
		}
	}
	b.reportUnreadItems()
}

// readBlock opens a block, passes it to a function, and closes it.
func (d *decoder) readBlock(n *syntax.Node, body func(*blockReader)) {
	b := d.openBlock(n)
	body(b)
	b.reportUnreadItems()
}

func (b *blockReader) readOwner(o *model.Owner) {
	bindOwnerArguments(b, o)
	if o.Pulumi != nil {
		bindPulumiOwnerArguments(b, o.Pulumi)
	}
	if o.Kind == model.Function {
		o.Body, o.Signature = b.internShape(nil), b.readSignature()
	} else {
		o.Body = b.readTopLevelFields()
		b.inheritGroups(&o.Facts)
	}
	b.validateFacts(&o.Facts)
	slices.Sort(o.MovedFrom)
	if o.Pulumi != nil {
		b.checkPulumiOwner(o)
	}
	if n := b.findSingleBlock("page"); n != nil {
		o.Page = &model.Page{}
		b.readBlock(n, func(b *blockReader) { b.readPage(o.Page) })
	}
	for n := range b.readBlocks("documented") {
		b.readBlock(n, func(b *blockReader) { bindFactArguments(b, &ensureAnnotations(o, n.Text, b.getPosition(n)).Docs) })
	}
}

func (b *blockReader) readSignature() *model.Signature {
	signature := &model.Signature{Returns: model.DynamicType}
	bindSignatureArguments(b, signature)
	b.requireArgument("returns", "string")
	for n := range b.readBlocks("parameter") {
		signature.Parameters = append(signature.Parameters, b.decodeParameter(n))
	}
	if n := b.findSingleBlock("variadic"); n != nil {
		signature.Variadic = new(b.decodeParameter(n))
	}
	return signature
}

func (d *decoder) decodeParameter(n *syntax.Node) model.Parameter {
	p := model.Parameter{Name: d.decodeLabel(n), Type: model.DynamicType}
	d.readBlock(n, func(b *blockReader) {
		bindParameterArguments(b, &p)
		b.requireArgument("type", "string")
	})
	return p
}

func (b *blockReader) readPage(page *model.Page) {
	bindPageArguments(b, page)
	for n := range b.readBlocks("timeout") {
		timeout := model.Timeout{Operation: b.decodeLabel(n)}
		b.readBlock(n, func(b *blockReader) { b.bindText("default", &timeout.Default) })
		page.Timeouts = append(page.Timeouts, timeout)
	}
	for n := range b.readBlocks("note") {
		note := model.Section{Title: n.Text}
		b.readBlock(n, func(b *blockReader) { b.bindProse("text", &note.Text) })
		page.Notes = append(page.Notes, note)
	}
	for n := range b.readBlocks("example") {
		example := model.Example{Title: n.Text, Pos: b.getPosition(cmp.Or(n.Item("hcl"), n))}
		if code := n.Item("hcl"); code != nil && code.Kind == syntax.Heredoc {
			example.Pos.Line, example.Pos.Column = example.Pos.Line+1, 0
		}
		b.readBlock(n, func(b *blockReader) { bindExampleArguments(b, &example) })
		page.Examples = append(page.Examples, example)
	}
	if n := b.readArgument("markdown"); n != nil && b.expectKind(n, syntax.String, "the name of a Markdown file, in quotes") {
		if file := b.includeFile(n); file != nil {
			b.diagnostics = append(b.diagnostics, readMarkdown(file, page)...)
		}
	}
}
