package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/xslices"
)

// Position is a location in an input. Line and Column count from one, and are zero when unknown.
type Position struct {
	File   string `json:"file,omitzero"`
	Line   int    `json:"line,omitzero"`
	Column int    `json:"column,omitzero"`
}

// String returns FILE:LINE:COLUMN, without the unknown parts.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Level specifies how much a [Diagnostic] matters.
type Level string

// The levels. Only an error stops the work.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Note    Level = "note"
)

// Diagnostic is one error, warning or note about an input.
type Diagnostic struct {
	Level Level `json:"level"`
	Position
	Message string `json:"message"`
	// Fix describes what to do about it.
	Fix string `json:"fix,omitzero"`
	// Excerpt is the source line at the position.
	Excerpt string `json:"excerpt,omitzero"`
}

// Errorf returns an error at a position.
func Errorf(pos Position, format string, args ...any) Diagnostic {
	return Diagnostic{Level: Error, Position: pos, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning at a position.
func Warningf(pos Position, format string, args ...any) Diagnostic {
	return Diagnostic{Level: Warning, Position: pos, Message: fmt.Sprintf(format, args...)}
}

// Notef returns a note that has no position.
func Notef(format string, args ...any) Diagnostic {
	return Diagnostic{Level: Note, Message: fmt.Sprintf(format, args...)}
}

// WithFix returns d with advice on what to do.
func (d Diagnostic) WithFix(format string, args ...any) Diagnostic {
	d.Fix = fmt.Sprintf(format, args...)
	return d
}

// Error returns the diagnostic as a compiler would print it.
func (d Diagnostic) Error() string {
	text := string(d.Level) + ": " + d.Message
	if d.File != "" {
		text = d.String() + ": " + text
	}
	if d.Excerpt != "" {
		text += fmt.Sprintf("\n  %4d | %s", d.Line, d.Excerpt)
	}
	if d.Fix != "" {
		text += "\n  fix: " + d.Fix
	}
	return text
}

// Diagnostics is every diagnostic that one run found.
type Diagnostics []Diagnostic

// Error returns the diagnostics, one after another.
func (ds Diagnostics) Error() string {
	return xslices.Join(ds, "\n", Diagnostic.Error)
}

// Err returns ds if any of it is an error, and nil otherwise.
func (ds Diagnostics) Err() error {
	if slices.ContainsFunc(ds, func(d Diagnostic) bool { return d.Level == Error }) {
		return ds
	}
	return nil
}

// Sort orders the diagnostics by position.
func (ds Diagnostics) Sort() {
	slices.SortStableFunc(ds, func(a, b Diagnostic) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
}

// AsDiagnostics gathers errors, skipping the nil ones. An error of another type gets no position.
func AsDiagnostics(errs ...error) Diagnostics {
	var all Diagnostics
	for _, err := range errs {
		if many, ok := errors.AsType[Diagnostics](err); ok {
			all = append(all, many...)
		} else if one, ok := errors.AsType[Diagnostic](err); ok {
			all = append(all, one)
		} else if err != nil {
			all = append(all, Errorf(Position{}, "%v", err))
		}
	}
	return all
}
