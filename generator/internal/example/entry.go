package example

import (
	"strings"

	"github.com/schemagen/schemagen/internal/xslices"
)

// Entry is one named value of an object, a map or a call.
type Entry struct{ Key, Value, Comment string }

// FormatEntries formats each entry under its comment. An empty separator selects Go's aligned colons.
func (d *Printer) FormatEntries(entries []Entry, separator string) []string {
	var formatted []string
	if separator == "" {
		formatted = alignEntries(entries)
	} else {
		formatted = xslices.Map(entries, func(e Entry) string { return e.Key + separator + e.Value })
	}
	for i, e := range entries {
		formatted[i] = d.prependComment(e.Comment, formatted[i])
	}
	return formatted
}

// alignEntries formats "key: value" entries as gofmt does, with the values of adjacent one-line entries in a column.
func alignEntries(entries []Entry) []string {
	formatted := make([]string, len(entries))
	isShort := func(e Entry) bool { return !isMultiline(e.Value) }
	for start := 0; start < len(entries); {
		end, width := start+1, len(entries[start].Key)
		for ; end < len(entries) && isShort(entries[start]) && isShort(entries[end]) && entries[end].Comment == ""; end++ {
			width = max(width, len(entries[end].Key))
		}
		for ; start < end; start++ {
			formatted[start] = entries[start].Key + ": " + strings.Repeat(" ", width-len(entries[start].Key)) + entries[start].Value
		}
	}
	return formatted
}
