package example

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/xslices"
)

// Variables, locals and outputs are the runtime's own constructs. The bindings cannot escape their values for its HCL printer.

var (
	// alteredStringPattern matches a string that the HCL printer does not escape, or takes for an expression.
	alteredStringPattern = lazy.Regexp(`[\\"\x00-\x1f]|^[\[{]`)
	integerStringPattern = lazy.Regexp(`^-?\d+$`)
	// exactKeyPattern matches a map key that the runtime's conversion to snake case keeps.
	exactKeyPattern = lazy.Regexp(`^[a-z0-9]+(?:_[a-z0-9]+)*$`)
)

// anyWrittenPart reports whether matches holds for e, or for a part of it that the program writes out as a literal collection or string.
func anyWrittenPart(e *program.Expr, matches func(*program.Expr) bool) bool {
	e = stripImplicitConversions(e)
	isWritten := e.Op == program.List || e.Op == program.Template || e.Op == program.Map && e.HasLiteralKeys()
	return matches(e) || isWritten && slices.ContainsFunc(slices.Concat(e.Keys, e.Args), func(part *program.Expr) bool { return anyWrittenPart(part, matches) })
}

func hasKey(e *program.Expr, matches func(key string) bool) bool {
	return e.Op == program.Map && slices.ContainsFunc(e.Keys, func(key *program.Expr) bool { return matches(key.Text) })
}

// isAlteredByPrinter reports whether the HCL printer fails on e itself, or prints another value.
func isAlteredByPrinter(e *program.Expr) bool {
	return e.Op == program.Null || e.Op == program.Literal && alteredStringPattern().MatchString(e.Text) ||
		hasKey(e, func(key string) bool { return key == "" || key == "for" || key[0] == '-' })
}

// isFalsy reports whether JavaScript takes e for false. The HCL printer omits such a default or local.
func isFalsy(e *program.Expr) bool {
	e = stripImplicitConversions(e)
	return e.Op == program.Literal && (e.Text == "" || !e.Type.IsString() && (e.Text == "false" || e.Text == "0"))
}

// formatCoreValue formats the value of a local or an output. Each part that the runtime would alter is passed as an expression.
func (w *CDKTFWriter) formatCoreValue(e *program.Expr) string {
	switch inner := stripImplicitConversions(e); {
	case inner.Op == program.Template && anyWrittenPart(inner, isAlteredByPrinter), isAlteredByPrinter(inner),
		inner.Op == program.Literal && inner.Type.IsString() && integerStringPattern().MatchString(inner.Text),
		hasKey(inner, func(key string) bool { return key == "fqn" || alteredStringPattern().MatchString(key) }):
		return w.formatRawExpression(e, stringType)
	case e.Op == program.List:
		return w.FormatList(nil, xslices.Map(e.Args, w.formatCoreValue))
	case e.Op == program.Map && e.HasLiteralKeys():
		return w.FormatMap(nil, w.buildMapEntries(e, w.formatCoreValue))
	}
	return w.formatUntypedValue(e)
}

// needsDefaultOverride reports whether only an override keeps the default of a variable. A default cannot be an expression.
func (w *CDKTFWriter) needsDefaultOverride(d *program.Decl) bool {
	hasAlteredKey := anyWrittenPart(d.Value, func(e *program.Expr) bool {
		return hasKey(e, func(key string) bool { return !exactKeyPattern().MatchString(key) })
	})
	// The printer escapes a quote inside a string that it takes for one.
	if anyWrittenPart(d.Value, func(e *program.Expr) bool {
		if e.Op != program.Literal || !e.Type.IsString() {
			return isAlteredByPrinter(e)
		}
		return strings.HasPrefix(e.Text, `"`) || alteredStringPattern().MatchString(strings.ReplaceAll(e.Text, `"`, "")) || escapeInterpolations(e.Text) != e.Text
	}) || hasAlteredKey && hasKey(d.Value, func(key string) bool { return key == "value" || key == "dynamic" }) {
		w.RejectExample("CDKTF's HCL printer alters the default of %s", d.Label)
	}
	return hasAlteredKey || isFalsy(d.Value)
}

// formatMethodCall formats a statement that calls a method of the construct d.
func (w *CDKTFWriter) formatMethodCall(d *program.Decl, method string, args ...string) string {
	return w.FormatAssignment("", w.UseDeclaration(d)+"."+w.FormatMemberName(method)+"("+strings.Join(args, ", ")+")")
}
