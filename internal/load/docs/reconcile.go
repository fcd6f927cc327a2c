package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// proseFacts are the facts that readFacts finds in a description.
var proseFacts = []model.FactSet{model.DefaultFact, model.OneOfFact, model.ReplacesFact}

// ReconcileFacts rewrites the docs of a package that is still being loaded wherever the schema states another
// default, other allowed values or another replacement trigger. Docs can be older than the schema.
func ReconcileFacts(pkg *model.Package) {
	_ = parallel.Each(len(pkg.Owners), func(i int) error { // No job fails.
		owner := pkg.Owners[i]
		for path, annotations := range owner.Annotations {
			if f := owner.Body.FieldAt(path); f != nil && annotations.Docs.Description != "" {
				parent := owner.Body
				if before, _, ok := strings.CutLast(path, "."); ok {
					parent = owner.Body.FieldAt(before).Shape()
				}
				reconcileField(annotations, fieldLocation{&blockNode{shape: parent}, f}, owner.Kind)
			}
		}
		return nil
	})
}

func reconcileField(annotations *model.FieldAnnotations, at fieldLocation, kind model.OwnerKind) {
	docs, declared := &annotations.Docs, at.field.Facts
	declared.Assign(&annotations.Override, annotations.Override.Stated())
	var described model.Facts
	if at.field.Description != "" && at.field.Description != docs.Description {
		described = readFacts(at.field.Description, false, at, kind)
	}
	known, inDescription, inDocs := declared.Known(), described.Stated(), docs.Stated()
	for _, fact := range proseFacts {
		states := func(sentence string) bool {
			facts := readFacts(sentence, false, at, kind)
			return facts.Stated().Has(fact)
		}
		var replacement string
		switch {
		// A probe cannot see the default that the provider's code gives a computed field.
		case fact == model.DefaultFact && at.field.Computed && declared.Default == "" && declared.Probed.Has(fact):
			continue
		case known.Has(fact) && inDocs.Has(fact) && !isFactEqual(docs, &declared, fact):
			described.Assign(&model.Facts{}, fact)
		case !known.Has(fact) && inDescription.Has(fact) && !isFactEqual(docs, &described, fact):
			replacement = strings.Join(slices.DeleteFunc(splitSentences(described.Description), func(s string) bool { return !states(s) }), "")
		default:
			continue
		}
		docs.Description = replaceSentences(docs.Description, states, inDocs.Has(fact), strings.TrimSpace(replacement))
		docs.Assign(&described, fact)
	}
}

// isFactEqual compares one fact, ignoring provenance and the order of allowed values.
func isFactEqual(a, b *model.Facts, fact model.FactSet) bool {
	switch fact {
	case model.DefaultFact:
		return a.Default == b.Default
	case model.OneOfFact:
		return slices.Equal(slices.Sorted(slices.Values(a.OneOf)), slices.Sorted(slices.Values(b.OneOf)))
	}
	return a.Replaces == b.Replaces
}

// replaceSentences drops the sentences that are stale, if removeStale is set, and appends replacement.
func replaceSentences(description string, isStale func(string) bool, removeStale bool, replacement string) string {
	if removeStale {
		description = strings.TrimSpace(strings.Join(slices.DeleteFunc(splitSentences(description), isStale), ""))
	}
	if strings.Contains(description, "\n") {
		return strings.TrimSpace(description + "\n\n" + replacement)
	}
	return strings.TrimSpace(description + " " + replacement)
}

var sentenceEnd = lazy.Regexp(`[.?!][ \n]+[A-Z]|\n\n[^*\- ]`)

// splitSentences returns pieces that join to description. A list stays with the sentence that introduces it.
func splitSentences(description string) (sentences []string) {
	start := 0
	for _, match := range sentenceEnd().FindAllStringIndex(description, -1) {
		end := match[0] + strings.LastIndexAny(description[match[0]:match[1]], " \n") + 1
		sentences, start = append(sentences, description[start:end]), end
	}
	return append(sentences, description[start:])
}
