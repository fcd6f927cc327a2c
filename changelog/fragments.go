package changelog

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

var (
	pullRequestInName = lazy.Regexp(`^(?:pr-?)?([1-9]\d{0,8})(?:[._]|-\D)`)
	releaseNoteInfo   = lazy.Regexp(`(?i)^release-?note(?::\s*(.*))?$`)
	fragmentHeading   = lazy.Regexp(`^(?:#{1,6}\s+(.*?):?|([A-Z][A-Z ]+):)\s*$`)
	listMarker        = lazy.Regexp(`^[-*+]\s+`)
	fixPrefixPattern  = lazy.Regexp(`(?i)^(?:\S+:\s+)?fix(?:es|ed)?\b`)
)

// ParseNotes reads one file of hand-written entries: the "release-note:TYPE" blocks of go-changelog, or plain Markdown.
// A number that starts the file's name is the pull request.
func ParseNotes(file string, content []byte) (notes []Note, diagnostics model.Diagnostics) {
	source := text.Normalize(string(text.Decode(content)))
	if strings.ContainsRune(source, 0) {
		return nil, model.Diagnostics{model.Errorf(model.Position{File: file}, "the file is binary, or UTF-16 without a byte-order mark").WithFix("save it as UTF-8")}
	}
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	prose, blocks := markdown.SplitCodeBlocks(source)
	if slices.ContainsFunc(blocks, func(block markdown.CodeBlock) bool { return releaseNoteInfo().MatchString(block.Info) }) {
		notes, diagnostics = parseReleaseNoteBlocks(file, blocks)
		if strings.TrimSpace(prose) != "" {
			diagnostics = append(diagnostics, model.Warningf(model.Position{File: file}, "text outside the release-note blocks is not an entry").
				WithFix("move it into a block"))
		}
	} else {
		// A name such as 123.bugfix.md states the type.
		notes = parseMarkdownFragment(source, findNoteType(strings.TrimPrefix(path.Ext(strings.TrimSuffix(name, path.Ext(name))), ".")))
	}
	if match := pullRequestInName().FindStringSubmatch(name); match != nil {
		for i := range notes {
			notes[i].PullRequests = []string{match[1]}
		}
	}
	return slices.DeleteFunc(notes, func(note Note) bool { return note.Text == "" }), diagnostics
}

func parseReleaseNoteBlocks(file string, blocks []markdown.CodeBlock) (notes []Note, diagnostics model.Diagnostics) {
	for _, block := range blocks {
		position := model.Position{File: file, Line: block.Line}
		match := releaseNoteInfo().FindStringSubmatch(block.Info)
		switch {
		case match == nil:
			diagnostics = append(diagnostics, model.Errorf(position, "invalid block %q: expected release-note:TYPE", block.Info).WithFix("correct the opening fence"))
		case !block.IsClosed || strings.Contains(block.Code, "```release"):
			diagnostics = append(diagnostics, model.Errorf(position, "the release-note block is not closed").WithFix("end it with a line of three backticks"))
		case !strings.EqualFold(match[1], "none"):
			noteType := findNoteType(cmp.Or(match[1], "note"))
			if noteType == "" {
				known := slices.Sorted(maps.Keys(noteTypes))
				diagnostics = append(diagnostics, model.Warningf(position, "unknown release-note type %q; the entry is listed under Notes", match[1]).
					WithFix("%s", text.FormatSuggestion(match[1], known, "choose from "+strings.Join(known, ", "))))
			}
			notes = append(notes, Note{Type: cmp.Or(noteType, "note"), Text: strings.TrimSpace(block.Code)})
		}
	}
	return notes, diagnostics
}

// parseMarkdownFragment makes a note of each top-level list item and paragraph. A heading sets the type of those below it.
func parseMarkdownFragment(source, defaultType string) (notes []Note) {
	noteType, isOpen, isAfterBlank, isInFence := defaultType, false, false, false
	for line := range strings.SplitSeq(source, "\n") {
		marker, heading := listMarker().FindString(line), fragmentHeading().FindStringSubmatch(line)
		isFence := strings.HasPrefix(strings.TrimSpace(line), "```")
		isBlank, isIndented := strings.TrimSpace(line) == "", strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t")
		switch {
		case isInFence || isOpen && (isBlank || isIndented || isFence || marker == "" && heading == nil && !isAfterBlank):
			notes[len(notes)-1].Text += "\n" + strings.TrimPrefix(line, "  ")
		case heading != nil && findNoteType(heading[1]+heading[2]) != "":
			noteType, isOpen = findNoteType(heading[1]+heading[2]), false
		case heading != nil:
			notes, isOpen = append(notes, Note{Type: noteType, Text: "**" + heading[1] + heading[2] + "**"}), true
			isBlank = false
		case !isBlank:
			notes, isOpen = append(notes, Note{Type: noteType, Text: line[len(marker):]}), true
		}
		// A heading that names no type is the title of the paragraph below it.
		isAfterBlank = isBlank && (!isOpen || !isTitleOnly(notes[len(notes)-1].Text))
		isInFence = isInFence != isFence
	}
	for i := range notes {
		note := &notes[i]
		if note.Text = strings.TrimSpace(note.Text); note.Type == "" && fixPrefixPattern().MatchString(note.Text) {
			note.Type = "bug"
		}
		note.Type = cmp.Or(note.Type, "note")
	}
	return notes
}

func isTitleOnly(noteText string) bool {
	noteText = strings.TrimSpace(noteText)
	return strings.HasPrefix(noteText, "**") && strings.HasSuffix(noteText, "**") && !strings.Contains(noteText, "\n")
}

// noteTypeAliases maps the other names in common use, in the singular, to a key of noteTypes.
var noteTypeAliases = map[string]string{
	"breaking": "breaking-change", "removal": "breaking-change", "removed": "breaking-change", "deprecated": "deprecation",
	"improvement": "enhancement", "changed": "enhancement", "added": "feature", "feat": "feature", "new-feature": "feature",
	"bug-fix": "bug", "bug-fixe": "bug", "bugfix": "bug", "bugfixe": "bug", "fix": "bug", "fixe": "bug", "fixed": "bug",
	"new-datasource": "new-data-source", "new-ephemeral-resource": "new-ephemeral", "misc": "note", "doc": "note", "documentation": "note",
}

// findNoteType returns the key of noteTypes that a block type or a heading means, or "".
func findNoteType(name string) string {
	name = strings.TrimSuffix(strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(strings.TrimSpace(name))), "s")
	if _, isKnown := noteTypes[name]; isKnown {
		return name
	}
	return noteTypeAliases[name]
}
