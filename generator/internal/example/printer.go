package example

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/example/program"
)

// LiteralNewline represents a line break inside a string literal, which indenting must leave alone.
// No literal holds the character itself, because quoting escapes it.
const LiteralNewline = "\x00"

// maxSteps limits the expressions printed, because a local's value may be copied at each use.
const maxSteps = 50_000

// Printer is the program that is being written, in any language.
type Printer struct {
	*Syntax
	// Functions holds a pattern for [Printer.expandPattern] under each key of [Printer.findPattern],
	// and definitions the code of each helper function that a pattern calls.
	Functions, Definitions map[string]string
	// Statements belong to the innermost open block.
	Statements []string
	Imports    map[string]bool
	Helpers    map[string]bool
	UsedNames  map[string]bool
	// Names holds the variable of each declaration, loop variable and parameter.
	Names   map[any]string
	WasRead map[*program.Decl]bool
	// requiredCode holds each argument of RequireNames.
	requiredCode []string
	stepCount    int
	diagnostic   *program.Diagnostic
}

// Syntax is what a language formats the same way for every runtime.
type Syntax struct {
	Indent, Comment, Null, JSONNull string
	// UsesStatements reports whether a conditional or a loop is a statement, and BracketsMaps whether a map literal needs parentheses as an operand.
	UsesStatements, BracketsMaps bool
	// FormatName turns a snake_case name into the language's style for a variable.
	FormatName func(string) string
	IsReserved func(string) bool
	Quote      func(string) string
	// QuoteMultiline returns text as a literal that keeps its lines, or "" when the language cannot.
	QuoteMultiline func(string) string
	FormatBool     func(string) string
	// Libraries holds the import for each name that a pattern may use; a name that ends in a dot
	// counts only before a member.
	Libraries map[string]string
}

// NewPrinter returns a printer in which no variable takes one of the space-separated reserved names.
func NewPrinter(s *Syntax, reserved string) *Printer {
	d := &Printer{Syntax: s, Imports: map[string]bool{}, Helpers: map[string]bool{}, Names: map[any]string{}, UsedNames: map[string]bool{}, WasRead: map[*program.Decl]bool{}}
	for name := range strings.FieldsSeq(reserved) {
		d.UsedNames[name] = true
	}
	return d
}

// RejectExample records that the example stays HCL. Printing continues, and its result is dropped.
func (d *Printer) RejectExample(format string, args ...any) string {
	if d.diagnostic == nil {
		d.diagnostic = &program.Diagnostic{Cause: program.Unsupported, Message: fmt.Sprintf(format, args...)}
	}
	return ""
}

// countStep counts one expression, and reports whether printing should continue.
func (d *Printer) countStep() bool {
	if d.stepCount++; d.stepCount > maxSteps {
		d.RejectExample("its values expand too far")
	}
	return d.diagnostic == nil
}

// AddStatement appends a statement to the innermost open block.
func (d *Printer) AddStatement(statement string) { d.Statements = append(d.Statements, statement) }

// CaptureBlock returns the statements that write adds, indented.
func (d *Printer) CaptureBlock(write func()) string {
	outer := d.Statements
	d.Statements = nil
	write()
	inner := d.Statements
	d.Statements = outer
	return d.JoinIndented("", inner, "\n", "")
}

// IndentCode moves code in by one level. Blank lines between others stay empty.
func (d *Printer) IndentCode(code string) string { return d.JoinIndented("", []string{code}, "", "") }

// JoinIndented joins items with separator, indents the result by one level, and puts it between opening and closing.
func (d *Printer) JoinIndented(opening string, items []string, separator, closing string) string {
	size := len(opening) + len(closing)
	for _, item := range items {
		size += len(item) + len(separator) + len(d.Indent)*(1+strings.Count(item, "\n"))
	}
	var out strings.Builder
	out.Grow(size)
	out.WriteString(opening)
	isLineStart := true
	writeLines := func(code string) {
		for line := range strings.Lines(code) {
			if isLineStart && line != "\n" {
				out.WriteString(d.Indent)
			}
			out.WriteString(line)
			isLineStart = line[len(line)-1] == '\n'
		}
	}
	for i, item := range items {
		if i > 0 {
			writeLines(separator)
		}
		writeLines(item)
	}
	out.WriteString(closing)
	return out.String()
}

