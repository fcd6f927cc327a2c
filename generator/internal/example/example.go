// Package example converts a provider's Terraform examples into programs for each SDK.
//
// An example is read once into a typed [program.Program], and each language prints that
// with the names of its binding. What has no equivalent form is rejected, never approximated.
package example

import (
	"errors"
	"slices"
	"sync"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// Conversion is an example as a program for one SDK.
type Conversion struct {
	Code string
	// Err is the reason why the example stays HCL. It is a [*program.Diagnostic] if the SDK converts examples at all.
	Err error
}

// ConvertForEach reads an example once, and returns its conversion for each of sdks. An element of sdks may be nil.
func ConvertForEach(job *target.Job, sdks []*target.Target, example model.Example) []Conversion {
	readProgram := sync.OnceValues(func() (*program.Program, []*program.Diagnostic) {
		return program.Read(job.Package, model.Example{HCL: example.HCL})
	})
	conversions := make([]Conversion, len(sdks))
	for i, sdk := range sdks {
		if sdk == nil || sdk.WriteExample == nil || job.Package.Host != model.TerraformHost {
			conversions[i].Err = errNoConverter
		} else if p, diagnostics := readProgram(); p == nil {
			conversions[i].Err = diagnostics[0]
		} else {
			conversions[i].Code, conversions[i].Err = sdk.WriteExample(job, p)
		}
	}
	return conversions
}

var errNoConverter = errors.New("examples are not converted to this target for this package")

// conversionCache holds each example's conversions for [target.Job.Selected], by its text.
// Targets are written one after another, and the code costs the collector far less to keep than the program.
type conversionCache struct{ lazy.Map[string, []Conversion] }

// Convert returns an example as a program for an SDK. It is safe for concurrent use.
func Convert(job *target.Job, sdk *target.Target, example model.Example) Conversion {
	index := slices.IndexFunc(job.Selected, func(selected *target.Target) bool { return selected.ID == sdk.ID })
	if index < 0 {
		return ConvertForEach(job, []*target.Target{sdk}, example)[0]
	}
	cache, _ := target.GetSharedResult(job, func() (*conversionCache, error) { return &conversionCache{}, nil })
	return cache.Get(example.HCL, func() []Conversion { return ConvertForEach(job, job.Selected, example) })[index]
}

// Check reports, with its line, each way in which an example is invalid or contradicts the
// schema, and for each other example that stays HCL, why.
func Check(job *target.Job) model.Diagnostics {
	pkg := job.Package
	if pkg.Host != model.TerraformHost {
		return nil
	}
	return slices.Concat(parallel.Map(pkg.Owners, func(owner *model.Owner) (found model.Diagnostics) {
		if owner.Page != nil {
			for _, example := range owner.Page.Examples {
				found = append(found, checkExample(job, example)...)
			}
		}
		return found
	})...)
}

func checkExample(job *target.Job, example model.Example) (found model.Diagnostics) {
	if example.HCL == "" {
		return nil
	}
	p, diagnostics := program.Read(job.Package, example)
	for _, sdk := range job.SDKs {
		if p == nil || len(diagnostics) > 0 {
			break
		}
		if _, err := sdk.WriteExample(job, p); err != nil {
			if diagnostic, ok := errors.AsType[*program.Diagnostic](err); ok {
				diagnostic.Pos, diagnostic.Message = example.Pos, "in "+sdk.ID+", "+diagnostic.Message
				diagnostics = append(diagnostics, diagnostic)
			}
		}
	}
	for i, diagnostic := range diagnostics {
		d := model.Diagnostic{Level: model.Warning, Position: diagnostic.Pos, Message: diagnostic.Error(), Fix: diagnostic.FormatFix()}
		if diagnostic.Cause > program.Contradiction {
			if d.Level = model.Note; i > 0 {
				break
			}
		}
		found = append(found, d)
	}
	return found
}
