package tscompile

import (
	"slices"
	"sync"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
)

// sharedSource prints a source once, and scans it once for both compiled forms. Each text is held only until it is
// taken, and is computed again if a file is printed twice.
type sharedSource struct {
	file                         target.File
	mutex                        sync.Mutex
	source, script, declarations *printer.Printer
}

var printerPool = sync.Pool{New: func() any { return new(printer.Printer) }}

func getPrinter() *printer.Printer {
	p := printerPool.Get().(*printer.Printer)
	*p = printer.Printer{Buf: p.Buf[:0]}
	return p
}

// printSource appends the source, and keeps a copy for the compiled forms.
func (s *sharedSource) printSource(p *printer.Printer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	start := len(p.Buf)
	s.file.Print(p)
	s.source = getPrinter()
	s.source.Buf = append(s.source.Buf, p.Buf[start:]...)
}

func (s *sharedSource) printScript(p *printer.Printer) { s.printForm(p, &s.script) }

func (s *sharedSource) printDeclarations(p *printer.Printer) { s.printForm(p, &s.declarations) }

// printForm moves the text of form, which points to a field of s, into p.
func (s *sharedSource) printForm(p *printer.Printer, form **printer.Printer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if *form == nil {
		if s.source == nil {
			s.source = getPrinter()
			s.file.Print(s.source)
		}
		s.script, s.declarations = getPrinter(), getPrinter()
		// Declarations are most of a source. A buffer that grew step by step would touch several times as much memory.
		s.declarations.Buf = slices.Grow(s.declarations.Buf, len(s.source.Buf))
		printForms(s.script, s.declarations, s.source.Buf)
		printerPool.Put(s.source)
		s.source = nil
	}
	if len(p.Buf) == 0 {
		p.Buf, (*form).Buf = (*form).Buf, p.Buf
	} else {
		p.Buf = append(p.Buf, (*form).Buf...)
	}
	printerPool.Put(*form)
	*form = nil
}
