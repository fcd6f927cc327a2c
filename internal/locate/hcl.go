package locate

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

type hclFile struct {
	blocksByLine map[int]*hclsyntax.Block
	// shapes holds the named shapes of this file. For one in another file, the block that uses it is the nearest position.
	shapes map[string]*hclsyntax.Block
}

func parseHCLFile(content []byte) sourceFile {
	parsed, diagnostics := hclsyntax.ParseConfig(content, "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil
	}
	file := &hclFile{blocksByLine: map[int]*hclsyntax.Block{}, shapes: map[string]*hclsyntax.Block{}}
	for _, block := range parsed.Body.(*hclsyntax.Body).Blocks {
		file.blocksByLine[block.TypeRange.Start.Line] = block
		if block.Type == "shape" && len(block.Labels) == 1 {
			file.shapes[block.Labels[0]] = block
		}
	}
	return file
}

func (f *hclFile) findLine(declaration model.Position, path []string) int {
	line, parent := declaration.Line, f.blocksByLine[declaration.Line]
	for _, name := range path {
		if parent == nil {
			break
		}
		if parent = findFieldBlock(f.resolveShapeBlock(parent), name); parent != nil {
			line = parent.TypeRange.Start.Line
		}
	}
	return line
}

// resolveShapeBlock returns the block that declares the fields of block.
func (f *hclFile) resolveShapeBlock(block *hclsyntax.Block) *hclsyntax.Block {
	if attribute := block.Body.Attributes["shape"]; attribute != nil {
		name, _ := attribute.Expr.Value(nil) // An invalid name is unknown.
		if name.Type() == cty.String && name.IsKnown() && !name.IsNull() && f.shapes[name.AsString()] != nil {
			return f.shapes[name.AsString()]
		}
	}
	return block
}

func findFieldBlock(parent *hclsyntax.Block, name string) *hclsyntax.Block {
	return xslices.Find(parent.Body.Blocks, func(block *hclsyntax.Block) bool {
		return slices.Equal(block.Labels, []string{name}) && block.Type != "override" && block.Type != "documented" && block.Type != "example"
	})
}
