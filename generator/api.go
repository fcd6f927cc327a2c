package generator

import (
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// NewJob returns a run over pkg with the SDK targets that support it.
func NewJob(pkg *model.Package) *Job {
	return &Job{Package: pkg, SDKs: xslices.Filter(registry, func(entry *target.Target) bool { return entry.IsSDK() && entry.SupportsHost(pkg.Host) })}
}

// SDKIDs returns the id of each SDK target that supports pkg, in the order of the registry.
func SDKIDs(pkg *model.Package) []string { return listIDs(NewJob(pkg).SDKs) }

// DescribeAPIs returns the API description of the SDK targets ids, or without ids of all in [SDKIDs].
// CDKTF descriptions have the types of the default runtime, and also what only CDK Terrain declares.
func DescribeAPIs(pkg *model.Package, ids ...string) ([]*sdkapi.API, error) {
	job := NewJob(pkg)
	job.DescribesAllRuntimes = true
	sdks := job.SDKs
	if len(ids) > 0 {
		sdks = make([]*target.Target, len(ids))
		for i, id := range ids {
			if sdks[i] = job.FindSDK(id); sdks[i] == nil {
				return nil, model.Errorf(pkg.Pos, "target %q is not an SDK of package %s", id, pkg.Name)
			}
		}
	}
	apis := make([]*sdkapi.API, len(sdks))
	return apis, parallel.Each(len(sdks), func(i int) (err error) {
		apis[i], err = job.API(sdks[i])
		return err
	})
}
