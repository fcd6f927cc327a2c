package golang

import (
	"sync"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/printer"
)

// scratchBuffers is the memory that the printing of one file reuses from that of an earlier one.
type scratchBuffers struct {
	// init holds the statements of the file's init function.
	init         printer.Printer
	rows         []gosyntax.Row
	members      []member
	memberNames  []GoMember
	accessorDocs []gosyntax.Doc
	fieldTexts   doccomment.FieldCache
	// wireForms is keyed by a property's name. A provider has far fewer names than properties.
	wireForms map[string]wireForms
}

// wireForms is what depends only on the name of a property.
type wireForms struct {
	title string
	// bareTag is the struct tag with no facts, or empty if the name may need escapes.
	bareTag string
}

var scratchPool = sync.Pool{New: func() any { return &scratchBuffers{wireForms: map[string]wireForms{}} }}

func acquireScratch() *scratchBuffers {
	s := scratchPool.Get().(*scratchBuffers)
	s.init.Buf, s.fieldTexts = s.init.Buf[:0], doccomment.FieldCache{}
	s.releaseMembers()
	return s
}

func (s *scratchBuffers) getWireForms(name string) wireForms {
	forms, isCached := s.wireForms[name]
	if isCached {
		return forms
	}
	forms.title = toGoTitleCase(name)
	if gosyntax.Sanitize(name) == name {
		forms.bareTag = "`pulumi:\"" + name + "\"`"
	}
	s.wireForms[name] = forms
	return forms
}

func (s *scratchBuffers) getTitle(name string) string { return s.getWireForms(name).title }

// allocateMembers returns count members that overlap no others since the last call of releaseMembers.
func (s *scratchBuffers) allocateMembers(count int) []member {
	if cap(s.members)-len(s.members) < count {
		s.members = make([]member, 0, 2*(cap(s.members)+count))
	}
	start := len(s.members)
	s.members = s.members[:start+count]
	return s.members[start : start+count : start+count]
}

func (s *scratchBuffers) releaseMembers() { s.members = s.members[:0] }
