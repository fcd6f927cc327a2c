// Package locate finds the line of a field in a schema's source.
//
// The model records the position of an owner and not of its fields, whose shapes are shared. Few
// fields are ever reported, so their declarations are parsed again on demand.
package locate

import (
	"bytes"
	"os"
	"slices"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xmaps"
	"github.com/schemagen/schemagen/model"
)

// Locator caches the files that it has parsed. The zero value is ready to use.
type Locator struct {
	files map[string]sourceFile
}

// sourceFile finds the line of the deepest field on a path that exists in the declaration at a position.
type sourceFile interface {
	findLine(declaration model.Position, path []string) int
}

// FindOwner returns the position of an owner in a Terraform dump, whose loader records only the file. It returns any other position unchanged.
func (l *Locator) FindOwner(position model.Position, owner *model.Owner) model.Position {
	if position.Line > 0 || owner == nil {
		return position
	}
	if file, isJSON := l.getFile(position.File).(*jsonFile); isJSON {
		if offset := file.findOwner(owner); offset > 0 {
			position.Line = file.lines.getLine(offset)
			position.Column = offset - file.lines[position.Line-1] + 1
		}
	}
	return position
}

// FindField returns the position of the field at path inside the owner or type at declaration. For a field that is not
// there it returns its nearest parent's, and for a file that cannot be read again it returns declaration.
func (l *Locator) FindField(declaration model.Position, path []string) model.Position {
	if declaration.Line == 0 || len(path) == 0 {
		return declaration
	}
	file := l.getFile(declaration.File)
	if file == nil {
		return declaration
	}
	return model.Position{File: declaration.File, Line: file.findLine(declaration, path)}
}

func (l *Locator) getFile(name string) sourceFile {
	return xmaps.GetOrCreate(&l.files, name, func() sourceFile { return openFile(name) })
}

// openFile returns nil for anything but a regular file of JSON or HCL.
func openFile(name string) sourceFile {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	content = text.Decode(content)
	if bytes.HasPrefix(bytes.TrimSpace(content), []byte("{")) {
		return &jsonFile{content: content, lines: indexLines(content)}
	}
	return parseHCLFile(content)
}

// lineIndex holds the offset at which each line starts.
type lineIndex []int

func indexLines(content []byte) (index lineIndex) {
	offset := 0
	for line := range bytes.Lines(content) {
		index, offset = append(index, offset), offset+len(line)
	}
	return index
}

// getLine returns the number of the line that holds the byte before offset.
func (index lineIndex) getLine(offset int) int {
	line, _ := slices.BinarySearch(index, offset)
	return line
}
