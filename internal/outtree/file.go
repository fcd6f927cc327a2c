// Package outtree keeps a directory of generated files up to date without harming anything else in it.
package outtree

import "github.com/schemagen/schemagen/internal/printer"

// File is one file that has been planned and not yet printed.
type File struct {
	// Path is relative to the tree, with forward slashes.
	Path string
	// Owner is the path of the one owner that the file describes, or "" for a file that many feed.
	Owner string
	// Print appends the content. It cannot fail: planning has already rejected bad input.
	// It may run more than once, and alongside the Print of other files.
	Print func(*printer.Printer)
	// IsCompiled marks a file that is derived from another one of the tree.
	IsCompiled bool
	// IsScaffold marks a file that the user owns. It is written only when missing, and the manifest does not list it.
	IsScaffold bool
}

// NewFixedFile returns a file whose content is already known.
func NewFixedFile(path, content string) File {
	return File{Path: path, Print: func(p *printer.Printer) { p.Put(content) }}
}

// Bytes prints the file into new memory.
func (f File) Bytes() []byte {
	var p printer.Printer
	f.Print(&p)
	return p.Buf
}
