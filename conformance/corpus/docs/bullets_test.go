// Package docs_test checks --docs and the site against real providers' pages.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// This file counts bullets with a few patterns, a line at a time. It shares nothing with the product's reader.

// bullet is a list item that starts with a name in backticks.
type bullet struct {
	// blocks are the names in the last introduction. There are none for the owner's own fields.
	blocks []string
	intro  string
	name   string
	text   string
}

var (
	bulletLine            = regexp.MustCompile("^ {0,1}[*-] +`(\\w+)`(.*)")
	introLine             = regexp.MustCompile("^(?:#+ Nested Schema for|#{3,} |(?:<a [^>]*></a> ?)?(?:The|An?|Each)(?: optional)?) ?((?:`[\\w.]+`(?:,| or| and|, and)? ?)+)(.*)")
	rootLine              = regexp.MustCompile(`(?i)^## (?:arguments? |attributes? |schema)`)
	quotedNamePattern     = regexp.MustCompile("`(?:[\\w.]*\\.)?(\\w+)`")
	flagsPattern          = regexp.MustCompile(`^[\s:–-]*(?:\((?:Optional|Required|Computed|Output|String|Number|Boolean|Block|List|Set|Map|Attributes|Object|Dynamic)(?:[^()]|\([^()]*\))*\)\.?[\s:–-]*)*`)
	crossReferencePattern = regexp.MustCompile(`\(see \[below.*|Structure is \[documented below\]\S*`)
	linkTargetPattern     = regexp.MustCompile(`\]\([^)]*\)|<a [^>]*>|</a>`)
	nonWord               = regexp.MustCompile(`[^a-z0-9]+`)
)

func readBullets(page string) []bullet {
	var (
		bullets        []bullet
		scope          bullet
		fenced, inside bool
		open           bool
	)
	for line := range strings.SplitSeq(page, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced, open = !fenced, false
		}
		item, intro := bulletLine.FindStringSubmatch(line), introLine.FindStringSubmatch(line)
		switch {
		case fenced:
		case strings.HasPrefix(line, "## "):
			scope, inside, open = bullet{}, rootLine.MatchString(line) || strings.HasPrefix(line, "## Nested"), false
		case line == "- - -":
			scope, open = bullet{}, false
		case intro != nil && (line[0] == '#' || strings.HasSuffix(strings.TrimSpace(line), ":")):
			scope, open = bullet{intro: line}, false
			for _, name := range quotedNamePattern.FindAllStringSubmatch(intro[1], -1) {
				scope.blocks = append(scope.blocks, name[1])
			}
		case item != nil && inside:
			bullets, open = append(bullets, bullet{scope.blocks, scope.intro, item[1], item[2]}), true
		case open && strings.TrimSpace(line) != "":
			bullets[len(bullets)-1].text += " " + line
		default:
			open = false
		}
	}
	for i := range bullets {
		bullets[i].text = extractKeyText(flagsPattern.ReplaceAllString(bullets[i].text, ""))
	}
	return slices.DeleteFunc(bullets, func(b bullet) bool { return b.text == "" })
}

// extractKeyText reduces a description to its words.
func extractKeyText(text string) string {
	text = linkTargetPattern.ReplaceAllString(crossReferencePattern.ReplaceAllString(text, ""), " ")
	return strings.TrimSpace(nonWord.ReplaceAllString(strings.ToLower(text), " "))
}

// documentsField reports whether the bullet has the name of the field at a path, under an introduction of its block.
func (b bullet) documentsField(path string) bool {
	names := strings.Split(path, ".")
	if b.name != names[len(names)-1] {
		return false
	}
	if len(names) == 1 {
		return b.blocks == nil
	}
	// tfplugindocs states whole paths.
	if _, whole, found := strings.Cut(b.intro, "Nested Schema for `"); found && len(b.blocks) == 1 {
		return strings.HasPrefix(whole, strings.Join(names[:len(names)-1], ".")+"`")
	}
	return slices.Contains(b.blocks, names[len(names)-2])
}

var generatedField = regexp.MustCompile("^- `(\\w+)` \\([^)]*\\)(.*)")

// readGenerated returns the description of every field in a page of the docs target, by path.
func readGenerated(page string) map[string]string {
	fields := map[string]string{}
	_, schema, _ := strings.Cut(page, "\n## Schema\n")
	schema, _, _ = strings.Cut(schema, "\n## ")
	var parent, last string
	for line := range strings.SplitSeq(schema, "\n") {
		if path, found := strings.CutPrefix(line, "### Nested Schema for `"); found {
			parent = strings.TrimSuffix(path, "`") + "."
		} else if field := generatedField.FindStringSubmatch(line); field != nil {
			last = parent + field[1]
			fields[last] = field[2]
		} else if strings.HasPrefix(line, "  ") {
			fields[last] += "\n" + line
		}
	}
	for path, text := range fields {
		text, _, _ = strings.Cut(text, "**Deprecated:**")
		text, _, _ = strings.Cut(text, "A [write-only argument](")
		fields[path] = extractKeyText(text)
	}
	return fields
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	harness.Must(t, err)
	return string(content)
}