// prependComment puts a comment's lines above code.
func (d *Printer) prependComment(comment, code string) string {
	if comment == "" {
		return code
	}
	var lines []string
	for _, line := range strings.FieldsFunc(comment, func(r rune) bool { return !unicode.IsGraphic(r) && r != '\t' }) {
		lines = append(lines, strings.TrimSpace(d.Comment+" "+line))
	}
	return strings.Join(append(lines, code), "\n")
}

// addComment writes a comment as a statement of its own.
func (d *Printer) addComment(comment string) {
	if lines := strings.TrimSuffix(d.prependComment(comment, ""), "\n"); lines != "" {
		d.AddStatement(lines)
	}
}

// JoinLines formats one item per line between two brackets.
func (d *Printer) JoinLines(opening string, items []string, closing string) string {
	if len(items) == 0 {
		return opening + closing
	}
	return d.JoinIndented(opening+"\n", items, ",\n", ",\n"+closing)
}

// JoinInline keeps items on the brackets' line when there is one, or when they are short.
func (d *Printer) JoinInline(opening string, items []string, closing string) string {
	const maxWidth = 60
	width := len(", ") * (len(items) - 1)
	for _, item := range items {
		width += len(item)
	}
	if len(items) == 1 || width <= maxWidth && !slices.ContainsFunc(items, isMultiline) {
		return opening + strings.Join(items, ", ") + closing
	}
	return d.JoinLines(opening, items, closing)
}

func isMultiline(code string) bool {
	return strings.Contains(code, "\n") || strings.Contains(code, LiteralNewline)
}

// DeclareName returns the variable of a declaration or loop. When the label is taken or reserved, the hint disambiguates it.
func (d *Printer) DeclareName(of any, label, hint string) string {
	if d.Names[of] == "" {
		d.Names[of] = d.AllocateName(label, hint)
	}
	return d.Names[of]
}

// AllocateName returns an unused variable name for label, with hint appended when label is taken.
func (d *Printer) AllocateName(label, hint string) string {
	label = casing.Snake(casing.ASCII(label))
	name := d.FormatName(label)
	if name == "" || name[0] <= '9' {
		name = d.FormatName(casing.Snake(hint) + "_" + label)
	} else if d.UsedNames[name] || d.IsReserved(name) || cmp.Or(d.Libraries[name], d.Libraries[name+"."], d.Definitions[name]) != "" {
		name = d.FormatName(label + "_" + casing.Snake(hint))
	}
	for stem, n := name, 2; d.UsedNames[name]; n++ {
		name = stem + strconv.Itoa(n)
	}
	d.UsedNames[name] = true
	return name
}

// UseDeclaration returns the variable of a declaration, and notes that it is needed.
func (d *Printer) UseDeclaration(of *program.Decl) string {
	d.WasRead[of] = true
	return d.Names[of]
}

// UseVariable returns the name of a loop variable, and declares it on first use.
func (d *Printer) UseVariable(v *program.Var) string { return d.DeclareName(v, v.Name, "item") }

// GetUsedName returns the name of a loop variable, or "_" if nothing has needed one.
func (d *Printer) GetUsedName(v *program.Var) string { return cmp.Or(d.Names[v], "_") }

// FormatString returns value as a string literal.
func (d *Printer) FormatString(value string) string {
	if strings.Count(value, "\n") > 1 && !strings.ContainsFunc(value, IsUnprintable) && !strings.Contains(value, " \n") && !strings.Contains(value, "\t\n") {
		if literal := d.QuoteMultiline(value); literal != "" {
			return strings.ReplaceAll(literal, "\n", LiteralNewline)
		}
	}
	return d.Quote(value)
}

