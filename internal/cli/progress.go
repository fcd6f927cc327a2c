package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// IsTerminal reports whether w is an interactive terminal.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

const clearLineSequence = "\r\x1b[K"

// ShowActivity names work that has no steps to count, if w is a terminal. It returns a function that clears the line.
func ShowActivity(w io.Writer, work string) (finish func()) {
	if !IsTerminal(w) {
		return func() {}
	}
	_, _ = io.WriteString(w, work+"...")
	return func() { _, _ = io.WriteString(w, clearLineSequence) }
}

// NewProgress returns a function to call after each file, and one that clears the line.
// Nothing shows unless w is a terminal and the work lasts long enough to notice.
func NewProgress(w io.Writer) (step func(total int), finish func()) {
	if !IsTerminal(w) {
		return nil, func() {}
	}
	const interval = 100 * time.Millisecond
	var (
		mu    sync.Mutex
		done  int
		shown = time.Now()
	)
	step = func(total int) {
		mu.Lock()
		defer mu.Unlock()
		if done++; time.Since(shown) >= interval {
			shown = time.Now()
			_, _ = fmt.Fprintf(w, "%s%d of %d files", clearLineSequence, done, total)
		}
	}
	return step, func() { _, _ = io.WriteString(w, clearLineSequence) }
}
