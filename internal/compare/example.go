package compare

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// buildHCLExample shows a change in Terraform configuration. It is nil when there is no code to show.
func buildHCLExample(f *finding) *diff.Example {
	p, e := f.pair, &diff.Example{Language: "hcl"}
	switch {
	case p.level == ownerLevel && (f.Rule == diff.OwnerRemoved || f.Rule == ownerRenamedRule):
		target := cmp.Or(f.successor, &p.new).owner
		e.Before, e.After = formatHCLOwner(p.old.owner, p.old.pkg, nil), formatHCLOwner(target, p.new.pkg, nil)
		if p.old.owner.Kind == model.Resource {
			e.After += formatStateBlock(p.old.owner, target)
		}
	case p.level == entryLevel && p.old.entry.category == sourceTopic:
		e.Before, e.After = fmt.Sprintf("source = %q\n", p.old.entry.value), fmt.Sprintf("source = %q\n", p.new.entry.value)
	case p.level == parameterLevel || p.level == fieldLevel && p.old.owner.Kind == model.Function:
		e.Before, e.After = formatHCLOwner(p.old.owner, p.old.pkg, nil), formatHCLOwner(p.new.owner, p.new.pkg, nil)
	case p.level != fieldLevel:
	case f.readFormats != [2]string{} || !p.old.isInputField && !p.new.isRequired:
		e.Before = "value = " + fmt.Sprintf(cmp.Or(f.readFormats[0], "%s"), formatHCLReference(&p.old)) + "\n"
		if target := cmp.Or(f.successor, &p.new); target.isPresent && !target.field.WriteOnly {
			e.After = "value = " + fmt.Sprintf(cmp.Or(f.readFormats[1], "%s"), formatHCLReference(target)) + "\n"
		}
	default:
		e.Before = formatHCLField(&p.old, p.old.isInputField && f.Concerns&diff.Omitted == 0, f.samples[0], f.notes[0])
		target := cmp.Or(f.successor, &p.new)
		note := f.notes[1]
		if !target.isPresent {
			note = f.comment
		}
		e.After = formatHCLField(target, target.isInputField, f.samples[1], note)
	}
	if e.Before == e.After {
		return nil
	}
	return e
}

// getReadFormats returns formats for the expressions that read a value of each type.
func getReadFormats(before, after *model.Type) [2]string {
	if before.Kind == model.Set && after.Kind == model.List {
		return [2]string{"%s", "toset(%s)"}
	}
	item := map[model.Kind]string{model.List: "%s[0]", model.Set: "tolist(%s)[0]", model.Map: `%s["key"]`}
	return [2]string{cmp.Or(item[before.Kind], "%s"), cmp.Or(item[after.Kind], "%s")}
}

// formatHCLOwner declares or calls an owner, which may be nil, around some lines.
func formatHCLOwner(owner *model.Owner, pkg *model.Package, body []string) string {
	var header string
	switch {
	case owner == nil:
		return ""
	case owner.Kind == model.Function:
		var arguments []string
		for _, parameter := range owner.Signature.Parameters {
			arguments = append(arguments, formatSampleValue(parameter.Type))
		}
		return "value = provider::" + pkg.ProviderName + "::" + owner.Name + "(" + strings.Join(arguments, ", ") + ")\n"
	case owner.Kind == model.Identity:
		header = "import"
		body = append([]string{"to = " + owner.Name + ".example"}, wrapBody("identity = {", body)...)
	case owner.Kind == model.StateStore:
		header, body = "terraform", wrapBody(fmt.Sprintf("state_store %q {", owner.Name), body)
	case (owner.Kind == model.Action || owner.Kind == model.ListResource) && body != nil:
		header, body = fmt.Sprintf("%s %q \"example\"", owner.Kind.Info().Keyword, owner.Name), wrapBody("config {", body)
	case owner.Kind == model.Provider:
		header = fmt.Sprintf("provider %q", pkg.ProviderName)
	default:
		header = fmt.Sprintf("%s %q \"example\"", owner.Kind.Info().Keyword, owner.Name)
	}
	if body == nil {
		return header + " { ... }\n"
	}
	return strings.Join(wrapLines(header+" {", body, "}"), "\n") + "\n"
}

// formatStateBlock returns the blocks that migrate the state of old. target is its successor, or nil.
func formatStateBlock(old, target *model.Owner) string {
	from := old.Name + ".example"
	removed := "removed {\n  from = " + from + "\n  lifecycle { destroy = false }\n}\n"
	switch {
	case target == nil:
		return removed
	case supportsMovedBlock(old, target):
		return "moved {\n  from = " + from + "\n  to   = " + target.Name + ".example\n}\n"
	}
	return removed + "import {\n  to = " + target.Name + ".example\n  id = \"...\"\n}\n"
}

// wrapBody puts body in the braces that opening opens. A nil body is elided.
func wrapBody(opening string, body []string) []string {
	if body == nil {
		return []string{opening + " ... }"}
	}
	return wrapLines(opening, body, "}")
}

func wrapLines(opening string, body []string, closing string) []string {
	lines := []string{opening}
	for _, line := range body {
		lines = append(lines, "  "+line)
	}
	return append(lines, closing)
}

// formatHCLField writes a field, if it is set, inside all that holds it.
func formatHCLField(s *side, set bool, sample, note string) string {
	body := []string{}
	if set {
		line := s.field.Name + " = " + cmp.Or(sample, formatSampleValue(s.field.Type))
		if s.field.IsBlock() {
			line = formatBlockHeader(s.field) + " { ... }"
		}
		if note != "" {
			line += " # " + note
		}
		body = []string{line}
	} else if note != "" && !s.isPresent {
		body = []string{"# " + note}
	}
	for at := s.parent; at.field != nil; at = at.parent {
		opening, closing := formatBlockHeader(at.field)+" {", "}"
		if !at.field.IsBlock() {
			opening, closing, _ = strings.Cut(at.field.Name+" = "+formatSampleValue(at.field.Type), " ... ")
		}
		body = wrapLines(opening, body, closing)
	}
	return formatHCLOwner(s.owner, s.pkg, body)
}

func formatBlockHeader(f *model.Field) string {
	if f.Type.Kind == model.Map {
		return f.Name + ` "key"`
	}
	return f.Name
}

// formatSampleValue returns an expression of a type.
func formatSampleValue(t *model.Type) string {
	switch t.Kind {
	case model.Number, model.Integer:
		return "1"
	case model.Bool:
		return "true"
	case model.List, model.Set:
		return "[" + formatSampleValue(t.Elem) + "]"
	case model.Map:
		return "{ key = " + formatSampleValue(t.Elem) + " }"
	case model.Object:
		return "{ ... }"
	case model.Tuple:
		return "[ ... ]"
	}
	return `"..."`
}

// formatHCLReference returns an expression that reads a field.
func formatHCLReference(s *side) string {
	if s.field == nil {
		return s.getRootAddress() + ".example"
	}
	parent := formatHCLReference(s.parent)
	if s.parent.field != nil {
		parent = fmt.Sprintf(getReadFormats(s.parent.field.Type, model.DynamicType)[0], parent)
	}
	return parent + "." + s.field.Name
}
