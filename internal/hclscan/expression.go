package hclscan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

var keywordValues = map[string]cty.Value{"true": cty.True, "false": cty.False, "null": cty.NullVal(cty.DynamicPseudoType)}

// parseExpression reads one term. The caller aborts at an operator, since it expects a separator.
func (s *scanner) parseExpression() (expression hclsyntax.Expression) {
	s.enterLevel()
	switch c := s.skipSpaces(); {
	case c == '"':
		expression = s.parseQuotedTemplate()
	case c == '<':
		expression = s.parseHeredoc()
	case c == '[':
		expression = s.parseTuple()
	case c == '{':
		expression = s.parseObject()
	case isDigit(c):
		start := s.getPosition()
		value := s.readNumber(true)
		expression = &hclsyntax.LiteralValueExpr{Val: value, SrcRange: s.getRangeFrom(start)}
	default:
		expression = s.parseNamedTerm()
	}
	s.depth--
	return expression
}

func (s *scanner) skipDigits() {
	for isDigit(s.peekByte()) {
		s.offset++
	}
}

// isDotBeforeDigit relies on the newline that ends source.
func (s *scanner) isDotBeforeDigit() bool {
	return s.peekByte() == '.' && isDigit(s.source[s.offset+1])
}

func (s *scanner) readNumber(allowsFraction bool) cty.Value {
	start := s.offset
	s.skipDigits()
	if allowsFraction && s.isDotBeforeDigit() {
		s.offset++
		s.skipDigits()
	}
	value, err := cty.ParseNumberVal(s.source[start:s.offset])
	// In hclsyntax, the token of a number goes on through further dots and exponents.
	if err != nil || s.isDotBeforeDigit() || s.hasPrefix("..") || s.hasPrefix(".e") && !s.isNameAfterExponent() || s.hasPrefix(".E") {
		s.abortScan()
	}
	return value
}

// isNameAfterExponent reports whether the ".e" at the offset starts a name, as in "a.0.email".
func (s *scanner) isNameAfterExponent() bool { return isIdentifierStart(s.source[s.offset+len(".e")]) }

// parseNamedTerm reads a keyword, a call or a traversal.
func (s *scanner) parseNamedTerm() hclsyntax.Expression {
	name, nameRange := s.readIdentifier()
	if s.peekByte() == '(' {
		call := &hclsyntax.FunctionCallExpr{Name: name, NameRange: nameRange, OpenParenRange: s.expectByte('(')}
		call.Args = s.parseList(')')
		call.CloseParenRange = s.expectByte(')')
		return call
	}
	if value, isKeyword := keywordValues[name]; isKeyword {
		return &hclsyntax.LiteralValueExpr{Val: value, SrcRange: nameRange}
	}
	// A for expression starts with this name.
	if name == "for" {
		s.abortScan()
	}
	traversal := append(make(hcl.Traversal, 0, 3), hcl.TraverseRoot{Name: name, SrcRange: nameRange})
	for s.peekByte() == '.' || s.peekByte() == '[' {
		traversal = append(traversal, s.parseStep())
	}
	return &hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: s.getRangeFrom(nameRange.Start)}
}

// parseStep reads .name, .0, [0] or ["key"].
func (s *scanner) parseStep() hcl.Traverser {
	start, isBracketed := s.getPosition(), s.peekByte() == '['
	s.offset++
	var key cty.Value
	switch {
	case isDigit(s.peekByte()):
		key = s.readNumber(false)
	case isBracketed:
		s.expectByte('"')
		key = cty.StringVal(s.readQuotedText())
		s.expectByte('"')
	default:
		name, _ := s.readIdentifier()
		return hcl.TraverseAttr{Name: name, SrcRange: s.getRangeFrom(start)}
	}
	if isBracketed {
		s.expectByte(']')
	}
	return hcl.TraverseIndex{Key: key, SrcRange: s.getRangeFrom(start)}
}

// parseList reads comma-separated expressions up to closer.
func (s *scanner) parseList(closer byte) (expressions []hclsyntax.Expression) {
	for s.skipLines() != closer && !s.isAborted {
		expressions = append(expressions, s.parseExpression())
		if s.skipLines() != closer {
			s.expectByte(',')
		}
	}
	return expressions
}

func (s *scanner) parseTuple() hclsyntax.Expression {
	tuple := &hclsyntax.TupleConsExpr{OpenRange: s.expectByte('[')}
	tuple.Exprs = s.parseList(']')
	tuple.SrcRange = hcl.RangeBetween(tuple.OpenRange, s.expectByte(']'))
	return tuple
}

func (s *scanner) parseObject() hclsyntax.Expression {
	object := &hclsyntax.ObjectConsExpr{OpenRange: s.expectByte('{')}
	for s.skipLines() != '}' && !s.isAborted {
		key := &hclsyntax.ObjectConsKeyExpr{Wrapped: s.parseExpression()}
		if s.skipSpaces() == ':' {
			s.offset++
		} else {
			s.expectByte('=')
		}
		object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: s.parseExpression()})
		if s.skipSpaces() != '}' && !s.skipLineEnd() {
			s.expectByte(',')
		}
	}
	object.SrcRange = hcl.RangeBetween(object.OpenRange, s.expectByte('}'))
	return object
}
