// Package markdown holds the Markdown syntax that readers and writers share.
package markdown

import (
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/schemagen/schemagen/internal/lazy"
)

var (
	// destinationStart matches what precedes the destination of an inline link, a definition, an autolink or an HTML attribute.
	destinationStart = lazy.Regexp(`(?i)\]\(|\]:|<|(?:href|src|action|data)\s*=\s*["']?`)
	// obfuscatedRunPattern matches the part of a destination in which its scheme must end, however it is escaped.
	obfuscatedRunPattern = lazy.Regexp(`^(?:[\x00-\x20<>\\]|&#?\w+;?)*(?:[a-zA-Z](?:[\t\n\r\\]|&#?\w+;?)*){0,10}:?`)
	scriptScheme         = lazy.Regexp(`(?i)^(?:javascript|vbscript|data):`)
)

// DisableScriptLinks returns source with each javascript:, vbscript: and data: link turned into text.
// Code spans and fenced code are unchanged.
func DisableScriptLinks(source string) string {
	if !mayHaveScriptScheme(source) {
		return source
	}
	var (
		output []byte
		copied int
		isCode []bool
	)
	for _, match := range destinationStart().FindAllStringIndex(source, -1) {
		start, end := match[0], match[1]
		if !hasScriptScheme(source[end:]) {
			continue
		}
		if isCode == nil {
			isCode = markCode(source)
		}
		if isCode[start] {
			continue
		}
		offset, inserted := end, "#" // HTML has no backslash escapes, so an attribute becomes a fragment.
		switch source[start] {
		case ']':
			offset, inserted = start+1, `\`
		case '<':
			offset, inserted = end, " "
		}
		output = append(append(output, source[copied:offset]...), inserted...)
		copied = offset
	}
	return string(output) + source[copied:]
}

// mayHaveScriptScheme is a quick filter, since nearly all text has no such scheme.
func mayHaveScriptScheme(source string) bool {
	for rest := source; ; {
		before, after, found := strings.Cut(rest, ":")
		if !found {
			return strings.Contains(source, "&#") || strings.Contains(source, "&colon")
		}
		if mayEndInScriptScheme(before) {
			return true
		}
		rest = after
	}
}

// mayEndInScriptScheme reports whether the letters that end text are a script scheme at the start of a destination, or may be part of an escaped one.
func mayEndInScriptScheme(text string) bool {
	lead := strings.TrimRightFunc(text, func(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' })
	letters := text[len(lead):]
	if strings.HasSuffix(lead, "&") {
		return true
	}
	for _, scheme := range []string{"javascript", "vbscript", "data"} {
		if len(letters) > len(scheme) || !strings.EqualFold(letters, scheme[len(scheme)-len(letters):]) {
			continue
		}
		// What precedes a destination ends in one of these, or in the colon that was cut. An entity may lack its semicolon.
		if len(letters) == len(scheme) {
			lead = strings.TrimRightFunc(lead, func(r rune) bool { return r <= ' ' || r == '>' || r == '\\' })
			return lead == "" || strings.ContainsAny(lead[len(lead)-1:], `(<="';`) || strings.Contains(lead[max(0, len(lead)-maxEntityLength):], "&")
		}
		if lead != "" && strings.ContainsAny(lead[len(lead)-1:], ";\\\t\n\r") {
			return true
		}
	}
	return false
}

// maxEntityLength is above that of any named character reference.
const maxEntityLength = 40

// hasScriptScheme decodes the start of a destination as a Markdown renderer and then a browser would.
func hasScriptScheme(destination string) bool {
	decoded := html.UnescapeString(obfuscatedRunPattern().FindString(destination))
	return scriptScheme().MatchString(strings.Map(func(r rune) rune {
		if r <= ' ' || strings.ContainsRune(`<>\`, r) {
			return -1
		}
		return r
	}, decoded))
}

// markCode reports for each byte of source whether it is inside a code span or fenced code.
func markCode(source string) []bool {
	isCode := make([]bool, len(source))
	if ExceedsParserLimits(source) {
		return isCode
	}
	mark := func(segment text.Segment) {
		for i := segment.Start; i < segment.Stop; i++ {
			isCode[i] = true
		}
	}
	document := goldmark.DefaultParser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) { // The visitor returns no error.
		if span, ok := node.(*ast.Text); ok && node.Parent().Kind() == ast.KindCodeSpan {
			mark(span.Segment)
		} else if node.Kind() == ast.KindFencedCodeBlock {
			for i := range node.Lines().Len() {
				mark(node.Lines().At(i))
			}
		}
		return ast.WalkContinue, nil
	})
	return isCode
}

// ExceedsParserLimits reports whether a line opens so many links or quotes that goldmark, which is quadratic in them, would stall.
func ExceedsParserLimits(source string) bool {
	const maxOpeners = 1000
	for line := range strings.Lines(source) {
		if len(line) > maxOpeners && strings.Count(line, "[")+strings.Count(line, ">") > maxOpeners {
			return true
		}
	}
	return false
}
