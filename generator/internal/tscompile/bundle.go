package tscompile

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
)

// Bundle moves the declarations of a directory's sources into its index.d.ts, which the compiler reads faster than many small files.
// The declaration file of each member then only re-exports its names.
type Bundle struct {
	// Index is the path of the directory's index.ts. Its Print gives the exports of that file that are not of members.
	Index target.File
	// Members holds the names that each member exports, by path. No two members declare the same name, or one that hides a global.
	// They import only namespaces. Where they give one name to several modules, the directory above those must export all of them.
	Members map[string][]string
}

func printReexport(p *printer.Printer, names []string) {
	p.Put("// ", target.GeneratedNotice, "\nexport { ", strings.Join(names, ", "), " } from \"./index\";\n")
}

// printDeclarations appends the bundle's index.d.ts. sources holds at least its members, by path.
func (b Bundle) printDeclarations(p *printer.Printer, sources map[string]*sharedSource) {
	p.Put(declarationsHeader)
	start, modules, part := len(p.Buf), map[string]string{}, getPrinter()
	defer printerPool.Put(part)
	movePart := func() {
		body := part.Buf[len(declarationsHeader) : len(part.Buf)-len(declarationsFooter)]
		for bytes.HasPrefix(body, []byte("import ")) {
			statement := scanner{source: body}
			statement.readUntil("* as ")
			name, module := string(statement.readUntil(` from "`)), string(statement.readUntil("\";\n"))
			modules[name], body = findCommonPath(module, modules[name]), body[statement.offset:]
		}
		if cap(p.Buf)-len(p.Buf) < len(body) {
			// append grows a large buffer by only a quarter.
			p.Buf = slices.Grow(p.Buf, 3*len(p.Buf))
		}
		p.Buf, part.Buf = append(p.Buf, body...), part.Buf[:0]
	}
	printForms(nil, part, b.Index.Bytes())
	movePart()
	for _, memberPath := range slices.Sorted(maps.Keys(b.Members)) {
		sources[memberPath].printDeclarations(part)
		movePart()
	}
	p.Put(declarationsFooter)
	var imports printer.Printer
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		imports.Put("import * as ", name, ` from "`, modules[name], "\";\n")
	}
	p.Buf = slices.Insert(p.Buf, start, imports.Buf...)
}

// findCommonPath returns the longest path that is or contains both module and other, or module if other is empty.
func findCommonPath(module, other string) string {
	for other != "" && module != "." && !strings.HasPrefix(other+"/", module+"/") {
		module = path.Dir(module)
	}
	return module
}
