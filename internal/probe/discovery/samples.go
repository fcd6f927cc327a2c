package discovery

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

const (
	maxSamplePairCount = 7
	// maxSampleLength keeps the strings that test a bound from serving as samples.
	maxSampleLength = 400
)

// samplePair is two different values of one format.
type samplePair = []string

var genericSamples = samplePair{"probea", "probeb"}

// formats lists common string formats, each with the words that suggest it in a field's name or an error message.
// Hosts and addresses are those reserved for documentation.
var formats = []struct {
	hint    func() *regexp.Regexp
	samples samplePair
}{
	{lazy.Regexp(`\barns?\b`), samplePair{"arn:aws:iam::123456789012:role/probea", "arn:aws:iam::123456789012:role/probeb"}},
	{lazy.Regexp(`json|\bpolicy$|\bdocument$`), samplePair{`{"Version":"2012-10-17","Id":"a","Statement":[]}`, `{"Version":"2012-10-17","Id":"b","Statement":[]}`}},
	{lazy.Regexp(`\bregions?\b`), samplePair{"us-east-1", "us-west-2"}},
	{lazy.Regexp(`cidr`), samplePair{"192.0.2.0/24", "198.51.100.0/24"}},
	{lazy.Regexp(`ipv6`), samplePair{"2001:db8::/56", "2001:db8:1::/56"}},
	{lazy.Regexp(`\bip(?:v4|s)?\b`), samplePair{"192.0.2.1", "192.0.2.2"}},
	{lazy.Regexp(`uuid|guid`), samplePair{"00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000002"}},
	{lazy.Regexp(`\bur[li]s?\b|https`), samplePair{"https://example.invalid/a", "https://example.invalid/b"}},
	{lazy.Regexp(`rfc ?3339|timestamp|\bdate\b|parsing time`), samplePair{"2040-01-01T00:00:00Z", "2040-02-01T00:00:00Z"}},
	{lazy.Regexp(`duration|\btimeouts\b`), samplePair{"600s", "1200s"}},
	{lazy.Regexp(`8601|duration|period`), samplePair{"PT10M", "PT20M"}},
	{lazy.Regexp(`base ?64`), samplePair{"cHJvYmVh", "cHJvYmVi"}},
	{lazy.Regexp(`e ?mail`), samplePair{"a@example.invalid", "b@example.invalid"}},
	{lazy.Regexp(`account id|12 digits`), samplePair{"123456789012", "123456789013"}},
	{lazy.Regexp(`\bversion\b`), samplePair{"1.0.0", "2.0.0"}},
	{lazy.Regexp(`\btime\b|hh mm`), samplePair{"01:00", "02:00"}},
	{lazy.Regexp(`domain|\bhost|fqdn`), samplePair{"a.example.invalid", "b.example.invalid"}},
}

var (
	fallbackSamples = []samplePair{{"1", "2"}, {"PROBEA", "PROBEB"}, {"/probea/", "/probeb/"}}
	// exampleInMessage matches a resource path that a message gives as an example.
	exampleInMessage = lazy.Regexp(`(?m)^> (/\S+)`)
	wordSeparators   = strings.NewReplacer("_", " ", ".", " ", ":", " ")
	formatsByName    = lazy.Map[string, []samplePair]{}
)

func matchFormats(text string) (pairs []samplePair) {
	text = wordSeparators.Replace(strings.ToLower(text))
	for _, format := range formats {
		if format.hint().MatchString(text) {
			pairs = append(pairs, format.samples)
		}
	}
	return pairs
}

// matchFormatsByName is cached, because names repeat and every configuration needs it.
func matchFormatsByName(n *node) []samplePair {
	name := n.field.Name
	if n.parent != nil && n.parent.field.Name == "timeouts" {
		name = "timeouts"
	}
	return formatsByName.Get(name, func() []samplePair { return matchFormats(name) })
}

