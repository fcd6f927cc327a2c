package doccomment

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// FormatFacts returns Markdown sentences for what is known of the values of the field f at a path, other than
// whether it forces replacement. It omits what the docs state, since the description has that. The owner may be nil.
func (w *Writer) FormatFacts(owner *model.Owner, fieldPath string, f *model.Field) string {
	shown, constant := selectShownFacts(owner, fieldPath, f), f.Pulumi != nil && f.Pulumi.Const != ""
	if shown&^model.ReplacesFact == 0 && !constant {
		return ""
	}
	facts := resolveFacts(owner, fieldPath, f)
	var sentences []string
	add := func(fact model.FactSet, parts ...string) {
		if shown.Has(fact) {
			sentences = append(sentences, strings.Join(parts, "")+".")
		}
	}
	if facts.Default == model.Null {
		shown &^= model.DefaultFact
	}
	if (constant || shown.Has(model.DefaultFact|model.OneOfFact)) && owner.HasSensitiveValue(fieldPath, w.inheritSensitivity(f)) {
		add(model.OneOfFact, "The allowed values are sensitive")
		add(model.DefaultFact, model.SensitiveDefault)
	} else {
		add(model.OneOfFact, "Allowed values are ", formatCodeList(facts.OneOf))
		add(model.DefaultFact, "Defaults to ", markdown.FormatCode(string(facts.Default)))
		if constant {
			sentences = append(sentences, "Always "+markdown.FormatCode(string(f.Pulumi.Const))+".")
		}
	}
	add(model.EnvironmentFact, "Read from ", formatCodeList(facts.Environment), " when not set")

	limits := facts.GetConstraints()
	add(model.MinFact|model.MaxFact, "Must be ", formatRange(string(limits.Min), string(limits.Max)))
	add(model.MinLengthFact|model.MaxLengthFact, "Its length must be ", formatRange(formatLimit(limits.MinLength), formatLimit(limits.MaxLength)))
	add(model.MinSizeFact|model.MaxSizeFact, "Its number of items must be ", formatRange(formatLimit(limits.MinSize), formatLimit(limits.MaxSize)))
	add(model.PatternFact, "Must match ", markdown.FormatCode(limits.Pattern))
	add(model.ConflictsWithFact, "Conflicts with ", w.formatPaths(owner, fieldPath, "../", limits.ConflictsWith))
	add(model.RequiredWithFact, "Requires ", w.formatPaths(owner, fieldPath, "../", limits.RequiredWith))
	if shown.Has(model.SuccessorFact) {
		add(model.SuccessorFact, "Superseded by ", w.FormatText(owner, markdown.FormatCode(facts.Successor.Path)))
	}
	return strings.Join(append(sentences, w.formatGroups(owner, fieldPath, limits)...), " ")
}

// FormatReplacement returns a sentence if a change to the field forces replacement and its docs do not state that.
func (w *Writer) FormatReplacement(owner *model.Owner, fieldPath string, f *model.Field) string {
	if selectShownFacts(owner, fieldPath, f).Has(model.ReplacesFact) && resolveFacts(owner, fieldPath, f).Replaces == model.Yes && (owner == nil || owner.Kind == model.Resource) {
		return "Changing this forces a new resource."
	}
	return ""
}

// FormatOwnerFacts returns Markdown sentences for the constraints among an owner's top-level fields, and its successor.
func (w *Writer) FormatOwnerFacts(owner *model.Owner) string {
	facts := owner.ResolveSelf()
	sentences := w.formatGroups(owner, "", facts.GetConstraints())
	if facts.Successor != nil {
		sentences = append(sentences, "Superseded by "+w.FormatText(owner, markdown.FormatCode(facts.Successor.Path))+".")
	}
	return strings.Join(sentences, " ")
}

// selectShownFacts returns the facts that the schema or an override states, and the docs do not.
func selectShownFacts(owner *model.Owner, fieldPath string, f *model.Field) model.FactSet {
	shown := f.Stated() &^ model.DescriptionFact
	if owner != nil && owner.Annotations[fieldPath] != nil {
		annotations := owner.Annotations[fieldPath]
		shown = (shown | annotations.Override.Stated()) &^ annotations.Docs.Stated() &^ model.DescriptionFact
	}
	return shown
}

func resolveFacts(owner *model.Owner, fieldPath string, f *model.Field) model.Resolved {
	return cmp.Or(owner, &model.Owner{}).Resolve(fieldPath, f)
}

func (w *Writer) formatGroups(owner *model.Owner, fieldPath string, limits *model.Constraints) (sentences []string) {
	for _, group := range limits.ExactlyOneOf {
		sentences = append(sentences, "Exactly one of "+w.formatPaths(owner, fieldPath, "", group)+" must be set.")
	}
	for _, group := range limits.AtLeastOneOf {
		sentences = append(sentences, "At least one of "+w.formatPaths(owner, fieldPath, "", group)+" must be set.")
	}
	return sentences
}

// formatPaths writes a sibling or child by its own name, and any other field by its path from the owner.
func (w *Writer) formatPaths(owner *model.Owner, fieldPath, start string, relativePaths []string) string {
	names := make([]string, len(relativePaths))
	for i, relative := range relativePaths {
		names[i] = relative
		if strings.HasPrefix(relative, "../") {
			joined := path.Join("/", strings.ReplaceAll(fieldPath, ".", "/"), start, relative)
			names[i] = strings.ReplaceAll(joined[1:], "/", ".")
		}
	}
	return w.translateText(formatCodeList(names), translationContext{owner: owner, path: fieldPath})
}

func formatRange(minimum, maximum string) string {
	switch {
	case minimum == "":
		return "at most " + maximum
	case maximum == "":
		return "at least " + minimum
	}
	return "between " + minimum + " and " + maximum
}

func formatLimit(limit int) string {
	if limit == 0 {
		return ""
	}
	return strconv.Itoa(limit)
}

func formatCodeList[T ~string](values []T) string {
	return xslices.Join(values, ", ", func(value T) string { return markdown.FormatCode(string(value)) })
}

// FormatField returns the doc comment of the field f at a dotted path of an owner: its description and,
// for a Terraform provider, its facts. A Pulumi SDK's code already shows those, except that a default is sensitive.
// The owner may be nil.
func (w *Writer) FormatField(owner *model.Owner, fieldPath string, f *model.Field) string {
	description := w.FormatDescription(owner, fieldPath, f)
	if w.job.Package.Host == model.PulumiHost {
		hasValue := f.Default != "" && f.Default != model.Null || f.Pulumi != nil && f.Pulumi.Const != ""
		if hasValue && f.Sensitive {
			return text.JoinParagraphs(description, model.SensitiveDefault+".")
		}
		return description
	}
	if selectShownFacts(owner, fieldPath, f) == 0 {
		return description
	}
	return text.JoinParagraphs(description, strings.TrimSpace(w.FormatFacts(owner, fieldPath, f)+" "+w.FormatReplacement(owner, fieldPath, f)))
}
