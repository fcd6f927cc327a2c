package doccomment

import "github.com/schemagen/schemagen/model"

// FieldCache holds the text of fields that were just formatted, since a resource lists most of its fields three times:
// as inputs, outputs and state. The zero value is empty. It is not safe for concurrent use.
type FieldCache struct {
	owner *model.Owner
	texts map[*model.Field]string
}

// FormatField is [Writer.FormatField], for one writer.
func (c *FieldCache) FormatField(w *Writer, owner *model.Owner, fieldPath string, f *model.Field) string {
	// A nested field is listed once, and its shape can be at several paths.
	if owner == nil || fieldPath != f.Name {
		return w.FormatField(owner, fieldPath, f)
	}
	if c.texts == nil {
		c.texts = make(map[*model.Field]string, 16)
	}
	if c.owner != owner {
		c.owner = owner
		clear(c.texts)
	}
	text, isCached := c.texts[f]
	if !isCached {
		text = w.FormatField(owner, fieldPath, f)
		c.texts[f] = text
	}
	return text
}
