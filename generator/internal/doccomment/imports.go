package doccomment

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// FormatImportSection returns how a reader of the language adopts existing infrastructure, without a heading.
func (w *Writer) FormatImportSection(owner *model.Owner) string {
	return w.MaskText(owner, w.formatImport(owner))
}

func (w *Writer) formatImport(owner *model.Owner) string {
	page := owner.Page
	if page == nil || owner.Kind != model.Resource {
		return ""
	}
	if w.sdk == nil {
		if len(page.ImportIDs) == 0 || strings.Contains(page.Import, page.ImportIDs[0]) {
			return page.Import
		}
		return text.JoinParagraphs(page.Import, w.formatImportIDs(owner))
	}
	var parts []string
	// Where no command names the owner, the page has misspelled it, and all are its own.
	named, shown := strings.Contains(page.Import, " "+owner.Name+"."), false
	for _, chunk := range removeIdentityChunks(splitChunks(model.JoinImportCommands(page.Import))) {
		commands, foreign := w.formatImportCommands(owner, chunk, named)
		switch {
		case commands != "":
			parts, shown = append(parts, commands), true
		case foreign || strings.Contains(chunk, "\nimport {"):
			// The sentence before it introduces what is dropped.
			if last := len(parts) - 1; last >= 0 && (strings.HasSuffix(parts[last], ":") || strings.HasSuffix(parts[last], "e.g.")) {
				parts = parts[:last]
			}
		case strings.Contains(chunk, "`import` block") || strings.Contains(chunk, "`identity` block"):
		default:
			parts = append(parts, w.FormatText(owner, w.renameTool(chunk)))
		}
	}
	if !shown {
		parts = append(parts, w.formatImportIDs(owner))
	}
	return text.JoinParagraphs(removeEmptySections(parts)...)
}

func (w *Writer) formatImportIDs(owner *model.Owner) string {
	lines := xslices.Map(owner.Page.ImportIDs, func(id string) string { return w.formatImportLine(owner, "example", id) })
	return w.formatImportFence(lines)
}

// splitChunks cuts a text into paragraphs and fences.
func splitChunks(text string) []string {
	var (
		all        []string
		fence      markdown.FenceState
		start, end int
	)
	cut := func() {
		if chunk := strings.Trim(text[start:end], "\n"); chunk != "" {
			all = append(all, chunk)
		}
		start = end
	}
	for line := range strings.Lines(text) {
		wasOpen := fence.Marker != ""
		fenced := fence.ScanLine(line)
		if !wasOpen && (fenced || strings.TrimSpace(line) == "") {
			cut()
		}
		if end += len(line); wasOpen && fence.Marker == "" {
			cut()
		}
	}
	cut()
	return all
}

// removeIdentityChunks drops the lists under "Identity Schema", which are about Terraform's import block.
func removeIdentityChunks(chunks []string) (kept []string) {
	inside := false
	for _, chunk := range chunks {
		title, _, _ := strings.Cut(chunk, "\n")
		switch {
		case title[0] == '#' && strings.HasSuffix(strings.ToLower(title), "identity schema"):
			inside = true
		case inside && (strings.HasPrefix(title, "####") || strings.HasPrefix(title, "* ") || strings.HasPrefix(title, "- ")):
		default:
			inside, kept = false, append(kept, chunk)
		}
	}
	return kept
}

func removeEmptySections(parts []string) []string {
	for i, part := range parts {
		if strings.HasPrefix(part, "#") && !containsText(part, '\n') && (i+1 == len(parts) || parts[i+1] == "" || strings.HasPrefix(parts[i+1], "#")) {
			parts[i] = ""
		}
	}
	return parts
}

// formatImportCommands rewrites the commands in a chunk. It reports whether some import another resource of a shared page.
func (w *Writer) formatImportCommands(owner *model.Owner, chunk string, named bool) (commands string, foreign bool) {
	if !strings.Contains(chunk, " import ") || !strings.HasPrefix(strings.TrimSpace(chunk), "```") && !strings.HasPrefix(chunk, "    ") {
		return "", false
	}
	var lines []string
	for line := range strings.Lines(chunk) {
		address, id, found := model.CutImportCommand(line)
		if !found {
			continue
		}
		kind, label, _ := strings.Cut(strings.Trim(address, `'"`), ".")
		if named && kind != owner.Name {
			foreign = true
			continue
		}
		if label == "" || strings.ContainsAny(label, `.["`) {
			label = "example"
		}
		lines = append(lines, w.formatImportLine(owner, label, id))
	}
	return w.formatImportFence(lines), foreign
}

func (w *Writer) formatImportFence(lines []string) string {
	if w.sdk == nil || w.sdk.Docs.ImportStatement == "" {
		return markdown.FormatFence("sh", strings.Join(lines, "\n"))
	}
	return markdown.FormatFence(w.getFenceLanguage(), strings.Join(lines, "\n"))
}

func (w *Writer) formatImportLine(owner *model.Owner, label, id string) string {
	switch {
	case w.sdk == nil:
		return "terraform import " + owner.Name + "." + label + " " + quoteShellWord(id)
	case w.sdk.Docs.ImportStatement == "":
		return "$ pulumi import " + cmp.Or(w.Names().Token(owner), owner.Name) + " " + label + " " + quoteShellWord(id)
	}
	return fmt.Sprintf(w.sdk.Docs.ImportStatement, strconv.Quote(id))
}

// renameTool replaces each mention of Terraform's command, with the link that it may be in.
func (w *Writer) renameTool(text string) string {
	pieces := strings.Split(text, "`terraform import`")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = strings.TrimPrefix(pieces[i], " command")
		if before, linked := strings.CutSuffix(pieces[i-1], "["); linked && strings.HasPrefix(pieces[i], "](") {
			pieces[i-1] = before
			_, pieces[i], _ = strings.Cut(pieces[i], ")")
		}
	}
	return strings.Join(pieces, w.sdk.Docs.ImportTool)
}

func quoteShellWord(id string) string {
	if !strings.ContainsAny(id, " \t\"'`$&|;<>()*?#\\!") {
		return id
	}
	return "'" + strings.ReplaceAll(id, "'", `'\''`) + "'"
}
