package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// formatScope returns the prefix of a line, such as "resource/aws_instance".
func formatScope(c *diff.Change) string {
	switch owner := getOwner(c); {
	case owner == nil && c.Paths == nil:
		return cmp.Or(c.Heading(), "package")
	case owner == nil || owner.Kind == model.Provider:
		return "provider"
	default:
		return strings.ReplaceAll(owner.Kind.String(), " ", "-") + "/" + owner.Name
	}
}

// imperativePhrases holds the words before and after the subject for the rules that HashiCorp's changelogs state as commands.
var imperativePhrases = map[string]struct{ before, after string }{
	diff.FieldAdded: {"Add ", ""}, diff.RequiredFieldAdded: {"Add required ", ""},
	"field-removed": {"Remove ", ""}, diff.OwnerRemoved: {"Remove ", ""}, "deprecated": {"Deprecate ", ""},
	"field-optional": {"Make ", " optional"}, "field-required": {"Make ", " required"},
	"sensitive-added": {"Mark ", " as sensitive"}, "computed-added": {"Mark ", " as computed"},
}

func (d *Document) formatHashiCorpText(s section, changes []*diff.Change) string {
	c, owner := changes[0], getOwner(changes[0])
	imperative, isImperative := imperativePhrases[c.Rule]
	var text string
	switch {
	case s == newOwnersSection:
		return diff.Code(owner.Name)
	case s == documentationSection && owner != nil:
		return formatDocsUpdate(changes)
	case isImperative && owner != nil:
		text = imperative.before + formatFieldsWithNouns(changes) + imperative.after
	case len(changes) > 1 && s != documentationSection:
		text = formatSubject(formatFields(changes, 0)) + extractPredicate(c)
	default:
		text = formatMessage(c)
	}
	sentences := []string{text}
	if s == deprecationsSection {
		sentences = append(sentences, formatDetail(c))
	}
	// Only a step that says more than the change itself is worth its length here.
	if s <= inDoubtSection && s != breakingSDKsSection && len(changes) == 1 && isInformativeStep(c.Upgrade, text) {
		sentences = append(sentences, c.Upgrade)
	}
	sentences = slices.DeleteFunc(append(sentences, formatUses(changes)), func(sentence string) bool { return sentence == "" })
	for i := range sentences {
		sentences[i] = strings.TrimSuffix(strings.Replace(sentences[i], ". (From the docs.)", ", according to the docs", 1), ".")
	}
	return strings.Join(sentences, ". ")
}

// isInformativeStep reports whether an upgrade step names code, and is more than "Set" or "Write ... instead" with a name that text has.
func isInformativeStep(step, text string) bool {
	name := codeSpan().FindString(step)
	return name != "" && (!strings.Contains(text, name) || step != "Set "+name+"." && step != "Write "+name+" instead.")
}

// maxQuotedWords bounds the new words of a description that a line quotes.
const maxQuotedWords = 25

func formatDocsUpdate(changes []*diff.Change) string {
	var fields []string
	for _, c := range changes {
		if len(c.Paths) > 0 && c.Paths[0].Field != "" {
			fields = append(fields, diff.Code(c.Paths[0].Field)+quoteInsertion(c))
		}
	}
	switch fields = slices.Compact(fields); {
	case fields == nil:
		return "Update the documentation"
	case len(fields) > shortListLimit:
		return "Update the documentation of " + diff.Plural(len(fields), "field")
	}
	return "Update the documentation of " + joinSeries(fields, "and")
}

// quoteInsertion returns the new words of a description that only gained a phrase, and "" for any other change.
func quoteInsertion(c *diff.Change) string {
	if !c.Prose || c.Old == "" || isCodeEdit(c) {
		return ""
	}
	var insertions []string
	deletedCount := 0
	for _, run := range diffDescriptions(c) {
		switch run.operation {
		case insertOperation:
			insertions = append(insertions, run.text)
		case deleteOperation:
			deletedCount += len(strings.Fields(run.text))
		}
	}
	if len(insertions) != 1 || len(strings.Fields(insertions[0])) <= deletedCount || len(strings.Fields(insertions[0])) > maxQuotedWords {
		return ""
	}
	return " (now says “" + insertions[0] + "”)"
}

// formatFieldsWithNouns writes "`a` and `b` arguments and `c` block".
func formatFieldsWithNouns(changes []*diff.Change) string {
	if c := xslices.Find(changes, func(c *diff.Change) bool { return c.Paths[0].Field == "" }); c != nil {
		return "the " + getOwner(c).Kind.String()
	}
	getNoun := func(c *diff.Change) string {
		if words := strings.Fields(strings.ToLower(strings.Split(c.Message, "`")[0])); len(words) > 0 && len(words) <= 2 {
			return words[len(words)-1]
		}
		return "field"
	}
	return joinSeries(xslices.Map(xslices.GroupBy(changes, getNoun), func(group []*diff.Change) string {
		phrase := joinSeries(xslices.Map(group, func(c *diff.Change) string { return diff.Code(c.Paths[0].Field) }), "and") + " " + getNoun(group[0])
		if len(group) > 1 {
			return strings.Replace(phrase+"s", " propertys", " properties", 1)
		}
		return phrase
	}), "and")
}
