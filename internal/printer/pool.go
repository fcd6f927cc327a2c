package printer

import "sync"

// Pool reuses printers for short texts, each with the state S of its caller. The zero value is ready.
type Pool[S any] struct{ idlePrinters sync.Pool }

// Scratch is a printer that a [Pool] lends. State keeps the value of its last use.
type Scratch[S any] struct {
	Printer
	State S
}

// Get returns an empty printer.
func (p *Pool[S]) Get() *Scratch[S] {
	if scratch, isReused := p.idlePrinters.Get().(*Scratch[S]); isReused {
		scratch.Printer = Printer{Buf: scratch.Buf[:0]}
		return scratch
	}
	return &Scratch[S]{}
}

// Put returns scratch to the pool.
func (p *Pool[S]) Put(scratch *Scratch[S]) { p.idlePrinters.Put(scratch) }
