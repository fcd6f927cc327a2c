package site

import (
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/text"
)

// grammar is as much of a language as colouring it takes.
type grammar struct {
	// comments are what starts one that runs to the end of the line.
	comments []string
	// quotes lists the longer before the shorter.
	quotes []string
	// keywords holds the keywords by their first byte.
	keywords    [128][]string
	hasHeredocs bool
	// startsToken marks the first byte of a word, comment, string or heredoc.
	startsToken [256]bool
}

func newGrammar(comments, quotes, keywords string) *grammar {
	g := &grammar{comments: strings.Fields(comments), quotes: strings.Fields(quotes)}
	for word := range strings.FieldsSeq(keywords) {
		g.keywords[word[0]] = append(g.keywords[word[0]], word)
	}
	for c := range g.startsToken {
		g.startsToken[c] = text.IsWordByte(byte(c)) || strings.IndexByte(comments+quotes+"<", byte(c)) >= 0 && c != ' '
	}
	return g
}

var getGrammars = sync.OnceValue(func() map[string]*grammar {
	hcl := newGrammar("# //", `"`, "resource data ephemeral provider variable output locals module terraform import dynamic for in if true false null")
	hcl.hasHeredocs = true
	script := newGrammar("//", "\" ' `", "import export from as const let new function class extends constructor super this return async await for of if else true false null undefined")
	shell := newGrammar("#", `" '`, "terraform tofu pulumi export")
	return map[string]*grammar{
		"terraform": hcl, "hcl": hcl, "tf": hcl,
		"typescript": script, "ts": script, "javascript": script, "json": script,
		"sh": shell, "shell": shell, "bash": shell, "console": shell,
		"csharp": newGrammar("//", `"`, "using var new return await async class public true false null"),
		"java":   newGrammar("//", `""" "`, "package import var new return class public static final void true false null"),
		"yaml":   newGrammar("#", `"`, "true false null"),
		"python": newGrammar("#", `""" " '`, "import from as def class lambda return for in if else not and or is with True False None"),
		"go":     newGrammar("//", "\" `", "package import func var const type struct map return for range if else nil true false"),
	}
})

// appendCode appends a block of code, coloured if its language is known.
func appendCode(out []byte, syntax, code string) []byte {
	code = strings.TrimRight(code, "\n")
	g := getGrammars()[strings.ToLower(syntax)]
	if g == nil {
		return append(out, `<pre><code tabindex="0">`+html.EscapeString(code)+"</code></pre>\n"...)
	}
	out = append(append(append(out, `<pre data-syntax="`...), strings.ToLower(syntax)...), `"><code tabindex="0">`...)
	plain := 0
	for at := 0; at < len(code); {
		if !g.startsToken[code[at]] {
			at++
			continue
		}
		class, length := g.scanToken(code, at)
		if class != "" {
			out = codeEscapes.appendEscapedText(out, code[plain:at])
			out = append(append(append(out, `<span class="`...), class...), `">`...)
			out = append(codeEscapes.appendEscapedText(out, code[at:at+length]), "</span>"...)
			plain = at + length
		}
		at += length
	}
	return append(codeEscapes.appendEscapedText(out, code[plain:]), "</code></pre>\n"...)
}

// scanToken returns the class and the length of what starts at an offset. Plain text has no class.
func (g *grammar) scanToken(code string, at int) (class string, length int) {
	rest := code[at:]
	if text.IsWordByte(rest[0]) {
		return g.scanWord(code, at)
	}
	for _, mark := range g.comments {
		if strings.HasPrefix(rest, mark) && (at == 0 || code[at-1] <= ' ') {
			return "comment", findIndexOrEnd(rest, "\n")
		}
	}
	for _, quote := range g.quotes {
		if strings.HasPrefix(rest, quote) {
			return "string", measureString(rest, quote)
		}
	}
	if g.hasHeredocs && strings.HasPrefix(rest, "<<") {
		return "string", measureHeredoc(rest)
	}
	return "", 1
}

func (g *grammar) scanWord(code string, at int) (class string, length int) {
	end := at
	for end < len(code) && text.IsWordByte(code[end]) {
		end++
	}
	after := code[end:]
	for after != "" && after[0] == ' ' {
		after = after[1:]
	}
	switch {
	case code[at] <= '9':
		class = "number"
	case strings.HasPrefix(code[end:], "(") && !g.isKeyword(code[at:end]):
		class = "call"
	case strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==") && !strings.HasPrefix(after, "=>") || strings.HasPrefix(code[end:], ": "):
		class = "key"
	case (at == 0 || code[at-1] != '.') && !strings.HasPrefix(after, ".") && g.isKeyword(code[at:end]):
		class = "keyword"
	}
	return class, end - at
}

func (g *grammar) isKeyword(word string) bool { return slices.Contains(g.keywords[word[0]], word) }

func findIndexOrEnd(text, mark string) int {
	if i := strings.Index(text, mark); i >= 0 {
		return i
	}
	return len(text)
}

// measureString ends an unclosed string with its line, unless strings of that kind span lines.
func measureString(text, quote string) int {
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == quote[0] && strings.HasPrefix(text[i:], quote):
			return i + len(quote)
		case text[i] == '\\':
			i++
		case text[i] == '\n' && (quote == `"` || quote == "'"):
			return i
		}
	}
	return len(text)
}

func measureHeredoc(text string) int {
	length := findIndexOrEnd(text, "\n")
	marker := strings.Trim(text[:length], "<- ")
	for line := range strings.Lines(text[length:]) {
		if marker != "" && strings.TrimSpace(line) == marker {
			return length + len(strings.TrimRight(line, "\n"))
		}
		length += len(line)
	}
	return length
}
