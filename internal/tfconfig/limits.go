package tfconfig

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/model"
)

// The limits on one file.
const (
	MaxFileBytes = 32 << 20
	// MaxNesting limits the depth of the syntax tree, to which each bracket and each chained operator adds a level.
	// The parser is recursive.
	MaxNesting = 1000
	// MaxTemplateLines limits one heredoc or template, which the parser reads in quadratic time.
	MaxTemplateLines = 10_000
)

func newSizeError(name string) error {
	return model.Errorf(model.Position{File: name}, "the file is larger than the limit of %d MiB", MaxFileBytes>>20).
		WithFix("split it into several files")
}

func newNestingError(position model.Position) error {
	return model.Errorf(position, "blocks, brackets and operators nest deeper than the limit of %d levels", MaxNesting).
		WithFix("move a part of the expression to a local value")
}

// nestingBytes holds a byte of every token that adds a level, but for "==".
const nestingBytes = "([{!-+*/%?<>&|"

type lexer func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// nestingLevel is one open bracket or template.
type nestingLevel struct {
	// operatorCount counts the operators of the current item.
	operatorCount int
	lineCount     int
	// endsAtNewline is set where a newline separates items.
	endsAtNewline bool
}

// checkNesting rejects text past MaxNesting or MaxTemplateLines before it is parsed.
func checkNesting(data []byte, name string, start hcl.Pos, lex lexer) error {
	upperBound := bytes.Count(data, []byte("=="))
	for _, c := range data {
		if c > ' ' && c < '0' || c > '9' && c < 'A' || c == '[' || c > 'z' {
			upperBound += min(1, 1+strings.IndexByte(nestingBytes, c))
		}
	}
	if upperBound <= MaxNesting && bytes.Count(data, []byte("\n")) <= MaxTemplateLines {
		return nil
	}
	tokens, _ := lex(data, name, start) // The parser reports the same diagnostics.
	levels, depth := []nestingLevel{{endsAtNewline: true}}, 0
	for i, token := range tokens {
		level, delta := &levels[len(levels)-1], 0
		switch token.Type {
		case hclsyntax.TokenOParen, hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOQuote, hclsyntax.TokenOHeredoc,
			hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			keyword := findKeyword(tokens[i+1:])
			delta = countOpening(token.Type, keyword, level.operatorCount)
			level.operatorCount += delta
			levels = append(levels, nestingLevel{endsAtNewline: token.Type == hclsyntax.TokenOBrace && keyword != "for"})
			delta += countBracket(token.Type)
		case hclsyntax.TokenCParen, hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCQuote, hclsyntax.TokenCHeredoc,
			hclsyntax.TokenTemplateSeqEnd:
			if len(levels) > 1 {
				delta = -level.operatorCount - countBracket(token.Type)
				levels = levels[:len(levels)-1]
			}
		case hclsyntax.TokenComma, hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if token.Type == hclsyntax.TokenComma || level.endsAtNewline && bytes.HasSuffix(token.Bytes, []byte("\n")) {
				delta, level.operatorCount = -level.operatorCount, 0
			}
		case hclsyntax.TokenStringLit:
			level.lineCount += bytes.Count(token.Bytes, []byte("\n"))
			if level.lineCount > MaxTemplateLines {
				return model.Errorf(GetPosition(token.Range), "the template is longer than the limit of %d lines", MaxTemplateLines).
					WithFix("move the text to a file, and read it with file or templatefile")
			}
		default:
			if operators[token.Type] {
				level.operatorCount++
				delta = 1
			}
		}
		if depth += delta; depth > MaxNesting {
			return newNestingError(GetPosition(token.Range))
		}
	}
	return nil
}

var operators = map[hclsyntax.TokenType]bool{
	hclsyntax.TokenBang: true, hclsyntax.TokenMinus: true, hclsyntax.TokenPlus: true, hclsyntax.TokenStar: true,
	hclsyntax.TokenSlash: true, hclsyntax.TokenPercent: true, hclsyntax.TokenQuestion: true, hclsyntax.TokenAnd: true,
	hclsyntax.TokenOr: true, hclsyntax.TokenEqualOp: true, hclsyntax.TokenNotEqual: true, hclsyntax.TokenLessThan: true,
	hclsyntax.TokenLessThanEq: true, hclsyntax.TokenGreaterThan: true, hclsyntax.TokenGreaterThanEq: true,
}

// countBracket returns 0 for the delimiters of a string, which nest only through an interpolation.
func countBracket(token hclsyntax.TokenType) int {
	switch token {
	case hclsyntax.TokenOQuote, hclsyntax.TokenCQuote, hclsyntax.TokenOHeredoc, hclsyntax.TokenCHeredoc:
		return 0
	}
	return 1
}

// countOpening returns the levels that an opening token adds for the rest of its item: an index wraps
// all that precedes it, and a template directive holds all that follows, up to its end.
func countOpening(token hclsyntax.TokenType, keyword string, operatorCount int) int {
	switch {
	case token == hclsyntax.TokenOBrack, token == hclsyntax.TokenTemplateControl && (keyword == "if" || keyword == "for"):
		return 1
	case token == hclsyntax.TokenTemplateControl && strings.HasPrefix(keyword, "end"):
		return -min(1, operatorCount)
	}
	return 0
}

// findKeyword returns the first token that is no newline or comment, if it is an identifier.
func findKeyword(tokens hclsyntax.Tokens) string {
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenIdent {
			return string(token.Bytes)
		} else if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			break
		}
	}
	return ""
}
