package tscompile

import "bytes"

// expressionStops are the terminators, and the bytes at which a token or something to erase can start.
var expressionStops = newByteSet(structuralBytes + "; :<")

// emitExpression copies an expression or a body without its casts, type arguments and type annotations.
// It stops after the first terminator, a semicolon or a closing brace, that is in no bracket.
func (e *emitter) emitExpression(terminator byte) {
	if e.script == nil {
		for e.source[e.offset] != terminator {
			e.skipToken()
		}
		e.offset++
		return
	}
	copied := e.offset
	openBrackets := make([]byte, 0, 32)
	for c := e.skipUntil(&expressionStops); len(openBrackets) > 0 || c != terminator; c = e.skipUntil(&expressionStops) {
		start := e.offset
		switch {
		case c == ' ' && e.source[start+1] != 'a':
			e.offset++
		case c == '(' || c == '[' || c == '{':
			openBrackets = append(openBrackets, c)
			e.offset++
		case c == ')' || c == ']' || c == '}':
			openBrackets = openBrackets[:len(openBrackets)-1]
			e.offset++
		case isStructural[c]:
			e.skipToken()
		case c == ' ' && e.skipCast(), c == ':' && e.skipAnnotation(openBrackets), c == '<' && e.skipCallTypeArguments():
			e.script.Buf = append(e.script.Buf, e.source[copied:start]...)
			copied = e.offset
		default:
			e.offset++
		}
	}
	e.script.Buf = append(e.script.Buf, e.source[copied:e.offset]...)
	e.offset++
}

// skipCast moves past " as T" if that is next. A variable named as is followed by no type.
func (s *scanner) skipCast() bool {
	const keyword = " as "
	if !s.hasPrefix(keyword) {
		return false
	}
	if first := s.source[s.offset+len(keyword)]; !isIdentifierByte(first) && first != '(' && first != '{' {
		return false
	}
	s.offset += len(keyword)
	s.skipType(",;)")
	return true
}

// skipAnnotation moves past the colon and type of a variable, a parameter or an arrow function's result, if one is next.
// The colon of a conditional follows a space.
func (s *scanner) skipAnnotation(openBrackets []byte) bool {
	nameStart := s.offset
	for isIdentifierByte(s.source[nameStart-1]) {
		nameStart--
	}
	before, hasName := s.source[:nameStart], nameStart < s.offset
	switch {
	case !hasName && bytes.HasSuffix(before, []byte(")")):
		s.offset += bytes.Index(s.source[s.offset:], []byte(" =>"))
	case hasName && (bytes.HasSuffix(openBrackets, []byte("(")) || bytes.HasSuffix(before, []byte(" const "))):
		s.offset += len(": ")
		s.skipType(",)=")
	default:
		return false
	}
	return true
}

// skipCallTypeArguments moves past "<...>" if that follows a name. A comparison follows a space.
func (s *scanner) skipCallTypeArguments() bool {
	if !isIdentifierByte(s.source[s.offset-1]) {
		return false
	}
	s.skipTypeArguments()
	return true
}

// skipType is like readType, and stops before any spaces that follow the type.
func (s *scanner) skipType(terminators string) {
	start := s.offset
	s.offset = start + len(s.readType(terminators))
}
