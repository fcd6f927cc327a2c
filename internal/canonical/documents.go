package canonical

import (
	"io/fs"
	"path"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// writeDocuments returns the files that hold the guides and templates of the docs.
func writeDocuments(documents model.Documents) Files {
	d := &document{pathStem: "documents/index", files: Files{}}
	var blocks []syntax.Node
	for _, stored := range documents {
		blocks = append(blocks, d.buildLabelledBlock("document", stored.Path, func(b *blockBuilder) {
			b.bindAttachedProse("text", casing.FileStem(path.Base(stored.Path)), &stored.Text)
		}))
	}
	d.addFile(blocks...)
	return d.files
}

func (b *blockReader) readDocument() {
	stored := model.Document{Path: b.decodeLabel(b.node)}
	if !fs.ValidPath(stored.Path) {
		b.reportError(b.node, `write a relative path such as "guides/upgrade.md"`, "invalid document path %q", stored.Path)
	}
	b.bindProse("text", &stored.Text)
	b.pkg.Documents = append(b.pkg.Documents, stored)
}
