package successor

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
)

// passage is Markdown that may name a successor.
type passage struct {
	source Source
	text   string
	// isAboutSubject is set when a sentence that names nothing else is about the subject.
	isAboutSubject bool
}

// passageSubject is the field or owner whose successor is being read.
type passageSubject interface {
	// isNamedBy reports whether name refers to the subject, and isOther whether it refers to a different field or owner.
	isNamedBy(name string) bool
	isOther(name string) bool
	// resolveNames returns the targets in the new release among names.
	resolveNames(names []string) []Target
}

var (
	removalWords = lazy.Regexp(`(?i)deprecat|supersed|remov|renamed|obsolete|no longer supported`)
	// A strong cue introduces a successor by itself. A weak one needs a word such as "instead" in its sentence.
	strongSuccessorPattern = lazy.Regexp(`(?i)\b(?:in favou?r of|super[sc]eded by|replaced (?:by|with)|renamed(?: to| as)?|moved (?:in)?to)\b`)
	weakSuccessorPattern   = lazy.Regexp(`(?i)\b(?:use|using|switch to|migrate to|prefer)\b`)
	replacementPattern     = lazy.Regexp("(`[\\w.]+`) with (`[\\w.]+`)")
	preferenceWords        = lazy.Regexp(`(?i)\b(?:instead|rather than|in its place|deprecated|removed)\b`)
	negationEnd            = lazy.Regexp(`(?i)(?:\bnot|n't|\bnever|\bno longer|\bif you|\bwhen)\s+$`)
	clauseEnd              = lazy.Regexp(`(?i)\b(?:instead|rather than|if|when|which|because|since|and (?:will|has|is|now)|with (?:the )?(?:key|value)|to use|set to)\b|[;:(]\s| \(`)
	sentenceEnd            = lazy.Regexp(`[.!?]\**\s+|\n\n|\n[*-] `)
	linkTarget             = lazy.Regexp(`\]\([^)\s]*\)`)
	// mentionPattern matches a name in backticks or quotes, a Pulumi token, or a bare name with an underscore, a dot or a capital inside.
	mentionPattern = lazy.Regexp("[`'\"]([A-Za-z][\\w.:/\\[\\]*-]*)[`'\"]|\\b([a-z][\\w-]*[.:][\\w.-]+/[\\w/]+[.:]\\w+|[a-z]\\w*(?:[_.A-Z][\\w.]*)\\w)\\b")
	bareWord       = lazy.Regexp(`^\s*(?:the\s+)?([a-z]\w*)(?:\s+(?:attribute|argument|block|field|property))?\s*\.?$`)
	listIndex      = lazy.Regexp(`\[[\d*]*\]|\.[\d*]+\b`)
)

func mentionsRemoval(text string) bool { return text != "" && removalWords().MatchString(text) }

// findMentions returns the names in text, without list indexes.
func findMentions(text string) (names []string) {
	for _, match := range mentionPattern().FindAllStringSubmatch(text, -1) {
		names = append(names, listIndex().ReplaceAllString(match[1]+match[2], ""))
	}
	return names
}

// readPassage returns the targets that p gives for s. isRename is set when it calls the change a rename.
func readPassage(p passage, s passageSubject) (targets []Target, isRename bool) {
	if p.text == "" {
		return nil, false
	}
	text, _ := markdown.SplitCodeBlocks(markdown.StripMarkup(p.text))
	isAboutSubject := p.isAboutSubject
	for _, sentence := range sentenceEnd().Split(linkTarget().ReplaceAllString(text, "]"), -1) {
		if strings.Contains(strings.ToLower(sentence), "replace ") {
			for _, match := range replacementPattern().FindAllStringSubmatch(sentence, -1) {
				if s.isNamedBy(strings.Trim(match[1], "`")) {
					return s.resolveNames(findMentions(match[2])), strings.Contains(sentence, "renamed")
				}
			}
		}
		cue, clause, rest := splitSentence(sentence, p.source == DeprecationMessage)
		// A sentence that names no field continues the topic of the one before it.
		switch names := findMentions(rest); {
		case slices.ContainsFunc(names, s.isNamedBy):
			isAboutSubject = p.isAboutSubject || mentionsRemoval(sentence) || clause != "" && !weakSuccessorPattern().MatchString(cue)
		case slices.ContainsFunc(names, s.isOther) && (!p.isAboutSubject || mentionsRemoval(rest) && !strings.Contains(strings.ToLower(rest), "(")):
			isAboutSubject = false
		case p.isAboutSubject:
			isAboutSubject = true
		}
		if !isAboutSubject || clause == "" {
			continue
		}
		names := findMentions(clause)
		if word := bareWord().FindStringSubmatch(clause); word != nil && names == nil {
			names = word[1:]
		}
		if targets = s.resolveNames(slices.DeleteFunc(names, s.isNamedBy)); targets != nil {
			return targets, strings.Contains(cue, "renamed")
		}
	}
	return nil, false
}

// splitSentence returns the cue of sentence, the clause that names the successor, and the remaining text.
// With isNotice, a weak cue suffices.
func splitSentence(sentence string, isNotice bool) (cue, clause, rest string) {
	if before, after, found := strings.Cut(sentence, " be used instead of "); found {
		return "", before, after
	}
	bounds := strongSuccessorPattern().FindStringIndex(sentence)
	if bounds == nil && (isNotice || preferenceWords().MatchString(sentence)) {
		bounds = weakSuccessorPattern().FindStringIndex(sentence)
	}
	if bounds == nil || negationEnd().MatchString(sentence[:bounds[0]]) {
		return "", "", sentence
	}
	end := len(sentence)
	if found := clauseEnd().FindStringIndex(sentence[bounds[1]:]); found != nil {
		end = bounds[1] + found[0]
	}
	rest = sentence[:bounds[0]]
	// A relative clause is about the successor.
	if !strings.HasPrefix(sentence[end:], "which") {
		rest += " " + sentence[end:]
	}
	return sentence[bounds[0]:bounds[1]], sentence[bounds[1]:end], rest
}
