package canonical

import (
	"maps"
	"path"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/model"
)

func (b *blockBuilder) writeOwner(o *model.Owner) {
	if bindOwnerArguments(b, o); o.Pulumi != nil {
		bindPulumiOwnerArguments(b, o.Pulumi)
	}
	if o.Signature != nil {
		b.writeSignature(o.Signature)
	}
	b.writeTopLevelFields(o.Body)
	if o.Page != nil {
		b.addNode(b.buildBlock("page", func(b *blockBuilder) { b.writePage(*o.Page) }))
	}
	for _, at := range slices.Sorted(maps.Keys(o.Annotations)) {
		if documented := b.buildTitledBlock("documented", at, func(b *blockBuilder) { bindFactArguments(b, &o.Annotations[at].Docs) }); documented.Items != nil {
			b.addNode(documented)
		}
	}
}

func (b *blockBuilder) writeSignature(s *model.Signature) {
	bindSignatureArguments(b, s)
	for i := range s.Parameters {
		b.writeParameter("parameter", &s.Parameters[i])
	}
	if s.Variadic != nil {
		b.writeParameter("variadic", s.Variadic)
	}
}

func (b *blockBuilder) writeParameter(name string, p *model.Parameter) {
	b.addNode(b.buildLabelledBlock(name, p.Name, func(b *blockBuilder) { bindParameterArguments(b, p) }))
}

func (b *blockBuilder) writePage(page model.Page) {
	if markdown := writeMarkdown(&page); markdown != "" {
		b.files[b.pathStem+".md"] = markdown
		b.setAttribute("markdown", newStringNode(path.Base(b.pathStem)+".md"))
		page.Examples, page.Notes, page.Import = nil, nil, ""
	}
	bindPageArguments(b, &page)
	for _, timeout := range page.Timeouts {
		b.addNode(b.buildLabelledBlock("timeout", timeout.Operation, func(b *blockBuilder) { b.bindText("default", &timeout.Default) }))
	}
	for _, example := range page.Examples {
		b.addNode(b.buildTitledBlock("example", example.Title, func(b *blockBuilder) { bindExampleArguments(b, &example) }))
	}
	for _, note := range page.Notes {
		b.addNode(b.buildTitledBlock("note", note.Title, func(b *blockBuilder) { b.bindProse("text", &note.Text) }))
	}
}

func (d *document) buildNamedTypeBlock(t *model.Type) syntax.Node {
	if t.Kind == model.Object {
		return d.buildLabelledBlock("type", t.Token, func(b *blockBuilder) {
			bindNamedTypeArguments(b, t.Named)
			b.writeFields(t.Shape)
		})
	}
	return d.buildLabelledBlock("enum", t.Token, func(b *blockBuilder) {
		b.bindType("type", &t.Elem)
		bindNamedTypeArguments(b, t.Named)
		for _, member := range t.Named.Values {
			b.addNode(b.buildTitledBlock("member", member.Name, func(b *blockBuilder) { bindEnumValueArguments(b, &member) }))
		}
	})
}

// writeFields puts attributes before blocks, as configuration does.
func (b *blockBuilder) writeFields(shape *model.Shape) {
	for _, name := range [...]string{"attribute", "block"} {
		for _, f := range shape.Fields {
			if f.IsBlock() == (name == "block") {
				b.addNode(b.buildLabelledBlock(name, norm.NFC.String(f.Name), func(b *blockBuilder) { b.writeField(f) }))
			}
		}
	}
}

func (b *blockBuilder) writeField(f *model.Field) {
	if f.Syntax != model.Attribute {
		b.writeNestedField(f)
		return
	}
	if !isNormalized(f.Name) {
		b.bindText("wire_name", &f.Name)
	}
	b.bindType("type", &f.Type)
	if bindFieldArguments(b, f); f.Pulumi == nil {
		return
	}
	bindPulumiFieldArguments(b, f.Pulumi)
	for view, name := range viewNames {
		if variant := f.Pulumi.Views[view].Field; variant != nil {
			b.addNode(b.buildLabelledBlock("view", name, func(b *blockBuilder) { b.writeField(variant) }))
		}
	}
}

func (b *blockBuilder) writeNestedField(f *model.Field) {
	nesting := "single"
	if f.Syntax == model.GroupBlock {
		nesting = "group"
	} else if f.Type.IsCollection() {
		nesting = f.Type.Kind.String()
	}
	b.bindText("nesting", &nesting)
	name := b.shapes[f.Shape()].name
	b.bindText("shape", &name)
	if bindFieldArguments(b, f); name == "" {
		b.writeFields(f.Shape())
	}
}

func (d *document) buildTypeNode(t *model.Type) syntax.Node {
	switch {
	case t.Plain:
		wrapped := *t
		wrapped.Plain = false
		return newCallNode("plain", d.buildTypeNode(&wrapped))
	case t.Package != nil:
		return d.buildExternalTypeNode(t)
	case t.Kind == model.ResourceRef:
		return newCallNode("resource", newStringNode(t.Token))
	case t.Token != "":
		return newCallNode("ref", newStringNode(t.Token))
	case t.IsCollection():
		return newCallNode(t.Kind.String(), d.buildTypeNode(t.Elem))
	case t.Kind == model.Object:
		return d.buildObjectTypeNode(t.Shape)
	case t.Kind != model.Tuple && t.Kind != model.Union:
		return newKeywordNode(t.Kind.String())
	}
	n := newCallNode(t.Kind.String(), newListNode(t.Members, d.buildTypeNode))
	options := blockBuilder{document: d, node: syntax.Node{Kind: syntax.Object}}
	if options.bindType("fallback", &t.Elem); t.Discriminator != nil {
		bindDiscriminatorArguments(&options, t.Discriminator)
	}
	if options.node.Items != nil {
		n.Items = append(n.Items, options.node)
	}
	return n
}

func (d *document) buildObjectTypeNode(shape *model.Shape) syntax.Node {
	if name := d.shapes[shape].name; name != "" {
		return newCallNode("shape", newStringNode(name))
	}
	object := blockBuilder{node: syntax.Node{Kind: syntax.Object}}
	for _, f := range shape.Fields {
		member := d.buildTypeNode(f.Type)
		if f.Optional {
			member = newCallNode("optional", member)
		}
		object.setAttribute(f.Name, member)
	}
	return newCallNode("object", object.node)
}
