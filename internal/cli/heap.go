package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// initialHeapBytes is what the runtime assumes as the live heap before its first collection.
const initialHeapBytes = 4 << 20

// isHeapGrowthLimited is set by [LimitHeapGrowth].
var isHeapGrowthLimited atomic.Bool

// LimitHeapGrowth trades some speed for memory, in a run that holds a large heap while it streams its output.
func LimitHeapGrowth() { isHeapGrowthLimited.Store(true) }

// getHeapGrowth returns how far the heap may grow between collections: by a share of a large heap, and
// always by some bytes, so that a short run collects no garbage.
func getHeapGrowth() (percent int, minBytes uint64) {
	if isHeapGrowthLimited.Load() {
		return 50, 64 << 20
	}
	return 100, 128 << 20
}

// tuneGarbageCollector sets the collector's target now and after each collection, unless GOGC does.
func tuneGarbageCollector(liveBytes uint64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	percent, minBytes := getHeapGrowth()
	debug.SetGCPercent(max(percent, int(100*minBytes/max(liveBytes, initialHeapBytes))))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		tuneGarbageCollector(live[0].Value.Uint64())
	}, struct{}{})
}
