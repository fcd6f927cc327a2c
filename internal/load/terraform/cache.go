package terraform

import (
	"sync"
	"sync/atomic"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/model"
)

// Cache lets the dumps of several releases decode each distinct owner once, and share their shapes.
// It retains the text of every dump. The zero Cache is ready for use from many goroutines.
type Cache struct {
	interner model.Interner
	owners   jsonscan.Memo[model.Owner]
}

// readCachedOwner is [reader.readOwner] for the owner at span.
func (r *reader) readCachedOwner(cache *Cache, doc jsonscan.Document, span jsonscan.Span, owner *model.Owner) {
	r.Reset(doc, span)
	decode := func() *model.Owner {
		r.hasSkipped = false
		r.readOwner(owner)
		// Each dump reports its own errors and skipped keys.
		if r.Err() != nil || r.hasSkipped || owner.Signature != nil {
			return nil
		}
		return new(*owner)
	}
	cache.owners.Decode(doc.Data[span.Start:span.End], decode, func(cached *model.Owner) bool {
		if cached.Kind != owner.Kind {
			return false
		}
		name, pos := owner.Name, owner.Pos
		*owner = *cached
		owner.Name, owner.Pos = name, pos
		return true
	})
}

// ownerSpan is where a dump has an owner of that kind.
type ownerSpan struct {
	kind model.OwnerKind
	span jsonscan.Span
}

// startPrefetch decodes owners into the cache on another core, while the dump is still being outlined.
// What it has no time for, or cannot cache, is decoded later as usual.
func (c *Cache) startPrefetch(doc jsonscan.Document) (prefetch func(ownerSpan), stop func()) {
	const queueLength = 1024
	var (
		queue     = make(chan ownerSpan, queueLength)
		isStopped atomic.Bool
		worker    sync.WaitGroup
	)
	worker.Go(func() {
		r := reader{interner: &c.interner, skippedKeys: &jsonscan.SkippedKeys{}}
		for next := range queue {
			if !isStopped.Load() {
				r.readCachedOwner(c, doc, next.span, &model.Owner{Kind: next.kind})
			}
		}
	})
	prefetch = func(next ownerSpan) {
		select {
		case queue <- next:
		default:
		}
	}
	return prefetch, func() {
		isStopped.Store(true)
		close(queue)
		worker.Wait()
	}
}
