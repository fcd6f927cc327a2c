package target

import (
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/model"
)

// Pulumi returns the part of the package that the job generates, bound for Pulumi.
// It rejects a Terraform package with no version, which the plugin could not run.
func (j *Job) Pulumi() (*pulumi.Package, error) {
	return GetSharedResult(j, func() (*pulumi.Package, error) {
		if j.Package.Host == model.TerraformHost {
			if err := j.Package.RequireVersion("a Pulumi package"); err != nil {
				return nil, err
			}
		}
		whole, err := j.WholePulumi()
		if err != nil || j.Only == nil {
			return whole, err
		}
		return whole.Select(j.Includes), nil
	})
}

// WholePulumi returns all of the package bound for Pulumi, for names. It needs no version.
func (j *Job) WholePulumi() (*pulumi.Package, error) {
	type whole struct{ *pulumi.Package }
	bound, err := GetSharedResult(j, func() (whole, error) {
		pkg, err := pulumi.Bind(j.Package)
		return whole{pkg}, err
	})
	return bound.Package, err
}

// BindPulumiNames returns the names of a whole SDK, and calls bind once for each job.
func BindPulumiNames[T any](j *Job, bind func(*pulumi.Package) (*T, error)) (*T, error) {
	return GetSharedResult(j, func() (*T, error) {
		whole, err := j.WholePulumi()
		if err != nil {
			return nil, err
		}
		return bind(whole)
	})
}
