// Package tscompile adds the JavaScript and the declarations to a TypeScript target, so that it needs no build step.
//
// Printed sources and templates use a small part of the language and state every exported type, so one linear pass
// derives either form. A user's sources go through esbuild.
package tscompile

import (
	"bytes"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
)

// emitter prints the two forms of a source. A nil printer omits its form.
type emitter struct {
	scanner
	script, declarations *printer.Printer
	// inNamespace is set where a declaration is already ambient.
	inNamespace bool
	// hasExportStar is set once the script has defined that helper.
	hasExportStar bool
}

const (
	declarationsHeader = "// " + target.GeneratedNotice + "\n"
	declarationsFooter = "export {};\n"
)

// printForms appends a source that states every exported type to script as a CommonJS module, and
// to declarations as a declaration file. Either printer may be nil.
func printForms(script, declarations *printer.Printer, source []byte) {
	putText(script, "// ", target.GeneratedNotice, "\n\"use strict\";\nObject.defineProperty(exports, \"__esModule\", { value: true });\n")
	putText(declarations, declarationsHeader)
	(&emitter{source: source, script: script, declarations: declarations}).emitStatements()
	putText(declarations, declarationsFooter)
}

// putText appends strings and byte slices to p, unless that is nil.
func putText(p *printer.Printer, parts ...any) {
	if p != nil {
		appendParts(p, parts)
	}
}

func appendParts(p *printer.Printer, parts []any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			p.Buf = append(p.Buf, part...)
		case []byte:
			p.Buf = append(p.Buf, part...)
		}
	}
}

// statement is what precedes the keyword of a statement.
type statement struct {
	doc, indentation []byte
	// start is the offset of its first word.
	start      int
	isExported bool
}

func (e *emitter) emitStatements() {
	for doc := e.skipTrivia(); e.peekByte() != 0 && e.peekByte() != '}'; doc = e.skipTrivia() {
		s := statement{doc: doc, indentation: e.getIndentation(), start: e.offset}
		s.isExported = e.acceptToken("export ")
		switch {
		case e.hasPrefix("import "), e.peekByte() == '*', e.peekByte() == '{':
			e.emitModuleStatement(s)
		case e.hasPrefix("interface "):
			e.readType("")
			e.skipToken()
			e.copyDeclaration(s)
		case e.hasPrefix("type "), e.hasPrefix("declare "):
			isAmbient := e.hasPrefix("declare ")
			e.skipStatement()
			if s.isExported || !isAmbient {
				e.copyDeclaration(s)
			}
		case e.acceptToken("const "):
			e.emitConstant(s)
		case e.acceptToken("function "), e.acceptToken("async function "):
			e.emitFunction(s)
		case e.acceptToken("class "):
			e.emitClass(s)
		case e.acceptToken("namespace "):
			e.emitNamespace(s)
		default:
			putText(e.script, s.indentation)
			e.emitExpression(';')
			putText(e.script, ";\n")
		}
	}
}

func (e *emitter) skipStatement() {
	for e.source[e.offset] != ';' {
		e.skipToken()
	}
	e.offset++
}

// copyDeclaration copies the statement that the scanner has just passed.
func (e *emitter) copyDeclaration(s statement) {
	putText(e.declarations, s.doc, s.indentation, e.source[s.start:e.offset], "\n")
}

// beginDeclaration prints a declaration up to its keyword.
func (e *emitter) beginDeclaration(s statement) {
	putText(e.declarations, s.doc, s.indentation)
	if s.isExported {
		putText(e.declarations, "export ")
	}
	if !e.inNamespace {
		putText(e.declarations, "declare ")
	}
}

func (e *emitter) emitExport(s statement, name []byte) {
	if s.isExported {
		putText(e.script, s.indentation, "exports.", name, " = ", name, ";\n")
	}
}

// exportStar has the name by which Node finds the re-exported names for an ES module. A later export of a name overrides it.
const exportStar = `function __exportStar(module, target) {
    for (const name in module) {
        const set = (value) => Object.defineProperty(target, name, { value });
        if (!Object.hasOwn(target, name)) Object.defineProperty(target, name, { enumerable: true, configurable: true, get: () => module[name], set });
    }
}
`

