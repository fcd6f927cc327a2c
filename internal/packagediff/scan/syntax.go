package scan

import (
	"path"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// These limits bound the recursion and the backtracking of esbuild's parser.
const (
	maxPendingTokens = 20_000
	maxOpenAngles    = 200
)

// exceedsParserLimits reports whether an expression or type nests too deeply for esbuild.
// A token is pending until a separator or a closing bracket ends the expression that has it.
func (t *tokens) exceedsParserLimits() bool {
	type counts struct{ pending, angles int }
	current, bases := counts{}, []counts{{}}
	for i := range t.list {
		switch text := t.getText(i); text {
		case "(", "[", "{":
			current.pending++
			bases = append(bases, current)
		case ")", "]", "}":
			current, bases = bases[len(bases)-1], bases[:max(1, len(bases)-1)]
			if text == "}" {
				current = bases[len(bases)-1]
			}
		case ";":
			current = bases[len(bases)-1]
		case ",":
			current.pending = bases[len(bases)-1].pending
		case "<":
			current.angles++
		case ">", "&", "?":
			current.angles = max(0, current.angles-1)
			current.pending++
		case "|", ".":
		default:
			if t.getKind(i) != stringToken {
				current.pending++
			}
		}
		if current.pending > maxPendingTokens || current.angles > maxOpenAngles {
			return true
		}
	}
	return false
}

// FindSyntaxError runs a full parser on a TypeScript or JavaScript file, and returns its first error. The message is "" if there is none.
func (f *File) FindSyntaxError() (line int, message string) {
	if f.Language != TypeScript || f.IsOpaque || f.IsMalformed {
		return 0, ""
	}
	name, source, loader := f.name, f.content, esbuild.LoaderTS
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == ".tsx":
		loader = esbuild.LoaderTSX
	case allowsJSX(name):
		loader = esbuild.LoaderJSX
	case isDeclarationFile(name):
		// esbuild has no mode for declaration files. An ambient module has the same grammar.
		source = "declare module \"file\" {" + strings.Replace(strings.TrimPrefix(source, "\uFEFF"), "#!", "//", 1) + "\n}"
	}
	options := esbuild.TransformOptions{Loader: loader, JSX: esbuild.JSXPreserve, MinifyWhitespace: true, LogLevel: esbuild.LogLevelSilent}
	errs := esbuild.Transform(source, options).Errors
	if len(errs) == 0 {
		return 0, ""
	}
	if errs[0].Location != nil {
		line = errs[0].Location.Line
	}
	return line, errs[0].Text
}

func isDeclarationFile(name string) bool { return strings.Contains(path.Base(name), ".d.") }

// allowsJSX reports whether a "<" before an expression in the file name starts an element, not a type assertion.
func allowsJSX(name string) bool {
	return slices.Contains([]string{".tsx", ".jsx", ".js", ".mjs", ".cjs"}, strings.ToLower(path.Ext(name)))
}

// pythonBlockKeywords start a statement that needs a colon.
var pythonBlockKeywords = []string{"class", "def", "async", "if", "elif", "else", "for", "while", "try", "except", "finally", "with"}

// pythonStructure validates the sequence of logical lines in a Python file.
type pythonStructure struct {
	// indents holds the indentation of each open block.
	indents []int
	// expectsBlock is set after a line that ends in a colon.
	expectsBlock bool
}

// acceptLine reports whether the logical line in the tokens [from, to) is complete and has a valid indentation.
func (p *pythonStructure) acceptLine(t *tokens, from, to, indent int) bool {
	if p.indents == nil {
		p.indents = []int{0}
	}
	isIndented := indent > p.indents[len(p.indents)-1]
	isValid := isIndented == p.expectsBlock
	if isIndented {
		p.indents = append(p.indents, indent)
	}
	for indent < p.indents[len(p.indents)-1] {
		p.indents = p.indents[:len(p.indents)-1]
	}
	first, last := t.getText(from), t.getText(to-1)
	p.expectsBlock = last == ":"
	switch {
	case indent != p.indents[len(p.indents)-1], isOneOf(last, "=+-/%&|^<>@~"), last == "==", last == "->":
		return false
	case (first == "def" || first == "class") && t.getKind(from+1) != wordToken, first == "def" && t.findToken("(", from, to) == to:
		return false
	case slices.Contains(pythonBlockKeywords, first) && t.findToken(":", from, to) == to:
		return false
	}
	return isValid
}
