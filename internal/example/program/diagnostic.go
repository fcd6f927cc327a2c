package program

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// Cause specifies why an example cannot be converted. A smaller one is more the example's own fault.
type Cause uint8

// The causes.
const (
	// Invalid is not valid Terraform.
	Invalid Cause = iota
	// Contradiction disagrees with the schema.
	Contradiction
	// Foreign needs the schema of another provider.
	Foreign
	// Undeclared refers to something that it does not declare.
	Undeclared
	// Unsupported is valid, and has no equivalent form here.
	Unsupported
)

func (c Cause) String() string {
	return [...]string{"is not valid", "contradicts the schema", "uses another provider", "is incomplete", "cannot be converted"}[c]
}

// Diagnostic is one reason to leave an example as it is.
type Diagnostic struct {
	Cause   Cause
	Pos     model.Position
	Message string
	// formatFix may be nil. It is deferred because a search for a similar name is slow, and only a check shows the fix.
	formatFix func() string
}

// FormatFix returns how to correct the example, or "".
func (p *Diagnostic) FormatFix() string {
	if p.formatFix == nil {
		return ""
	}
	return p.formatFix()
}

func (p *Diagnostic) Error() string { return "the example " + p.Cause.String() + ": " + p.Message }

// invalidExpr represents an expression that had an error. It is assignable to every type, so one error is reported once.
var invalidExpr = &Expr{Op: Null, Type: anyType}

func (r *reader) reportError(cause Cause, at hcl.Range, format string, args ...any) *Expr {
	pos := r.start
	if pos.Line > 0 {
		pos.Line, pos.Column = pos.Line+max(at.Start.Line, 1)-1, 0
	}
	r.diagnostics = append(r.diagnostics, &Diagnostic{Cause: cause, Pos: pos, Message: fmt.Sprintf(format, args...)})
	return invalidExpr
}

// suggestFix adds a fix to the last diagnostic.
func (r *reader) suggestFix(fix string) {
	r.diagnostics[len(r.diagnostics)-1].formatFix = func() string { return fix }
}

// suggestName adds a fix to the last diagnostic that names the candidate closest to name.
func (r *reader) suggestName[T any](name string, candidates []T, getName func(T) string) {
	r.diagnostics[len(r.diagnostics)-1].formatFix = func() string {
		names := make([]string, len(candidates))
		for i, candidate := range candidates {
			names[i] = getName(candidate)
		}
		return text.FormatSuggestion(name, names, "")
	}
}
