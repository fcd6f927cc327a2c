package target

import (
	"reflect"
	"sync"
)

type resultCache struct{ results sync.Map }

// GetSharedResult builds a value of type T once for a job, however many targets request it.
// It lets the languages of one runtime use one binding.
func GetSharedResult[T any](job *Job, build func() (T, error)) (T, error) {
	return getOrCompute(job, reflect.TypeFor[T](), build)
}

func getOrCompute[T any](job *Job, key any, build func() (T, error)) (T, error) {
	once, _ := job.resultCache.results.LoadOrStore(key, sync.OnceValues(build))
	return once.(func() (T, error))()
}
