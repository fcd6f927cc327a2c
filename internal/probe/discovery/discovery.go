// Package discovery finds what a provider's schema omits, by validating and planning made-up configurations.
package discovery

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schemagen/schemagen/internal/probe/plugin"
	"github.com/schemagen/schemagen/model"
)

const (
	// maxProcessCount bounds memory: a process of the largest providers needs a heap of about 600 MB.
	maxProcessCount = 4
	// ownersPerProcess is the least work that repays the start of another process.
	ownersPerProcess = 50
	// totalHeapMegabytes is shared among the processes. With their other memory and ours, that stays under 4 GB.
	totalHeapMegabytes = 2600
	// maxGroupLength and maxGroupSize bound the owners that are validated concurrently, and their fields.
	maxGroupLength, maxGroupSize = 16, 400
	// maxOwnersForProviderBlock bounds the providers whose own block is probed: to validate it, the SDK checks every resource's schema.
	maxOwnersForProviderBlock = 500
)

// Options describe the provider to probe.
type Options struct {
	Executable string
	// IsSchemaOptional is that of the provider's [plugin.Dump].
	IsSchemaOptional bool
	// Process configures each process. Unless that is isolated, the provider is only called to validate.
	Process plugin.StartOptions
	// Settings are the provider's arguments as JSON values. A required argument that is missing gets a placeholder.
	Settings map[string]any
	// Only, if not nil, lists the paths of the owners to probe.
	Only []string
	// CallTimeout limits one call. It is extended for an owner with very many fields.
	CallTimeout time.Duration
	// Progress, if not nil, is called after each owner, by one goroutine at a time.
	Progress func(doneCount, totalCount int)
}

// Result is the outcome of [Run].
type Result struct {
	// Owners are the package's owners with their probed facts.
	Owners []*model.Owner
	// ConfigureError is the provider's objection to the settings, or "".
	ConfigureError string
	// Failed lists the paths of the owners that crashed the provider or exceeded the timeout.
	Failed []string
}

// Run probes every owner of pkg. It does not modify pkg.
func Run(ctx context.Context, pkg *model.Package, options Options) (*Result, error) {
	var (
		result         = &Result{Owners: slices.Clone(pkg.Owners)}
		failed         = make([]bool, len(pkg.Owners))
		sessions       = make([]session, min(runtime.GOMAXPROCS(0), maxProcessCount, len(pkg.Owners)/ownersPerProcess+1))
		groups         = groupOwners(pkg, &options)
		reportProgress = newProgressReporter(options.Progress, len(slices.Concat(groups...)))
		interner       model.Interner
		nextIndex      atomic.Int64
		workers        sync.WaitGroup
		movedFrom      map[*model.Owner][]string
		failedMoves    map[*model.Owner]bool
	)
	options.Process.HeapMegabytes = totalHeapMegabytes / len(sessions)
	for i := range sessions {
		s := &sessions[i]
		s.ctx, s.options = ctx, &options
		if options.Process.IsIsolated {
			s.settings = encodeValue(buildSettings(pkg.Provider().Body, options.Settings))
		}
		workers.Go(func() {
			defer s.closeProcess()
			if i == 0 && options.Process.IsIsolated {
				movedFrom, failedMoves = probeMoves(pkg, s)
			}
			for next := int(nextIndex.Add(1)) - 1; next < len(groups) && s.err == nil && ctx.Err() == nil; next = int(nextIndex.Add(1)) - 1 {
				for j, p := range probeOwners(pkg, groups[next], s) {
					result.Owners[groups[next][j]], failed[groups[next][j]] = p.buildOwner(&interner), p.hasFailed
					reportProgress()
				}
			}
		})
	}
	workers.Wait()
	err := ctx.Err()
	for i := range sessions {
		err, result.ConfigureError = cmp.Or(err, sessions[i].err), cmp.Or(result.ConfigureError, sessions[i].configureError)
	}
	for i, owner := range pkg.Owners {
		if movedFrom[owner] != nil && err == nil {
			result.Owners[i].MovedFrom = movedFrom[owner]
		}
		if failed[i] || failedMoves[owner] {
			result.Failed = append(result.Failed, owner.Path())
		}
	}
	return result, err
}

func (o *Options) shouldProbe(pkg *model.Package, owner *model.Owner) bool {
	if o.Only != nil && !slices.Contains(o.Only, owner.Path()) {
		return false
	}
	return plugin.CanValidate(owner.Kind) && (owner.Kind != model.Provider || len(pkg.Owners) <= maxOwnersForProviderBlock)
}

// newProgressReporter returns a function that calls report, if not nil, with increasing counts.
func newProgressReporter(report func(doneCount, totalCount int), totalCount int) func() {
	var (
		mu        sync.Mutex
		doneCount int
	)
	return func() {
		mu.Lock()
		defer mu.Unlock()
		doneCount++
		if report != nil {
			report(doneCount, totalCount)
		}
	}
}

// groupOwners returns the indexes of the owners to probe, largest first, so that no process is left alone with a slow owner.
func groupOwners(pkg *model.Package, options *Options) (groups [][]int) {
	var order []int
	for i, owner := range pkg.Owners {
		if options.shouldProbe(pkg, owner) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return pkg.Owners[b].Body.Size - pkg.Owners[a].Body.Size })
	for len(order) > 0 {
		length := min(len(order), maxGroupLength, max(1, maxGroupSize/max(1, pkg.Owners[order[0]].Body.Size)))
		groups, order = append(groups, order[:length]), order[length:]
	}
	return groups
}
