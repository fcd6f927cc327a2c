package target

import (
	"cmp"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
)

// CDKTFRuntime returns the library that CDKTF bindings build on.
func (j *Job) CDKTFRuntime() cdktf.Runtime { return cmp.Or(cdktf.Runtime(j.Runtime), cdktf.CDKTF) }

// CDKTF returns the part of the package that the job generates, bound for CDKTF.
// Its lookups still find every owner.
func (j *Job) CDKTF() (*cdktf.Package, error) {
	return GetSharedResult(j, func() (*cdktf.Package, error) {
		whole, err := j.WholeCDKTF()
		if err != nil {
			return nil, err
		}
		return whole.SelectOwners(j.Includes), nil
	})
}

// WholeCDKTF returns all of the package bound for CDKTF.
func (j *Job) WholeCDKTF() (*cdktf.Package, error) {
	type whole struct{ *cdktf.Package }
	bound, err := GetSharedResult(j, func() (whole, error) {
		runtime := j.CDKTFRuntime()
		if j.DescribesAllRuntimes {
			runtime = cdktf.CDKTN
		}
		pkg, err := cdktf.Bind(j.Package, runtime)
		return whole{pkg}, err
	})
	return bound.Package, err
}
