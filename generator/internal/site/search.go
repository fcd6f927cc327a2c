package site

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"encoding/json/jsontext"

	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/printer"
)

// The two indexes are scripts, because a page on the file system may fetch nothing else.
// templates/site/site.js.tmpl states their types.

// printPages prints what navigation needs: each page's path, kind, group and name in each language.
func (s *site) printPages(p *printer.Printer) {
	p.Line("// ", target.GeneratedNotice)
	p.Line("schemagenSite.setPages([")
	for _, page := range s.Pages {
		row := []string{page.Path, page.Kind(), getGroup(page), page.Title}
		for _, l := range s.languages {
			row = append(row, getTitle(l, page))
		}
		printStrings(p, row)
	}
	for _, g := range s.guides {
		printStrings(p, append([]string{g.page.Path, guideKind, guideKind + "s"}, slices.Repeat([]string{g.page.Title}, 1+len(s.languages))...))
	}
	p.Line("]);")
}

// searchIndex numbers its entries across the site: each page, then its fields and named types.
type searchIndex struct {
	*printer.Printer
	languages        []*language
	entryCount       int
	names            [][]string
	nameIndexes      map[string]int
	terms, typeNames postings
	// scratch holds the key that is being looked up.
	scratch []byte
	// aliases holds pairs of entries: a use of a folded type, and the use that documents it.
	aliases []int
}

// postings holds the entries of each lower-case key.
type postings map[string]*postingList

// postingList is ascending entries, printed as the difference of each from the previous one.
type postingList struct {
	printedText []byte
	lastEntry   int
}

// printFields prints the search index. Most names recur, so a field is only
// two numbers: the index of its name, and the distance back to its parent.
func (s *site) printFields(p *printer.Printer) {
	index := &searchIndex{Printer: p, languages: s.languages, nameIndexes: map[string]int{}, terms: postings{}, typeNames: postings{}}
	p.Line("// ", target.GeneratedNotice)
	p.Line("schemagenSite.setFields([")
	for _, page := range s.Pages {
		summary, _ := markdown.SplitCodeBlocks(s.GetSummary(page))
		index.addPage(s.prose[0].MaskText(page.Owner, summary), page.Tables())
	}
	for _, g := range s.guides {
		index.addPage(g.body, nil)
	}
	p.Line("], [")
	for _, nameForms := range index.names {
		printStrings(p, nameForms)
	}
	p.Put("], [")
	printIntegers(p, index.aliases...)
	p.End("],")
	printPostings(p, index.terms)
	printPostings(p, index.typeNames)
	p.Line(");")
}

// addPage indexes a page. A named type counts as the parent of its fields.
func (x *searchIndex) addPage(summary string, tables []*reference.Table) {
	x.Put("[")
	x.entryCount++
	x.addTerms(summary)
	fields := resolveFields(x.languages, tables)
	entries := make([]int, len(fields.fields)/len(x.languages))
	for _, table := range tables {
		parent := 0
		if table.Parent != nil {
			parent = entries[table.Parent.Index]
		} else if table.Type != nil {
			parent = x.addEntry(reference.FormatTypeAnchor(table.Type.Token)+"--", 0, func(l *language) string { return l.getTypeName(table.Type) })
			x.addTerms(x.languages[0].MaskText(nil, table.Type.Named.Description))
			for _, l := range x.languages {
				x.addPosting(x.typeNames, []byte(strings.ToLower(l.getTypeName(table.Type))))
			}
		}
		for _, row := range table.Rows {
			entries[row.Index] = x.addEntry(reference.FormatAnchor(row.Name), parent, func(l *language) string { return fields.getFieldName(l, row) })
			description := x.languages[0].MaskValues(row.Table.Owner, row.Path, row.Field, row.Facts().Description)
			x.addTerms(x.languages[0].MaskText(row.Table.Owner, description))
			x.addTypeNames(row, fields)
		}
	}
	for _, table := range tables {
		for _, row := range table.Rows {
			if row.NestedTable != nil && row.NestedTable.Parent != row {
				x.aliases = append(x.aliases, entries[row.Index], entries[row.NestedTable.Parent.Index])
			}
		}
	}
	x.End("],")
}

