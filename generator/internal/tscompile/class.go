package tscompile

import "bytes"

func (e *emitter) emitClass(s statement) {
	name := e.readName()
	heritage := e.readUntil("{")
	e.beginDeclaration(s)
	putText(e.declarations, "class ", name, heritage, "{\n")
	putText(e.script, s.indentation, "class ", name, heritage, "{\n")
	for doc := e.skipTrivia(); !e.acceptToken("}"); doc = e.skipTrivia() {
		e.emitMember(doc)
	}
	putText(e.declarations, s.indentation, "}\n")
	putText(e.script, s.indentation, "}\n")
	e.emitExport(s, name)
}

func (e *emitter) emitMember(doc []byte) {
	script, declarations := e.script, e.declarations
	if bytes.HasSuffix(doc, []byte(" /** @internal */\n")) {
		e.declarations = nil
	}
	indentation := e.getIndentation()
	if e.acceptToken("declare ") {
		e.script = nil
	}
	start := e.offset
	isPrivate := e.acceptToken("private ")
	e.acceptToken("protected ")
	e.acceptToken("override ")
	putText(e.script, indentation)
	if e.acceptToken("static ") {
		putText(e.script, "static ")
	}
	e.acceptToken("readonly ")
	nameStart := e.offset
	_ = e.acceptToken("get ") || e.acceptToken("set ")
	e.readName()
	putText(e.script, e.source[nameStart:e.offset])
	putText(e.declarations, doc, indentation, e.source[start:e.offset])
	if c := e.peekByte(); c == '(' || c == '<' {
		e.emitCallable()
	} else {
		e.emitProperty(isPrivate)
	}
	e.script, e.declarations = script, declarations
}

// emitProperty handles what follows the name of a property. A public one has a type or a literal value.
func (e *emitter) emitProperty(isPrivate bool) {
	start := e.offset
	e.acceptToken("?")
	if e.acceptToken(": ") {
		e.readType("=;")
	}
	e.acceptToken(" ")
	if e.acceptToken("=") {
		putText(e.script, " =")
	}
	e.emitExpression(';')
	putText(e.script, ";\n")
	if isPrivate {
		start = e.offset - 1
	}
	putText(e.declarations, e.source[start:e.offset], "\n")
}
