package docs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// page is one parsed file. It may serve several owners.
type page struct {
	pageFile
	*linkResolver
	header   string
	title    string
	sections []section
	// guides are sections of other pages that document the provider's fields.
	guides []section
}

func parsePage(pkg *model.Package, f pageFile, content string) *page {
	header, body := cutFrontMatter(content)
	blocks := splitBlocks(body, 1+strings.Count(content[:len(content)-len(body)], "\n"))
	p := &page{pageFile: f, linkResolver: newLinker(pkg, f.directory, blocks), header: header}
	p.title, p.sections = splitSections(blocks)
	return p
}

func (p *page) getPosition(line int) model.Position { return model.Position{File: p.name, Line: line} }

// listSubjects returns the words with which a page describes what it is about: those of
// its titles and, for a page about several owners, of its opening list.
func (p *page) listSubjects() []string {
	words := splitNameWords(p.title + " " + readHeaderValue(p.header, "page_title"))
	for _, s := range p.sections {
		if title := splitNameWords(s.getTitle()); len(title) == 1 {
			words = append(words, title...)
		}
		for _, b := range s.blocks {
			if s.role == summaryRole && b.kind == itemBlock && strings.HasPrefix(b.getContent(), "`") {
				names := listCodeSpans(b.getContent())
				if len(names) > 0 && strings.Contains(names[0], p.stem) {
					words = append(words, names[0])
				}
			}
		}
	}
	return words
}

func splitNameWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r > 127 || !isNameByte(byte(r)) })
}

// ownerDocs is one page's content for one owner.
type ownerDocs struct {
	owner *model.Owner
	file  pageFile
	page  model.Page
	// facts holds the fields by path, and the summary at the empty path.
	facts            map[string]model.Facts
	unknownFields    []unknownField
	duplicateEntries []duplicateEntry
	// lines holds, by path, where each block's bullets start and where each bullet without text is.
	lines map[string]int
	// sameAs names the resources that the page refers to for its fields.
	sameAs []string
}

// describeOwner reads the page for one of the owners that it serves.
func (p *page) describeOwner(owner *model.Owner, all []*model.Owner) *ownerDocs {
	d := &ownerDocs{owner: owner, file: p.pageFile, page: model.Page{Category: readHeaderValue(p.header, "subcategory")}}
	fields := newMatcher(p, owner)
	var summary string
	var imports []string
	for _, s := range p.sections {
		// These repeat what the schema says of a function.
		if p.kind == model.Function && (s.role == referenceRole || s.getTitle() == "Signature" || s.getTitle() == "Return Type") {
			continue
		}
		switch p.classifySection(s, fields) {
		case summaryRole:
			end := slices.IndexFunc(append(slices.Clip(s.blocks), block{}), func(b block) bool { return b.line == 0 || declaresOwner(b, owner) })
			summary = p.renderBlocks(s.blocks[:end], 0)
			d.page.Examples = append(d.page.Examples, p.extractExamples(s.blocks[end:])...)
		case exampleRole:
			// Fields may follow the last example with no heading of their own.
			end := len(s.blocks)
			for end > 0 && !isHCL(s.blocks[end-1]) {
				end--
			}
			if fields.isFieldSection(s.blocks[end:]) {
				fields.readSection(s.blocks[end:])
			} else {
				end = len(s.blocks)
			}
			d.page.Examples = append(d.page.Examples, p.extractExamples(s.blocks[:end])...)
		case referenceRole:
			fields.readSection(s.blocks)
		case timeoutsRole:
			d.page.Timeouts = append(d.page.Timeouts, fields.readTimeouts(s.getBody())...)
		case importRole:
			imports = append(imports, p.renderBlocks(s.getBody(), 0))
		case noteRole:
			if text := p.renderBlocks(s.getBody(), 0); text != "" {
				d.page.Notes = append(d.page.Notes, model.Section{Title: s.getTitle(), Text: text})
			}
		}
	}
	d.facts, d.unknownFields, d.sameAs = fields.matchGroups(), fields.unknownFields, fields.sameAs
	d.lines, d.duplicateEntries = fields.mapLineNumbers(), fields.listDuplicateEntries()
	p.fillFromGuides(d)
	d.page.HasIDArgument = owner.Kind == model.DataSource && fields.isListedAsArgument("id")
	if p.isRendered && owner.Description != "" {
		// The rendered text follows the schema's description, which it does not repeat.
		if summary != "" {
			d.page.Notes = slices.Insert(d.page.Notes, 0, model.Section{Text: summary})
		}
	} else if summary = cmp.Or(summary, readHeaderValue(p.header, "description")); summary != "" {
		d.facts[""] = model.Facts{Description: summary}
	}
	if notes := text.JoinParagraphs(fields.introTexts[""]...); notes != "" {
		d.page.Notes = slices.Insert(d.page.Notes, 0, model.Section{Text: notes})
	}
	d.page.Import = text.JoinParagraphs(imports...)
	d.page.ImportIDs = extractImportIDs(d.page.Import, owner.Name, len(all) > 1)
	d.page.Examples = filterOwnerExamples(d.page.Examples, owner, all)
	return d
}

