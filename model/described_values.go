package model

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

const (
	quotedValuePattern = "(?:`[^`\\n]+`|\"[^\"\\n]+\"|'[^'\\n]+'|\\*\\*[^*\\n]+\\*\\*|<code>[^<\\n]+</code>)"
	bareValuePattern   = "[^\\s`\"'<(\\[,;]*[^\\s`\"'<(\\[,;.:)\\]]"
	valuePattern       = "(?:" + quotedValuePattern + "|" + bareValuePattern + ")"
)

var (
	// valueIntroduction matches the words before a default or a list of allowed values.
	valueIntroduction = lazy.Regexp(`(?i)\b(?:` +
		`default(?:s|ed|ing)?(?:(?: \w+){0,3}? (?:is|are|to|of|will be)\b(?: set to\b| the (?:string|value)\b)?|(?: value)?\s*[:=])|` +
		`default(?: value)? \B|` +
		`(?:default|(?:not |un)(?:set|specified|provided|given)|omitted),? (?:it |this )?(?:is set to|is|uses|falls back to)\b|` +
		`(?:valid|allowed|possible|supported|accepted|acceptable|permitted|available) (?:values?|options|choices)(?: are| is| include)?(?: one of| either)?|` +
		`(?:environment|env) var(?:iable)?s?(?: if set| when set)?[,;]? (?:or else|or|else|otherwise|then)(?: to| uses)?\b|` +
		`(?:must|can|should|may) (?:only )?be(?: set to)?(?: one of| either)?\b|(?:^|[.:(] ?)(?:one of|either)\b` +
		`)(?: the following(?: values)?)?[\s:=]*\[?`)
	// leadingValue matches one item of a list, with its bullet or separator.
	leadingValue = lazy.Regexp(`^(?:[\s,|/]*(?:\b(?:and|or)\s+|[-*+]\s+)?)(` + valuePattern + `)(?: \([^)\n]*\))?`)
	// bulletValue matches the quoted value that starts a list item.
	bulletValue = lazy.Regexp(`^\s*[-*+]\s+(` + quotedValuePattern + `)[^\n]*`)
	// markedDefault matches a value that the words after it name as the default.
	markedDefault = lazy.Regexp(`(?i)(` + quotedValuePattern + `) (?:\((?:the )?default\)|is the default|(?:is|will be) (?:used|assumed)\b|by default)`)
	valueEnd      = lazy.Regexp(`^(?:[.;,)\]](?:\s|$|[.)])|[ \t]*(?:\r?\n|$)| (?:if|when|unless|and|or|which)\b)`)
	// environmentReference matches the name of an environment variable as a shell expands it.
	environmentReference = lazy.Regexp(`^\$\{?[A-Z][A-Z\d]*_[A-Z\d_]+\}?$`)
	// referenceSuffix matches the words that make the preceding names those of fields or environment variables.
	referenceSuffix = lazy.Regexp(`(?i)^ (?:env|variable|argument|attribute|field|parameter|propert|block|(?:must|can|should|may) be (?:set|specified|provided|given)|is required)`)
)

// nonValues are the words that describe a value, or its absence, and disclose none.
var nonValues = []string{"true", "false", "null", "nil", "none", "empty", "unset", "blank", "disabled", "enabled", "sensitive", "[]", "{}", `""`}

// ListDescribedValues returns the defaults and allowed values that a description states in prose, without quoting.
// It favours recall, since its result is masked and never taken as a fact.
func ListDescribedValues(description string) (values []Value) {
	var literals []string
	for _, match := range valueIntroduction().FindAllStringIndex(description, -1) {
		introduction := strings.ToLower(description[match[0]:match[1]])
		// "Must be" also precedes adjectives, as in "must be unique".
		allowsBare := !strings.Contains(introduction, " be") && !strings.Contains(introduction, " var") || strings.Contains(introduction, "one of") || strings.Contains(introduction, "default")
		literals = append(literals, readValueList(description[match[1]:], allowsBare)...)
	}
	if strings.Contains(strings.ToLower(description), "default") || strings.Contains(description, "If ") {
		for _, match := range markedDefault().FindAllStringSubmatch(description, -1) {
			literals = append(literals, match[1])
		}
	}
	for _, literal := range literals {
		literal = strings.Trim(strings.TrimSuffix(strings.TrimPrefix(literal, "<code>"), "</code>"), "`\"'*")
		if literal != "" && !environmentReference().MatchString(literal) && !slices.Contains(nonValues, strings.ToLower(literal)) {
			values = append(values, Value(literal))
		}
	}
	return values
}

// readValueList returns the values at the start of text. An unquoted word counts only where a value can end.
func readValueList(text string, allowsBare bool) (literals []string) {
	for match := bulletValue().FindStringSubmatch(text); match != nil; match = bulletValue().FindStringSubmatch(text) {
		literals, text = append(literals, match[1]), text[len(match[0]):]
	}
	if literals != nil {
		return literals
	}
	for match := leadingValue().FindStringSubmatch(text); match != nil; match = leadingValue().FindStringSubmatch(text) {
		isQuoted := strings.IndexByte("`\"'*<", match[1][0]) >= 0
		remainder := text[len(match[0]):]
		if !isQuoted && (!allowsBare || !valueEnd().MatchString(remainder) && !strings.HasPrefix(remainder, ",")) {
			break
		}
		literals, text = append(literals, match[1]), remainder
	}
	if referenceSuffix().MatchString(text) {
		return nil
	}
	return literals
}
