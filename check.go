package schemagen

import (
	"github.com/schemagen/schemagen/internal/lint"
	"github.com/schemagen/schemagen/internal/probe"
	"github.com/schemagen/schemagen/model"
)

// CheckReport is all that is wrong with a schema, or missing from it.
type CheckReport struct {
	// Fields counts the fields, and Described those of them that have a description. Both are zero when the schema does not load.
	Fields    int `json:"fields"`
	Described int `json:"described"`
	// Probed describes how much is known of a schema that has probed facts. It is nil for any other.
	Probed *ProbeCoverage `json:"probed,omitzero"`
	// Diagnostics are sorted by position.
	Diagnostics model.Diagnostics `json:"diagnostics"`
}

// ProbeCoverage counts for how many of the resources' settable fields each kind of fact is known.
type ProbeCoverage = probe.Coverage

// Count returns the number of diagnostics of a level.
func (r *CheckReport) Count(level model.Level) (count int) {
	for _, d := range r.Diagnostics {
		if d.Level == level {
			count++
		}
	}
	return count
}

// Check loads a schema as [Load] does, plans every target that suits it, and checks its docs and examples. It writes nothing.
func Check(name string, options SourceOptions) *CheckReport {
	pkg, notes, err := Load(name, options)
	if err != nil {
		return &CheckReport{Diagnostics: model.AsDiagnostics(err)}
	}
	report := lint.Check(pkg, options.Docs, notes)
	return &CheckReport{Fields: report.FieldCount, Described: report.DescribedCount, Probed: probe.MeasureCoverage(pkg), Diagnostics: report.Diagnostics}
}
