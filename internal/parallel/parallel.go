// Package parallel spreads independent jobs over the machine's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each runs job for every index below n. After a failure it starts no more jobs.
// It returns the error of the lowest index, so the outcome does not depend on timing.
func Each(n int, job func(i int) error) error {
	return EachWith(n, func(_ *struct{}, i int) error { return job(i) })
}

// For runs a job that cannot fail for every index below n.
func For(n int, job func(i int)) {
	_ = Each(n, func(i int) error {
		job(i)
		return nil
	})
}

// Map returns the result of job for each item.
func Map[T, U any](items []T, job func(T) U) []U {
	results := make([]U, len(items))
	For(len(items), func(i int) { results[i] = job(items[i]) })
	return results
}

// EachWith is like [Each], and gives each job scratch state that no running job shares.
func EachWith[S any](n int, job func(scratch *S, i int) error) error {
	var (
		next    atomic.Int64
		failed  atomic.Bool
		workers sync.WaitGroup
	)
	errs := make([]error, n)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			var scratch S
			for !failed.Load() {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				if errs[i] = job(&scratch, i); errs[i] != nil {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
