package discovery

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/probe/plugin"
)

// ruleMessages are the forms in which the SDK and the framework's validators report a cross-field rule.
// A form without a subject group takes the subject from the diagnostic's path.
var ruleMessages = []struct {
	kind    ruleKind
	keyword string
	pattern func() *regexp.Regexp
}{
	{conflictRule, "conflicts with", lazy.Regexp(`"(?P<subject>[\w.]+)": conflicts with (?P<members>[\w.]+)`)},
	{requiredWithRule, "all of `", lazy.Regexp("\"(?P<subject>[\\w.]+)\": all of `(?P<members>[^`]*)` must be specified")},
	{exactlyOneRule, "only one of `", lazy.Regexp("\"(?P<subject>[\\w.]+)\": only one of `(?P<members>[^`]*)` can be specified")},
	{exactlyOneRule, "one of `", lazy.Regexp("^Invalid combination of arguments: \"(?P<subject>[\\w.]+)\": one of `(?P<members>[^`]*)` must be specified")},
	{atLeastOneRule, "one of `", lazy.Regexp("\"(?P<subject>[\\w.]+)\": one of `(?P<members>[^`]*)` must be specified")},
	{conflictRule, "cannot be specified when", lazy.Regexp(`Attribute "(?P<members>[^"]+)" cannot be specified when "(?P<subject>[^"]+)" is specified`)},
	{requiredWithRule, "must be specified when", lazy.Regexp(`Attribute "(?P<members>[^"]+)" must be specified when "(?P<subject>[^"]+)" is specified`)},
	{exactlyOneRule, "(and only one)", lazy.Regexp(`when one \(and only one\) of \[(?P<members>.*)\] is required`)},
	{atLeastOneRule, "At least one attribute", lazy.Regexp(`At least one attribute out of \[(?P<members>.*)\] must be specified`)},
	{exactlyOneRule, "Exactly one of these", lazy.Regexp(`(?P<owner>)Exactly one of these attributes must be configured: \[(?P<members>.*)\]`)},
	{atLeastOneRule, "At least one of these", lazy.Regexp(`(?P<owner>)At least one of these attributes must be configured: \[(?P<members>.*)\]`)},
	{conflictRule, "cannot be configured together", lazy.Regexp(`(?P<owner>)These attributes cannot be configured together: \[(?P<members>.*)\]`)},
	{requiredWithRule, "must be configured together", lazy.Regexp(`(?P<owner>)These attributes must be configured together: \[(?P<members>.*)\]`)},
}

// sdkRuleSubject matches the field that the SDK names at the start of a rule's message.
var sdkRuleSubject = lazy.Regexp(`"([\w.]+)": (?:conflicts with|all of|only one of|one of) `)

var indexStep = lazy.Regexp(`\b\[(?:\d+|\*|\\?"[^"]*")\]`)

// normalizePaths rewrites the framework's element steps, such as [0] and [Value({...})], in the SDK's form, .0.
func normalizePaths(text string) string {
	if !strings.Contains(text, "[") {
		return text
	}
	for {
		before, rest, found := strings.Cut(text, "[Value(")
		_, after, isClosed := strings.Cut(rest, ")]")
		if !found || !isClosed {
			break
		}
		text = before + ".0" + after
	}
	// The regular expression is slow, and most brackets start a list of values.
	if strings.Count(text, "[") == strings.Count(text, " [") {
		return text
	}
	return indexStep().ReplaceAllString(text, ".0")
}

// resolvePath removes the indexes from a normalized path, and applies the framework's parent step, "<".
func resolvePath(path string) string {
	var steps []string
	for step := range strings.SplitSeq(strings.TrimSpace(path), ".") {
		if step == "<" && len(steps) > 0 {
			steps = steps[:len(steps)-1]
		} else {
			steps = append(steps, step)
		}
	}
	return strings.Join(slices.DeleteFunc(steps, func(step string) bool { return strings.Trim(step, "0123456789") == "" }), ".")
}