// addEntry prints an entry and returns its number. A parent of 0 means none.
func (x *searchIndex) addEntry(anchor string, parent int, getName func(*language) string) int {
	nameForms := append(make([]string, 0, 8), anchor)
	for _, l := range x.languages {
		nameForms = append(nameForms, getName(l))
	}
	x.scratch = x.scratch[:0]
	for _, name := range nameForms {
		x.scratch = append(append(x.scratch, name...), 0)
	}
	nameIndex, found := x.nameIndexes[string(x.scratch)]
	if !found {
		nameIndex = len(x.names)
		x.nameIndexes[string(x.scratch)], x.names = nameIndex, append(x.names, slices.Clone(nameForms))
	}
	x.entryCount++
	printIntegers(x.Printer, nameIndex, x.entryCount-cmp.Or(parent, x.entryCount))
	return x.entryCount
}

// addPosting adds the last entry to the list of key.
func (x *searchIndex) addPosting(index postings, key []byte) {
	list := index[string(key)]
	if list == nil {
		list = &postingList{}
		index[string(key)] = list
	}
	if list.lastEntry != x.entryCount {
		list.printedText = append(strconv.AppendInt(list.printedText, int64(x.entryCount-list.lastEntry), 10), ',')
		list.lastEntry = x.entryCount
	}
}

// addTerms indexes each run of letters and digits.
func (x *searchIndex) addTerms(description string) {
	term := x.scratch[:0]
	for _, r := range markdown.StripMarkup(description) {
		switch {
		case r < utf8.RuneSelf && isAlphanumeric(byte(r)):
			term = append(term, byte(r)|0x20)
		case r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsNumber(r)):
			term = utf8.AppendRune(term, unicode.ToLower(r))
		case len(term) > 0:
			x.addPosting(x.terms, term)
			term = term[:0]
		}
	}
	if len(term) > 0 {
		x.addPosting(x.terms, term)
	}
	x.scratch = term
}

// addTypeNames indexes the SDKs' names for a nested block. A name that only adds a suffix to another needs no key.
func (x *searchIndex) addTypeNames(row *reference.Row, fields pageFields) {
	if row.NestedTable == nil || row.NestedTable.Parent != row || row.Table.Owner == nil {
		return
	}
	var keys []string
	for _, l := range x.languages {
		symbol := fields.getField(l, row).NestedSymbol()
		if symbol == nil {
			continue
		}
		name := cmp.Or(symbol.Self, symbol.Outputs, symbol.Inputs)
		key := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
		if key != "" && !slices.ContainsFunc(keys, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
			keys = append(keys, key)
			x.addPosting(x.typeNames, []byte(key))
		}
	}
}

// printPostings prints each key with its entries, delta-encoded.
func printPostings(p *printer.Printer, index postings) {
	p.Line("[")
	for _, key := range slices.Sorted(maps.Keys(index)) {
		p.Put("[")
		// Invalid UTF-8 is replaced, which is all that the error would say.
		p.Buf, _ = jsontext.AppendQuote(p.Buf, key)
		p.Put(",[")
		p.Buf = append(p.Buf, index[key].printedText...)
		p.End("]],")
	}
	p.Line("],")
}

func printIntegers(p *printer.Printer, values ...int) {
	for _, value := range values {
		p.Int(value)
		p.Put(",")
	}
}

func printStrings(p *printer.Printer, values []string) {
	p.Put("[")
	for _, value := range values {
		// Invalid UTF-8 is replaced, which is all that the error would say.
		p.Buf, _ = jsontext.AppendQuote(p.Buf, value)
		p.Put(",")
	}
	p.End("],")
}
