package example

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// findPattern returns the language's pattern for a call, a conversion or a modulo, or "".
// The key "NAME VARIANT" takes precedence over "NAME". A conversion is named "FROM>TO".
func (d *Printer) findPattern(e *program.Expr) string {
	name, variant := e.Text, ""
	switch {
	case e.IsSetOrdering():
		name, variant = "toset", e.Type.Elem.String()
	case e.Op == program.Convert:
		name = e.Args[0].Type.Kind.String() + ">" + e.Type.Kind.String()
	case e.Op == program.Operator:
		if variant = e.Type.Kind.String(); e.Type.Kind == model.Integer && isNonNegative(e.Args[0]) && isNonNegative(e.Args[1]) {
			return ""
		}
	case name == "toset":
		variant = e.Type.Elem.String()
	case name == "lookup":
		variant = e.Type.String()
	case name == "length", name == "coalesce":
		if variant = e.Args[0].Type.String(); e.Args[0].Type.IsSequence() {
			variant = "list"
		}
	case name == "split" && isLiteralText(e.Args[0]), name == "replace" && isLiteralText(e.Args[1]), name == "jsonencode" && isSimpleJSON(e.Args[0]):
		variant = "literal"
	}
	if pattern, found := d.Functions[name+" "+variant]; found {
		return pattern
	}
	return d.Functions[name]
}

func isLiteralText(e *program.Expr) bool { return e.Op == program.Literal && e.Text != "" }

func isNonNegative(e *program.Expr) bool {
	switch e.Op {
	case program.Literal:
		return e.Text[0] != '-'
	case program.Operator:
		return e.Text != "-" && isNonNegative(e.Args[0]) && isNonNegative(e.Args[1])
	}
	// An integer loop variable is an index unless it iterates over a collection.
	return e.Op == program.Call && e.Text == "length" || e.Op == program.VarRef && e.Var.IsIndex
}

// isSimpleJSON reports whether every JSON library encodes a value as Terraform does, given its keys in ascending order.
func isSimpleJSON(e *program.Expr) bool {
	isEscaped := func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune("<>&", r) }
	isIndex := func(key *program.Expr) bool {
		_, err := strconv.Atoi(key.Text)
		return err == nil
	}
	return !e.ContainsMatch(func(e *program.Expr) bool {
		if e.Op == program.Literal {
			return e.Type.Kind == model.Number || strings.ContainsFunc(e.Text, isEscaped)
		}
		// JavaScript moves integer keys to the front.
		return e.Op != program.Null && e.Op != program.List && (e.Op != program.Map || slices.ContainsFunc(e.Keys, isIndex))
	})
}

// sortKeys returns a literal with the keys of each map in ascending order.
func sortKeys(e *program.Expr) *program.Expr {
	sorted := *e
	if e.Op == program.Map {
		sorted.Keys = slices.SortedFunc(slices.Values(e.Keys), func(a, b *program.Expr) int { return strings.Compare(a.Text, b.Text) })
	}
	sorted.Args = make([]*program.Expr, len(e.Args))
	for i, item := range e.Args {
		if e.Op == program.Map {
			item = e.Item(sorted.Keys[i].Text)
		}
		sorted.Args[i] = sortKeys(item)
	}
	return &sorted
}

var (
	// ambiguousAddressPattern matches an address that is IPv4-mapped or has a leading zero, on which Libraries disagree.
	ambiguousAddressPattern = lazy.Regexp(`(^|\.)0\d+[./]|/0\d|(?i)^[0:]*:ffff:|:.*\.`)
	// escapedMark matches the JSON escape of a character that normalization can change.
	escapedMark = lazy.Regexp(`(?i)\\u(03[0-7]|11|212[6ab]|f[9ab])`)
)

// hasUnsupportedOperand reports whether a literal reaches e for which the patterns would not compute Terraform's result.
func hasUnsupportedOperand(e *program.Expr) bool {
	reaches := func(operand *program.Expr, test func(string) bool) bool {
		return operand.HasSource(func(e *program.Expr) bool { return e.Op == program.Literal && test(e.Text) }, nil)
	}
	switch e.Text {
	case "replace":
		return reaches(e.Args[1], isRegularExpression) || reaches(e, hasCombiningMark)
	case "upper", "lower":
		return reaches(e, hasCombiningMark) || reaches(e, hasIotaSubscript)
	case "cidrhost", "cidrsubnet":
		return reaches(e.Args[0], ambiguousAddressPattern().MatchString)
	case "parseint":
		return reaches(e.Args[1], func(text string) bool {
			base, err := strconv.Atoi(text)
			return err == nil && base > 36
		})
	case "jsondecode":
		return reaches(e, escapedMark().MatchString)
	case "base64decode":
		return reaches(e, func(text string) bool {
			decoded, err := base64.StdEncoding.DecodeString(text)
			return err == nil && !norm.NFC.IsNormal(decoded)
		})
	}
	// Terraform normalizes each string, which composes a leading mark with the text before it.
	return (e.Op == program.Template || e.Text == "join") && reaches(e, startsWithCombiningMark)
}

func isRegularExpression(text string) bool {
	return len(text) > 1 && text[0] == '/' && text[len(text)-1] == '/'
}

func startsWithCombiningMark(text string) bool {
	return text != "" && !norm.NFC.PropertiesString(text).BoundaryBefore()
}

func hasCombiningMark(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return startsWithCombiningMark(string(r)) })
}

// hasIotaSubscript finds the only letters whose simple upper case is neither the letter nor its full upper case.
func hasIotaSubscript(text string) bool { return strings.ContainsRune(norm.NFD.String(text), '\u0345') }