// parseRules returns the rules that text, the normalized text of d, reports. It returns false for any other message.
func (t *tree) parseRules(d plugin.Diagnostic, text string) (rules []rule, isRule bool) {
	for _, form := range ruleMessages {
		if !strings.Contains(text, form.keyword) {
			continue
		}
		pattern := form.pattern()
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		memberList := match[pattern.SubexpIndex("members")]
		var members []*node
		for path := range strings.SplitSeq(memberList, ",") {
			if member := t.byPath[resolvePath(path)]; member != nil && member != t.root {
				members = append(members, member)
			}
		}
		if pattern.SubexpIndex("owner") >= 0 {
			return expandOwnerRule(form.kind, t.root, members), true
		}
		subjectPath := d.Path
		if index := pattern.SubexpIndex("subject"); index >= 0 {
			subjectPath = resolvePath(match[index])
		} else if own, _, isRelative := strings.Cut(memberList, ".<"); isRelative && !strings.Contains(own, ",") {
			subjectPath = resolvePath(own) // The diagnostic's path may be truncated.
		}
		if subject := t.byPath[subjectPath]; subject != nil && subject != t.root {
			rules = expandFieldRule(form.kind, subject, members)
		}
		return rules, true
	}
	return nil, false
}

var (
	enumMessage = lazy.Regexp(`(?i)(?:(?:to be|must be|should be) one of|valid values(?: are)?)(?: the following)?:? (?:\[\]string)?[\[{](.*?)[\]}](?:$|[,.\s])`)
	// proseEnumMessage matches a list in a sentence: one of 'a', 'b', or 'c'.
	proseEnumMessage = lazy.Regexp(`(?:to|must|should) be one of:? ((?:(?:, or |, | or )?(?:'[^']*'|"[^"]*"))+)`)
	proseEnumValue   = lazy.Regexp(`'[^']*'|"[^"]*"`)
	quotedString     = lazy.Regexp(`"(?:[^"\\]|\\.)*"`)
	patternMessage   = lazy.Regexp(`(?s)(?:to|must|n't|not) match (?:regular expression|regexp?|the pattern|pattern):? (?:("(?:[^"\\]|\\.)*")|'(.*)', got)`)
	characterWord    = lazy.Regexp(`char(?:acter)?s?\b`)
	emptyMessage     = lazy.Regexp(`(?i)not (?:to )?be (?:an )?empty`)
	// ignoredNumberPattern matches the parts of a message whose digits are not bounds.
	ignoredNumberPattern = lazy.Regexp(`(?s)(?:, | \(|: )(?:but )?got\b.*|UTF-8|\b0-9\b|\b[a-z_]\w*(?:\.\w+|\[[^\]]*\])+`)
	numberToken          = lazy.Regexp(`(?:\B-)?\b\d+(?:\.\d+)?\b`)
)

// parseEnum returns the allowed values that a message lists. isExact is false where a value may have been split or unquoted wrongly.
func parseEnum(message string) (values []string, isExact bool) {
	if !strings.Contains(message, "one of") && !strings.Contains(message, "alid ") {
		return nil, false
	}
	if match := proseEnumMessage().FindStringSubmatch(message); match != nil {
		for _, quoted := range proseEnumValue().FindAllString(match[1], -1) {
			values = append(values, quoted[1:len(quoted)-1])
		}
		return values, false
	}
	match := enumMessage().FindStringSubmatch(message)
	if match == nil {
		return nil, false
	}
	if !strings.HasPrefix(match[1], `"`) {
		return strings.FieldsFunc(match[1], func(r rune) bool { return r == ' ' || r == ',' }), false
	}
	for _, quoted := range quotedString().FindAllString(match[1], -1) {
		value, _ := strconv.Unquote(quoted)
		// Some releases of the framework's validators quote twice.
		if inner, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			value = inner
		}
		values = append(values, value)
	}
	return values, true
}

// parsePattern returns the regular expression that a message requires a value to match, or nil.
func parsePattern(message string) *regexp.Regexp {
	if !strings.Contains(message, " match ") || strings.Contains(message, "to not match") {
		return nil
	}
	match := patternMessage().FindStringSubmatch(message)
	if match == nil {
		return nil
	}
	source := match[2]
	if match[1] != "" {
		source, _ = strconv.Unquote(match[1])
	}
	if source == "" {
		return nil
	}
	pattern, _ := regexp.Compile(source)
	return pattern
}

// parseNumbers returns the numbers in a message that may be bounds.
func parseNumbers(message string) (numbers []float64) {
	for _, token := range numberToken().FindAllString(ignoredNumberPattern().ReplaceAllString(message, " "), -1) {
		if number, err := strconv.ParseFloat(token, 64); err == nil && -maxExactInteger < number && number < maxExactInteger {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// splitWords returns the identifiers in text, and the dotted paths among them without their indexes.
func splitWords(text string) map[string]bool {
	words := map[string]bool{}
	for token := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return r != '.' && r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	}) {
		words[resolvePath(token)] = true
	}
	return words
}
