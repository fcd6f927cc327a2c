package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

// sectionRole is what a section of a page is for.
type sectionRole uint8

const (
	noteRole sectionRole = iota
	summaryRole
	exampleRole
	referenceRole
	timeoutsRole
	importRole
)

// section is a heading, which the summary lacks, and the blocks beneath it.
type section struct {
	role   sectionRole
	blocks []block
}

func (s section) getTitle() string {
	if len(s.blocks) == 0 || s.blocks[0].kind != headingBlock {
		return ""
	}
	return s.blocks[0].getTitle()
}

func (s section) getBody() []block {
	if len(s.blocks) > 0 && s.blocks[0].kind == headingBlock {
		return s.blocks[1:]
	}
	return s.blocks
}

var (
	referenceTitle = lazy.Regexp(`^(?:(?:the following |supported |required |optional |common |exported |computed |additional |resource |provider )*` +
		`(?:arguments?|attributes?|parameters?)(?: references?| exported| supported| are .*)?|schema|nested (?:blocks?|schema.*|fields)|configuration reference)$`)
	importTitle = lazy.Regexp(`^import(?:s|ing\b.*)?$`)
	exampleWord = wordSet{"example", "examples", "usage"}
)

func classifyTitle(title string) sectionRole {
	switch title = strings.TrimRight(strings.ToLower(title), ":. "); {
	case strings.HasPrefix(title, "example"):
		return exampleRole
	case strings.HasPrefix(title, "nested schema") || strings.HasPrefix(title, "argument reference") ||
		strings.HasPrefix(title, "arguments reference") || referenceTitle().MatchString(title):
		return referenceRole
	case title == "timeouts" || title == "timeout" || title == "operation timeouts":
		return timeoutsRole
	case importTitle().MatchString(title):
		return importRole
	case exampleWord.findIndex(title) >= 0:
		return exampleRole
	}
	return noteRole
}

// splitSections cuts a page at its main headings, and at a lower-level one that explicitly starts another
// subject. It returns the page's title apart.
func splitSections(blocks []block) (title string, sections []section) {
	var (
		current = section{role: summaryRole}
		start   int
		// outer is the role to return to after a lesser heading of the given level.
		outer sectionRole
		level int
	)
	markUnderlinedHeadings(blocks)
	for i, b := range blocks {
		if b.kind != headingBlock || b.depth > 0 {
			continue
		}
		next := classifyTitle(b.getTitle())
		switch {
		case b.level == 1 && title == "" && len(sections) == 0:
			title, blocks[i].kind = b.getTitle(), ruleBlock
			continue
		case b.level <= 2 || current.role == summaryRole:
			outer, level = next, b.level
		case current.role == referenceRole && outer == referenceRole && next != timeoutsRole && b.getTitle() == strings.ToLower(b.getTitle()):
			// A block may be called "import" or "example".
			continue
		case next != noteRole && next != current.role && current.role != importRole && (next != exampleRole || current.role != noteRole):
			level = b.level
		case b.level <= level && outer != current.role:
			next, level = outer, 0
		default:
			continue
		}
		current.blocks = blocks[start:i]
		sections, current, start = append(sections, current), section{role: next}, i
	}
	current.blocks = blocks[start:]
	return title, append(sections, current)
}

// markUnderlinedHeadings makes a heading of a well-known title above a line of dashes. Any other such line is a divider.
func markUnderlinedHeadings(blocks []block) {
	for i := 1; i < len(blocks); i++ {
		if title := &blocks[i-1]; blocks[i].kind == ruleBlock && !blocks[i].followsBlankLine && title.kind == paragraphBlock &&
			len(strings.Fields(title.text)) <= 2 && classifyTitle(title.text) != noteRole {
			title.kind, title.level = headingBlock, 2
		}
	}
}

// cutFrontMatter returns the page without its YAML header, which too often is not valid YAML to parse as such.
func cutFrontMatter(content string) (header, body string) {
	start := strings.TrimLeft(content, " \n")
	if first, rest, _ := strings.Cut(start, "\n"); strings.TrimSpace(first) == "---" {
		if end := strings.Index(start[len(first):], "\n---"); end >= 0 {
			_, body, _ = strings.Cut(rest[end:], "\n")
			return rest[:end], body
		}
	}
	return "", content
}

// readHeaderValue returns a key's text, with its indented lines.
func readHeaderValue(header, key string) string {
	_, rest, found := strings.Cut("\n"+header, "\n"+key+":")
	if !found {
		return ""
	}
	lines := strings.Split(rest, "\n")
	end := 1 + slices.IndexFunc(append(lines[1:], ""), func(line string) bool { return measureIndent(line) == 0 })
	words := strings.Fields(strings.TrimLeft(strings.Join(lines[:end], " "), " |>-"))
	return strings.Trim(strings.Join(words, " "), `"'`)
}
