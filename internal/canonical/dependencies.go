package canonical

import (
	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/model"
)

func bindPackageRefArguments(a argumentBinder, ref *model.PackageRef) {
	a.bindText("package", &ref.Name)
	a.bindText("version", &ref.Version)
}

var parameterizationKeywords = []string{"base_name", "base_version", "parameter"}

func bindDependencyArguments(a argumentBinder, dependency *model.Dependency) {
	bindPackageRefArguments(a, &dependency.PackageRef)
	a.bindText("download_url", &dependency.DownloadURL)
	if p := bindOptionalStruct(a, &dependency.Parameterization, parameterizationKeywords); p != nil {
		bindParameterizationArguments(a, p)
	}
}

func (b *blockReader) bindDependencies(list *[]model.Dependency) {
	const expected = `a list such as [{ package = "aws", version = "7.0.0" }]`
	decodeList(b, "dependencies", expected, list, func(n *syntax.Node) (dependency model.Dependency) {
		if b.expectKind(n, syntax.Object, expected) {
			b.readBlock(n, func(b *blockReader) {
				bindDependencyArguments(b, &dependency)
				b.requireArgument("package", `"NAME"`)
			})
		}
		return dependency
	})
}

func (b *blockBuilder) bindDependencies(list *[]model.Dependency) {
	if len(*list) > 0 {
		b.setAttribute("dependencies", newListNode(*list, func(dependency model.Dependency) syntax.Node {
			return b.buildObject(func(b *blockBuilder) { bindDependencyArguments(b, &dependency) })
		}))
	}
}

func (d *document) buildObject(body func(*blockBuilder)) syntax.Node {
	n := d.buildBlock("", body)
	n.Kind = syntax.Object
	return n
}

var externalKinds = map[string]model.Kind{"ref": model.External, "resource": model.ResourceRef}

// decodeExternalType reads ref("TOKEN", { package = "NAME", version = "VERSION" }), or the same with resource.
func (d *decoder) decodeExternalType(n *syntax.Node) *model.Type {
	t := &model.Type{Kind: externalKinds[n.Text], Token: n.Items[0].Text, Package: &model.PackageRef{}}
	d.validateToken(&n.Items[0])
	d.readBlock(&n.Items[1], func(b *blockReader) { bindPackageRefArguments(b, t.Package) })
	if t.Package.Name == "" || t.Package.Version == "" {
		d.reportError(n, `write { package = "NAME", version = "VERSION" }`, "the reference to %s needs a package and a version", t.Token)
	}
	return t
}

func (d *document) buildExternalTypeNode(t *model.Type) syntax.Node {
	function := "ref"
	if t.Kind == model.ResourceRef {
		function = "resource"
	}
	return newCallNode(function, newStringNode(t.Token), d.buildObject(func(b *blockBuilder) { bindPackageRefArguments(b, t.Package) }))
}
