package compare

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/sdkapi"
)

// buildExample shows a change in the consumer's language. It is nil when there is no code to show.
func (c *consumer) buildExample(f *finding, concerns diff.Concern) *diff.Example {
	p, e := f.pair, &diff.Example{Language: c.language.Name}
	switch {
	case p.level == fieldLevel && concerns&diff.Whole == 0:
		reads := concerns&diff.Omitted == 0 && (concerns&diff.Inputs == 0 || !p.old.isInputField)
		e.Before = formatFieldUse(c.old, &p.old, reads, concerns&diff.Omitted != 0, f.samples[0], f.notes[0])
		e.After = formatFieldUse(c.new, &p.new, reads, !p.new.isInputField, f.samples[1], f.notes[1])
	case p.level == fieldLevel && p.new.isInputField:
		parent := findSymbol(c.new, p.new.parent)
		e.Before = parent.QualifiedName() + "(opts)\n"
		e.After = parent.QualifiedName() + "(args, opts)" + fmt.Sprintf(c.language.Comment, "args is a "+parent.QualifiedInputs()) + "\n"
	case p.level != fieldLevel && p.level != entryLevel:
		e.Before, e.After = formatSymbol(c.old, &p.old)+"\n", strings.TrimPrefix(formatSymbol(c.new, &p.new)+"\n", "\n")
	}
	if e.Before == e.After {
		return nil
	}
	return e
}

// nameVariable names a variable that holds a resource, or the value of one of its fields.
func nameVariable(api *sdkapi.API, s *side) string {
	if field := findField(api, s); field != nil {
		return casing.LowerFirst(field.Name)
	}
	return "example"
}

// formatFieldUse returns a line that reads a field, sets it, or omits it.
func formatFieldUse(api *sdkapi.API, s *side, reads, omits bool, sample, note string) string {
	parent, field := findSymbol(api, s.parent), findField(api, s)
	language, slots := api.Language, field.Slots()
	var line string
	switch {
	case parent == nil || reads && slots.Output == nil:
		return ""
	case reads:
		line = fmt.Sprintf(language.ReadField, slots.Output.Type, nameVariable(api, s.parent), field.Name)
	case omits || slots.Input == nil:
		line = fmt.Sprintf(language.OmitField, parent.QualifiedInputs())
	default:
		class := ""
		if field.Nested != nil {
			class = field.Nested.QualifiedInputs()
		}
		line = fmt.Sprintf(language.SetField, parent.QualifiedInputs(), field.Name, cmp.Or(sample, slots.Input.Sample, language.FormatSample(slots.Input.Values, class)))
		if language.ExactTypes && sample == "" {
			note = cmp.Or(note, slots.Input.Type)
		}
	}
	if note != "" {
		line += fmt.Sprintf(language.Comment, note)
	}
	return line + "\n"
}