// listSamplePairs returns the strings that may be valid, the likeliest first.
func listSamplePairs(n *node) (pairs []samplePair) {
	for _, message := range n.trials[0].messages {
		if pattern := parsePattern(message); pattern != nil {
			pairs = append(pairs, generateMatches(pattern))
		}
		if values, _ := parseEnum(message); len(values) > 0 {
			pairs = append(pairs, samplePair{slices.Min(values), slices.Max(values)})
		}
		if example := exampleInMessage().FindStringSubmatch(message); example != nil {
			pairs = append(pairs, samplePair{example[1], example[1] + "2"})
		}
		pairs = append(pairs, matchFormats(message)...)
	}
	pairs = append(append(pairs, matchFormatsByName(n)...), genericSamples)
	if lengths := listStatedLengths(n); len(lengths) > 0 && lengths[0] <= maxSampleLength {
		pairs = append(pairs, samplePair{buildString(lengths[0]), buildString(lengths[0]-1) + "b"})
	}
	pairs = append(pairs, fallbackSamples...)
	return pairs[:min(len(pairs), maxSamplePairCount)]
}

// listSampleCandidates returns the next untried sample, until both of a pair are valid.
func listSampleCandidates(n *node) []any {
	if n.acceptsAnySample() {
		return nil
	}
	if n.samplePairs == nil {
		n.samplePairs = listSamplePairs(n)
	}
	for _, pair := range n.samplePairs {
		switch {
		case n.findTrial(pair[0]) == nil:
			return []any{pair[0]}
		case n.hasAccepted(pair[0]) && n.findTrial(pair[1]) == nil:
			return []any{pair[1]}
		case n.hasAccepted(pair[0]) && n.hasAccepted(pair[1]) && pair[0] != pair[1]:
			return nil
		}
	}
	return nil
}

// listAcceptedSamples returns the accepted values that are neither extreme nor zero, the most plausible first.
func (n *node) listAcceptedSamples() (samples []any) {
	var padded []any
	for i, t := range n.trials {
		text, isString := t.value.(string)
		switch {
		case !t.isAccepted() || i == 0 || t.value == highNumber || t.value == 0.0 || isString && (text == "" || len(text) > maxSampleLength):
		case isString && strings.Trim(text, "a") == "":
			padded = append(padded, text)
		default:
			samples = append(samples, t.value)
		}
	}
	return append(samples, padded...)
}

// getSample returns one of two different values, for index 0 or 1. They are valid as far as trials have found valid ones.
func (n *node) getSample(index int) any {
	kind := n.getScalarKind()
	switch {
	case n.isContainer():
		return true
	case kind == model.Bool:
		return index == 1
	}
	samples := n.acceptedSamples
	if index < len(samples) {
		return samples[index]
	}
	fallbacks := []any{genericSamples[0], genericSamples[1]}
	if kind == model.Number {
		fallbacks = []any{1.0, 2.0}
	} else if pairs := matchFormatsByName(n); pairs != nil && kind == model.String {
		fallbacks = []any{pairs[0][0], pairs[0][1]}
	}
	if slices.Contains(samples, fallbacks[index]) {
		return fallbacks[0]
	}
	return fallbacks[index]
}

// generateMatches returns two short strings that should match pattern.
func generateMatches(pattern *regexp.Regexp) samplePair {
	parsed, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil {
		return genericSamples
	}
	return samplePair{generateMatch(parsed, 0), generateMatch(parsed, 1)}
}

func generateMatch(expression *syntax.Regexp, variant int) (text string) {
	switch expression.Op {
	case syntax.OpLiteral:
		return string(expression.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return string(rune('a' + variant))
	case syntax.OpCharClass:
		return pickCharacter(expression.Rune, variant)
	case syntax.OpAlternate:
		return generateMatch(expression.Sub[variant], variant)
	case syntax.OpRepeat:
		return strings.Repeat(generateMatch(expression.Sub[0], variant), max(expression.Min, 1))
	}
	for _, part := range expression.Sub {
		text += generateMatch(part, variant)
	}
	return text
}

// pickCharacter returns a member of a character class, given as inclusive ranges. It prefers a letter or a digit.
func pickCharacter(ranges []rune, variant int) string {
	for _, preferred := range "b1B" {
		for bounds := range slices.Chunk(ranges, 2) {
			if character := preferred + rune(variant); bounds[0] <= character && character <= bounds[1] {
				return string(character)
			}
		}
	}
	return string(ranges[:min(1, len(ranges))])
}
