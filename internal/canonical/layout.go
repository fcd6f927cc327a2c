package canonical

import (
	"cmp"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// minSharedFields is the fewest fields for which a repeated shape gets a name. Smaller ones read better in place.
const minSharedFields = 8

// fileLayout decides which shapes get a name, and which file each declaration is written to.
// A shape or a type goes in a file named for the first owner that uses it.
type fileLayout struct {
	pkg        *model.Package
	fileGroups []*packageFile
	shapes     map[*model.Shape]*shapeUsage
	isAssigned map[*model.Named]bool
	// The names that are taken. Stems include their directory.
	stems, shapeNames casing.Set
}

// packageFile is an owner, with the shapes and types that it is the first to use. Its owner is nil for the rest.
type packageFile struct {
	owner *model.Owner
	// path and partsPath have no extension.
	path, partsPath string
	shapes          []*model.Shape
	types           []*model.Type
}

type shapeUsage struct {
	count int
	// needsName marks a shape inside a type that object({ ... }) cannot express.
	needsName bool
	// name is first a candidate, and once the layout is done it is empty for a shape that is written in place.
	name string
}

// getOwnerDirectory returns the directory of a kind's files, with a trailing slash unless it is the root.
func getOwnerDirectory(kind model.OwnerKind) string {
	switch kind {
	case model.Provider:
		return ""
	case model.DataSource, model.Ephemeral:
		return kind.Info().Keyword + "/"
	}
	return kind.DocsDirectory() + "/"
}

func computeLayout(pkg *model.Package) *fileLayout {
	l := &fileLayout{pkg: pkg, shapes: map[*model.Shape]*shapeUsage{}, isAssigned: map[*model.Named]bool{}}
	l.stems.IgnoreCase = true
	for _, owner := range pkg.Owners {
		h := l.newFileGroup(cmp.Or(owner.Name, "provider"))
		h.owner, h.path = owner, l.stems.ReserveUnique(getOwnerDirectory(owner.Kind)+h.path)
		l.visitFields(h, owner.Body)
		for _, t := range listSignatureTypes(owner) {
			l.visitType(h, t, "value", true)
		}
	}
	if pkg.Pulumi != nil && pkg.Pulumi.Config != nil {
		l.visitFields(l.newFileGroup("config"), pkg.Pulumi.Config)
	}
	for _, t := range pkg.Types {
		if !l.isAssigned[t.Named] {
			l.visitType(l.newFileGroup(t.Token), t, "", true)
		}
	}
	for _, h := range l.fileGroups {
		l.nameSharedShapes(h)
	}
	return l
}

func listSignatureTypes(owner *model.Owner) (types []*model.Type) {
	if owner.Pulumi != nil && owner.Pulumi.Returns != nil {
		types = append(types, owner.Pulumi.Returns)
	}
	if s := owner.Signature; s != nil {
		types = append(types, s.Returns)
		for _, parameter := range s.Parameters {
			types = append(types, parameter.Type)
		}
		if s.Variadic != nil {
			types = append(types, s.Variadic.Type)
		}
	}
	return types
}

// newFileGroup shortens a Pulumi token such as aws:s3/bucket:Bucket to s3_Bucket.
func (l *fileLayout) newFileGroup(name string) *packageFile {
	if parts := strings.SplitN(name, ":", 3); len(parts) == 3 {
		module, _, _ := strings.Cut(parts[1], "/")
		name = strings.TrimPrefix(module+"_", "index_") + parts[2]
	}
	h := &packageFile{path: casing.FileStem(name)}
	h.partsPath = h.path
	l.fileGroups = append(l.fileGroups, h)
	return h
}

func (l *fileLayout) visitFields(h *packageFile, shape *model.Shape) {
	for _, f := range shape.Fields {
		l.visitType(h, f.Type, f.Name, f.Syntax == model.Attribute)
		for view := 0; f.Pulumi != nil && view < len(viewNames); view++ {
			if variant := f.Pulumi.Views[view].Field; variant != nil {
				l.visitType(h, variant.Type, f.Name, true)
			}
		}
	}
}

func (l *fileLayout) visitType(h *packageFile, t *model.Type, field string, inExpression bool) {
	if t.Elem != nil {
		l.visitType(h, t.Elem, field, inExpression)
	}
	for _, member := range t.Members {
		l.visitType(h, member, field, inExpression)
	}
	switch {
	case t.Named != nil && !l.isAssigned[t.Named]:
		l.isAssigned[t.Named], h.types = true, append(h.types, t)
		if t.Shape != nil {
			l.visitFields(h, t.Shape)
		}
	case t.Named == nil && t.Shape != nil:
		use := l.shapes[t.Shape]
		if use == nil {
			use = &shapeUsage{name: field}
			l.shapes[t.Shape], h.shapes = use, append(h.shapes, t.Shape)
			l.visitFields(h, t.Shape)
		}
		use.count++
		use.needsName = use.needsName || inExpression && !isPlainObject(t.Shape)
	}
}

func isPlainObject(shape *model.Shape) bool {
	for _, f := range shape.Fields {
		written := blockBuilder{document: &document{}}
		if bindFieldArguments(&written, f); len(written.node.Items) != 1 || !f.IsInput() || f.Syntax != model.Attribute {
			return false
		}
	}
	return true
}

func (l *fileLayout) nameSharedShapes(h *packageFile) {
	var named []*model.Shape
	for _, shape := range h.shapes {
		if use := l.shapes[shape]; use.needsName || use.count > 1 && shape.Size >= minSharedFields {
			use.name, named = l.shapeNames.ReserveUnique(h.partsPath+"."+use.name), append(named, shape)
		} else {
			use.name = ""
		}
	}
	if h.shapes = named; h.types != nil {
		h.partsPath = l.stems.ReserveUnique("types/" + h.partsPath)
	} else if h.shapes != nil {
		h.partsPath = l.stems.ReserveUnique("shapes/" + h.partsPath)
	}
}