// emitModuleStatement handles an import, a re-export or an export list.
func (e *emitter) emitModuleStatement(s statement) {
	start := e.offset
	e.skipStatement()
	e.copyDeclaration(s)
	clause, module, hasModule := bytes.Cut(bytes.TrimPrefix(e.source[start:e.offset-1], []byte("import ")), []byte(` from "`))
	required := `require("` + string(module) + ")"
	name, isNamespace := bytes.CutPrefix(clause, []byte("* as "))
	switch {
	case bytes.HasPrefix(clause, []byte("type ")):
	case !hasModule && !s.isExported:
		putText(e.script, "require(", clause, ");\n")
	case !s.isExported:
		putText(e.script, "const ", name, " = ", required, ";\n")
	case isNamespace:
		putText(e.script, "exports.", name, " = ", required, ";\n")
	case string(clause) == "*":
		if !e.hasExportStar {
			putText(e.script, exportStar)
		}
		e.hasExportStar = true
		putText(e.script, "__exportStar(", required, ", exports);\n")
	default:
		for specifier := range bytes.FieldsFuncSeq(bytes.Trim(clause, "{ }"), func(r rune) bool { return r == ',' }) {
			words := bytes.Fields(specifier)
			putText(e.script, "exports.", words[len(words)-1], " = ")
			if hasModule {
				putText(e.script, required, ".")
			}
			putText(e.script, words[0], ";\n")
		}
	}
}

func (e *emitter) emitConstant(s statement) {
	name := e.readName()
	var annotation []byte
	if e.acceptToken(": ") {
		annotation = e.readType("=")
	}
	e.readUntil("= ")
	start := e.offset
	putText(e.script, s.indentation, "const ", name, " = ")
	e.emitExpression(';')
	putText(e.script, ";\n")
	e.emitExport(s, name)

	value, isEnum := bytes.CutSuffix(e.source[start:e.offset-1], []byte(" as const"))
	if e.declarations == nil || !s.isExported && !isEnum {
		return
	}
	e.beginDeclaration(s)
	switch {
	case isEnum:
		putText(e.declarations, "const ", name, ": {\n")
		members := scanner{source: value, offset: 1}
		for doc := members.skipTrivia(); members.peekByte() != '}'; doc = members.skipTrivia() {
			putText(e.declarations, doc, members.getIndentation(), "readonly ", members.readUntil(",\n"), ";\n")
		}
		putText(e.declarations, s.indentation, "};\n")
	case annotation != nil:
		putText(e.declarations, "const ", name, ": ", annotation, ";\n")
	default:
		putText(e.declarations, "const ", name, " = ", value, ";\n")
	}
}

func (e *emitter) emitFunction(s statement) {
	declarations := e.declarations
	if !s.isExported {
		e.declarations = nil
	}
	putText(e.script, s.indentation, bytes.TrimPrefix(e.source[s.start:e.offset], []byte("export ")))
	e.beginDeclaration(s)
	name := e.readName()
	putText(e.script, name)
	putText(e.declarations, "function ", name)
	e.emitCallable()
	e.emitExport(s, name)
	e.declarations = declarations
}

// emitCallable handles what follows the name of a function or method.
func (e *emitter) emitCallable() {
	start := e.offset
	e.skipTypeArguments()
	e.offset++
	putText(e.declarations, e.source[start:e.offset])
	putText(e.script, "(")
	for separator := ""; e.skipTrivia() != nil || !e.acceptToken(")"); separator = ", " {
		start = e.offset
		e.acceptToken("...")
		e.readName()
		name, marker := e.source[start:e.offset], ""
		if e.acceptToken("?") {
			marker = "?"
		}
		e.acceptToken(": ")
		annotation := e.readType(",)=")
		putText(e.script, separator, name)
		if e.acceptToken("= ") {
			putText(e.script, " = ", e.readType(",)"))
			marker = "?"
		}
		putText(e.declarations, separator, name, marker, ": ", annotation)
		e.acceptToken(",")
	}
	putText(e.declarations, ")")
	if e.acceptToken(": ") {
		putText(e.declarations, ": ", e.readType(""))
	}
	putText(e.declarations, ";\n")
	e.readUntil("{")
	putText(e.script, ") {")
	e.emitExpression('}')
	putText(e.script, "}\n")
}

// emitNamespace gives the script an object only if the namespace has a value.
func (e *emitter) emitNamespace(s statement) {
	name := e.readName()
	e.readUntil("{")
	e.beginDeclaration(s)
	putText(e.declarations, "namespace ", name, " {\n")
	var headerStart, bodyStart int
	if e.script != nil {
		headerStart = len(e.script.Buf)
		putText(e.script, s.indentation, "const ", name, " = {};\n")
		e.emitExport(s, name)
		putText(e.script, s.indentation, "((exports) => {\n")
		bodyStart = len(e.script.Buf)
	}
	wasInNamespace := e.inNamespace
	e.inNamespace = true
	e.emitStatements()
	e.inNamespace = wasInNamespace
	e.offset++
	putText(e.declarations, s.indentation, "}\n")
	if e.script != nil && len(e.script.Buf) == bodyStart {
		e.script.Buf = e.script.Buf[:headerStart]
	} else {
		putText(e.script, s.indentation, "})(", name, ");\n")
	}
}