// IsUnprintable reports whether r needs an escape in a multiline literal.
func IsUnprintable(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }

// FormatLiteral returns a string, number, bool or null literal.
func (d *Printer) FormatLiteral(e *program.Expr) string {
	switch {
	case e.Op == program.Null:
		return d.Null
	case e.Type.IsNumeric():
		if number, _ := strconv.ParseFloat(e.Text, 64); strconv.FormatFloat(number, 'f', -1, 64) != e.Text {
			return d.RejectExample("the number %s does not fit in a float64", e.Text)
		}
		return e.Text
	case e.Type.IsBool():
		return d.FormatBool(e.Text)
	}
	return d.FormatString(e.Text)
}

// AssembleProgram joins the parts of a program that are not empty.
func (d *Printer) AssembleProgram(parts ...string) (string, error) {
	if d.diagnostic != nil {
		return "", d.diagnostic
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.ReplaceAll(strings.Join(parts, "\n\n"), LiteralNewline, "\n"), nil
}

// Identity returns text.
func Identity(text string) string { return text }

// JoinSortedKeys joins the members of set in ascending order.
func JoinSortedKeys(set map[string]bool, separator string) string {
	return strings.Join(slices.Sorted(maps.Keys(set)), separator)
}

// expandPattern replaces $1, $2 and so on in a pattern by what argument gives, and $* by all n of them. The form @1
// requires an operand, which is bracketed if need be. Whatever the pattern names is imported or defined.
func (d *Printer) expandPattern(pattern string, n int, argument func(i int, operand bool) string) string {
	d.RequireNames(pattern)
	var code strings.Builder
	for i := 0; i < len(pattern); i++ {
		c, next := pattern[i], pattern[min(i+1, len(pattern)-1)]
		switch {
		case c == '$' && next == '*':
			for j := range n {
				code.WriteString(strings.Repeat(", ", min(j, 1)) + argument(j, false))
			}
			i++
		case (c == '$' || c == '@') && next >= '1' && next <= '9':
			code.WriteString(argument(int(next-'1'), c == '@'))
			i++
		default:
			code.WriteByte(c)
		}
	}
	return code.String()
}

// RequireNames imports or defines what a piece of our own code names, and returns the code.
func (d *Printer) RequireNames(code string) string {
	if slices.Contains(d.requiredCode, code) {
		return code
	}
	d.requiredCode = append(d.requiredCode, code)
	isPartOfName := func(r rune) bool { return r == '_' || r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for path := range strings.FieldsFuncSeq(code, func(r rune) bool { return !isPartOfName(r) }) {
		name, _, qualified := strings.Cut(strings.TrimPrefix(path, "..."), ".")
		if line := cmp.Or(d.Libraries[name], d.Libraries[name+"."]); line != "" && (qualified || d.Libraries[name] != "") {
			d.Imports[line] = true
		}
		if definition := d.Definitions[name]; definition != "" && !d.Helpers[definition] {
			d.Helpers[definition] = true
			d.RequireNames(definition)
		}
	}
	return code
}

// isCompound reports whether a pattern has a space outside its brackets, and so is more than one term.
func isCompound(pattern string) bool {
	depth := 0
	for _, c := range pattern {
		switch {
		case strings.ContainsRune("([{", c):
			depth++
		case strings.ContainsRune(")]}", c):
			depth--
		case c == ' ' && depth == 0:
			return true
		}
	}
	return false
}

// BuildFormatString returns a template as a format string, given how to protect its text and how to mark a value.
func BuildFormatString(template *program.Expr, protect func(string) string, mark func(*program.Expr) string) string {
	var joined strings.Builder
	for _, part := range template.Args {
		if part.Op == program.Literal {
			joined.WriteString(protect(part.Text))
		} else {
			joined.WriteString(mark(part))
		}
	}
	return joined.String()
}

// ReleaseName lets another variable have the name of one that has gone out of scope.
func (d *Printer) ReleaseName(of any) {
	delete(d.UsedNames, d.Names[of])
	delete(d.Names, of)
}
