package load

import "github.com/schemagen/schemagen/model"

func checkLimits(pkg *model.Package) model.Diagnostics {
	const fix = "nest fewer shapes inside each other"
	total := 0
	for _, owner := range pkg.Owners {
		switch total += owner.Body.Size; {
		case owner.Body.Depth > model.MaxDepth:
			return model.Diagnostics{model.Errorf(owner.Pos, "%s nests deeper than the limit of %d levels", owner.Path(), model.MaxDepth).WithFix(fix)}
		case owner.Body.Size > model.MaxOwnerFields:
			return model.Diagnostics{model.Errorf(owner.Pos, "%s expands past the limit of %d fields", owner.Path(), model.MaxOwnerFields).WithFix(fix)}
		case total > model.MaxPackageFields:
			return model.Diagnostics{model.Errorf(pkg.Pos, "the schema expands past the limit of %d fields", model.MaxPackageFields).WithFix(fix)}
		}
	}
	return checkGeneratedSize(pkg)
}

// checkGeneratedSize limits what shared shapes expand to in an SDK, since each use outside a folded owner is a type of its own.
func checkGeneratedSize(pkg *model.Package) model.Diagnostics {
	const fix = "split the provider, or use fewer nested shapes in each resource"
	var size generatedSize
	for _, owner := range pkg.Owners {
		if owner.Folded() {
			size.addFoldedShape(owner.Body, map[model.FoldKey]bool{})
		} else {
			size.typeCount += owner.Body.Blocks
			size.fieldCount += owner.Body.Size
		}
		switch {
		case size.typeCount > model.MaxGeneratedTypes:
			return model.Diagnostics{model.Errorf(pkg.Pos, "the schema expands past the limit of %d nested types in an SDK", model.MaxGeneratedTypes).WithFix(fix)}
		case size.fieldCount > model.MaxGeneratedFields:
			return model.Diagnostics{model.Errorf(pkg.Pos, "the schema expands past the limit of %d fields in an SDK", model.MaxGeneratedFields).WithFix(fix)}
		}
	}
	return nil
}

type generatedSize struct{ typeCount, fieldCount int }

func (s *generatedSize) addFoldedShape(shape *model.Shape, seen map[model.FoldKey]bool) {
	s.fieldCount += len(shape.Fields)
	for _, f := range shape.Fields {
		if f.Shape() != nil && !seen[f.FoldKey()] {
			seen[f.FoldKey()] = true
			s.typeCount++
			s.addFoldedShape(f.Shape(), seen)
		}
	}
}