func (p *page) fillFromGuides(d *ownerDocs) {
	if len(p.guides) == 0 {
		return
	}
	fields := newMatcher(p, d.owner)
	for _, s := range p.guides {
		fields.readSection(s.blocks)
	}
	for path, facts := range fields.matchGroups() {
		if d.facts[path].Description == "" {
			d.facts[path] = facts
		}
	}
}

// classifySection uses the content where the heading is ambiguous.
func (p *page) classifySection(s section, fields *matcher) sectionRole {
	switch {
	case s.role == timeoutsRole && fields.describesBlock(s):
		return referenceRole
	case s.role != noteRole:
		return s.role
	case fields.isFieldSection(s.blocks):
		return referenceRole
	case slices.ContainsFunc(s.blocks, func(b block) bool { return declaresOwner(b, nil) }) && len(fields.groups) == 0 && p.kind != model.Provider:
		return exampleRole
	}
	return noteRole
}

var (
	exampleIntroPattern = lazy.Regexp(`(?i)^(?:examples? usages?|examples?:|examples?$|usage$)[\s:,–—-]*`)
	declarationPattern  = lazy.Regexp(`(?m)^\s*(?:resource|data|ephemeral|action|list) +"[\w-]+" +"?[\w-]+"? *\{`)
)

func isHCL(b block) bool {
	if b.kind != fenceBlock || b.depth > 0 {
		return false
	}
	syntax, code := b.getCode()
	if syntax == "" {
		return declarationPattern().MatchString(code)
	}
	return (syntax == "hcl" || syntax == "tf" || strings.HasPrefix(syntax, "terraform") || syntax == "hcl2") && strings.TrimSpace(code) != ""
}

// declaresOwner reports whether a block is code that declares the owner, or any resource when that is nil.
func declaresOwner(b block, owner *model.Owner) bool {
	if !isHCL(b) {
		return false
	}
	if owner != nil {
		return strings.Contains(b.text, ` "`+owner.Name+`" `)
	}
	return strings.Contains(b.text, `resource "`) || strings.Contains(b.text, `data "`)
}

// extractExamples cuts blocks after each piece of code and before each heading.
func (p *page) extractExamples(blocks []block) []model.Example {
	var (
		examples []model.Example
		next     model.Example
		start    int
	)
	finish := func(end int) {
		if next.Text = p.renderBlocks(blocks[start:end], 0); next.Text != "" || next.HCL != "" {
			examples = append(examples, next)
		}
		next, start = model.Example{}, min(end+1, len(blocks))
	}
	for i, b := range blocks {
		if b.kind == headingBlock && b.depth == 0 {
			finish(i)
			next.Title = exampleIntroPattern().ReplaceAllString(b.getTitle(), "")
			if inner, found := strings.CutPrefix(next.Title, "("); found && strings.Count(inner, ")") == 1 {
				next.Title = strings.TrimSuffix(inner, ")")
			}
		} else if isHCL(b) {
			_, code := b.getCode()
			next.HCL, next.Pos = endWithNewline(code), p.getPosition(b.line+1)
			finish(i)
		}
	}
	finish(len(blocks))
	return examples
}

// endWithNewline replaces the white space that ends code with one line break. It copies code only if it must.
func endWithNewline(code string) string {
	trimmed := strings.TrimRight(code, " \t\n")
	if strings.HasPrefix(code[len(trimmed):], "\n") {
		return code[:len(trimmed)+1]
	}
	return trimmed + "\n"
}

// filterOwnerExamples drops the examples of a shared page that are about its other owners only.
func filterOwnerExamples(examples []model.Example, owner *model.Owner, all []*model.Owner) []model.Example {
	if len(all) == 1 {
		return examples
	}
	return slices.DeleteFunc(examples, func(e model.Example) bool {
		uses := func(o *model.Owner) bool { return strings.Contains(e.HCL, `"`+o.Name+`"`) }
		return !uses(owner) && slices.ContainsFunc(all, uses)
	})
}

// extractImportIDs returns the IDs in a section's import commands or, failing those, in its import blocks.
// On a shared page, only the commands that name the owner count.
func extractImportIDs(text, owner string, shared bool) []string {
	var commands, blocks []string
	for line := range strings.Lines(model.JoinImportCommands(text)) {
		if address, id, found := model.CutImportCommand(line); found {
			if !shared || strings.Contains(address, owner+".") {
				commands = append(commands, id)
			}
		} else if key, value, found := strings.Cut(line, "="); found && !shared && strings.TrimSpace(key) == "id" {
			blocks = append(blocks, strings.Trim(value, " \t\n\""))
		}
	}
	if len(commands) == 0 {
		commands = blocks
	}
	return removeDuplicates(slices.DeleteFunc(commands, func(id string) bool { return id == "" }))
}
