package canonical

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// A page's Markdown file is a run of parts. A comment starts each one, since the prose has headings of its own.
var partMarker = lazy.Regexp(`<!-- (example|note|import) -->(?:\n|\z)`)

var hclFence = lazy.Regexp("\\A`+ *(?:hcl|terraform|tf) *\n")

// readMarkdown adds the examples, notes and import text of a file to a page.
func readMarkdown(file *syntax.File, page *model.Page) (diagnostics model.Diagnostics) {
	markers := partMarker().FindAllStringSubmatchIndex(file.Text, -1)
	markers = append(markers, []int{len(file.Text)})
	if strings.TrimSpace(file.Text[:markers[0][0]]) != "" {
		diagnostics = append(diagnostics, file.Errorf(0, "this text belongs to no part of the page").
			WithFix("start each part with a line <!-- example -->, <!-- note --> or <!-- import -->"))
	}
	for i, marker := range markers[:len(markers)-1] {
		part := file.Text[marker[1]:markers[i+1][0]]
		switch kind := file.Text[marker[2]:marker[3]]; kind {
		case "import":
			page.Import = strings.TrimPrefix(page.Import+"\n\n"+strings.Trim(part, "\n"), "\n\n")
		case "note":
			title, prose := splitTitle(part)
			page.Notes = append(page.Notes, model.Section{Title: title, Text: prose})
		default:
			prose, code, start := splitCode(part)
			example := model.Example{HCL: code, Pos: file.Position(int32(marker[1] + start))}
			example.Title, example.Text = splitTitle(prose)
			page.Examples = append(page.Examples, example)
		}
	}
	return diagnostics
}

func splitTitle(part string) (title, prose string) {
	prose = strings.Trim(part, "\n")
	if rest, titled := strings.CutPrefix(prose, "## "); titled {
		title, prose, _ = strings.Cut(rest, "\n")
	}
	return title, strings.Trim(prose, "\n")
}

// splitCode takes a final fence of HCL off a part. It also returns where the code starts.
func splitCode(part string) (prose, code string, start int) {
	part = strings.TrimRight(part, " \n")
	body := strings.TrimRight(part, "`")
	fence := part[len(body):]
	opening := strings.LastIndex("\n"+body, "\n"+fence)
	if len(fence) < 3 || opening < 0 || !hclFence().MatchString(body[opening:]) {
		return part, "", 0
	}
	_, code, _ = strings.Cut(body[opening:], "\n")
	return body[:opening], code, len(body) - len(code)
}

// writeMarkdown returns a page's examples, notes and import text as one file. It returns ""
// when they would not read back the same, such as prose that holds a marker; they then stay in the HCL.
func writeMarkdown(page *model.Page) string {
	var parts []string
	add := func(kind, title string, pieces ...string) {
		if title != "" {
			pieces = slices.Insert(pieces, 0, "## "+title)
		}
		pieces = slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" })
		parts = append(parts, "<!-- "+kind+" -->\n"+strings.Join(pieces, "\n\n")+"\n")
	}
	for _, example := range page.Examples {
		add("example", example.Title, example.Text, formatFencedCode(example.HCL))
	}
	for _, note := range page.Notes {
		add("note", note.Title, note.Text)
	}
	if page.Import != "" {
		add("import", "", page.Import)
	}
	markdown := strings.Join(parts, "\n")
	var again model.Page
	if readMarkdown(&syntax.File{Text: text.Normalize(markdown)}, &again) != nil {
		return ""
	}
	sameExample := func(a, b model.Example) bool { return a.Title == b.Title && a.Text == b.Text && a.HCL == b.HCL }
	if again.Import != page.Import || !slices.Equal(again.Notes, page.Notes) || !slices.EqualFunc(again.Examples, page.Examples, sameExample) {
		return ""
	}
	return markdown
}

func formatFencedCode(code string) string {
	if code == "" {
		return ""
	}
	fence := "```"
	for strings.Contains(code, fence) {
		fence += fence
	}
	return fence + "hcl\n" + code + fence
}
