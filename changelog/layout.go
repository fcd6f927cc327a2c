package changelog

import (
	"io"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// notesLayout is release notes as a list of items, most important first, that can be shortened.
type notesLayout struct {
	header string
	items  []layoutItem
	// omittedCount is the number of changes that have no item.
	omittedCount int
}

type layoutItem struct {
	changeCount int
	renderText  func(isBrief bool) string
}

// writeDocument prints the layout. To stay within [Document.MaxSize] it shortens every item, drops the
// last ones, and spends the remaining bytes on printing the first ones in full.
func (l notesLayout) writeDocument(w io.Writer, d *Document, r *renderer) error {
	formatFooter := func(hiddenCount int) string {
		if hiddenCount == 0 {
			return ""
		}
		return "\n" + r.renderInline(diff.Plural(hiddenCount, "more change")+" not shown.") + "\n"
	}
	parts, hiddenCount := make([]string, len(l.items)), l.omittedCount
	for i, item := range l.items {
		parts[i], hiddenCount = item.renderText(false), hiddenCount+item.changeCount
	}
	if whole := l.header + strings.Join(parts, "") + formatFooter(l.omittedCount); d.MaxSize == 0 || len(whole) <= d.MaxSize {
		return writeStrings(w, whole)
	}

	remainingBytes := d.MaxSize - len(l.header)
	if remainingBytes < len(formatFooter(hiddenCount)) {
		return writeTotals(w, d, r.renderInline(d.formatTotals())+"\n")
	}
	var shown []string
	for _, item := range l.items {
		part := item.renderText(true)
		if len(part)+len(formatFooter(hiddenCount-item.changeCount)) > remainingBytes {
			break
		}
		shown, remainingBytes, hiddenCount = append(shown, part), remainingBytes-len(part), hiddenCount-item.changeCount
	}
	remainingBytes -= len(formatFooter(hiddenCount))
	for i := range shown {
		if extraBytes := len(parts[i]) - len(shown[i]); extraBytes <= remainingBytes {
			shown[i], remainingBytes = parts[i], remainingBytes-extraBytes
		}
	}
	return writeStrings(w, l.header, strings.Join(shown, ""), formatFooter(hiddenCount))
}

func writeTotals(w io.Writer, d *Document, totals string) error {
	if len(totals) > d.MaxSize {
		return model.Errorf(model.Position{}, "--max-size %d is too small for the totals", d.MaxSize).WithFix("allow at least %d bytes", len(totals))
	}
	return writeStrings(w, totals)
}

func writeStrings(w io.Writer, parts ...string) error {
	_, err := io.WriteString(w, strings.Join(parts, ""))
	return err
}
