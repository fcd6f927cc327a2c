package generator

import (
	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/model"
)

// Job is one run over one package. It caches what the targets share.
type Job = target.Job

// ConvertExample returns a Terraform example as a program for the SDK target id.
func ConvertExample(job *Job, id string, source model.Example) (string, error) {
	sdks, err := selectTargets(job.Package, []string{id})
	if err != nil {
		return "", err
	}
	conversion := example.Convert(job, sdks[0], source)
	return conversion.Code, conversion.Err
}

// CheckExamples returns a diagnostic for each example in pkg that cannot be converted.
func CheckExamples(pkg *model.Package) model.Diagnostics { return example.Check(NewJob(pkg)) }
