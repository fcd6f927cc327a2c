package doccomment

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/model"
)

// minBareSecretBytes is the length below which a secret cannot be distinguished from other text unless it is quoted.
const minBareSecretBytes = 4

// secretSet masks values in texts that are not about their own fields. The zero value is empty.
type secretSet struct {
	// quoted holds the secrets that are masked only between quotes or backticks.
	quoted []string
	// bareValues holds the secrets that are masked wherever they are not part of a word, by their first minBareSecretBytes.
	bareValues map[string][]string
	// firstPairs has a bit for the first two bytes of each key of bare, so that most offsets need no lookup.
	firstPairs *[1 << 16 / 64]uint64
}

func (s *secretSet) addQuotedValue(secret string) {
	if !slices.Contains(s.quoted, secret) {
		s.quoted = append(s.quoted, secret)
	}
}

func (s *secretSet) addBareValue(secret string) {
	if s.bareValues == nil {
		s.bareValues, s.firstPairs = map[string][]string{}, new([1 << 16 / 64]uint64)
	}
	if prefix := secret[:minBareSecretBytes]; !slices.Contains(s.bareValues[prefix], secret) {
		s.bareValues[prefix] = append(s.bareValues[prefix], secret)
	}
	pair := getBytePair(secret)
	s.firstPairs[pair/64] |= 1 << (pair % 64)
}

func getBytePair(text string) uint16 { return uint16(text[0])<<8 | uint16(text[1]) }

// appendCandidates appends the bare secrets that occur in text.
func (s *secretSet) appendCandidates(candidates []string, text string) []string {
	for ; s.bareValues != nil && len(text) >= minBareSecretBytes; text = text[1:] {
		if pair := getBytePair(text); s.firstPairs[pair/64]&(1<<(pair%64)) == 0 {
			continue
		}
		for _, secret := range s.bareValues[text[:minBareSecretBytes]] {
			if strings.HasPrefix(text, secret) && !slices.Contains(candidates, secret) {
				candidates = append(candidates, secret)
			}
		}
	}
	return candidates
}

// masker applies the secrets of a package, and those of the owner or the guide that a text belongs to.
type masker struct{ packageSecrets, local *secretSet }

func (m masker) maskText(text string) string {
	if candidates := m.local.appendCandidates(m.packageSecrets.appendCandidates(nil, text), text); candidates != nil {
		// A secret that contains another is replaced first.
		slices.SortFunc(candidates, func(a, b string) int { return len(b) - len(a) })
		text = model.MaskText(text, candidates)
	}
	for _, secret := range m.local.quoted {
		if strings.Contains(text, secret) {
			for _, quote := range []string{"`", `"`, "'"} {
				text = strings.ReplaceAll(text, quote+secret+quote, quote+model.MaskedValue+quote)
			}
		}
	}
	return text
}

// maskHCL masks strings, numbers and comments. It keeps names and labels, which references depend on.
func (m masker) maskHCL(source string) string {
	if m.maskText(source) == source {
		return source
	}
	tokens, diagnostics := hclsyntax.LexConfig([]byte(source), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return m.maskText(source)
	}
	var masked strings.Builder
	copied := 0
	for i := 0; i < len(tokens); i++ {
		start, token := tokens[i].Range.Start.Byte, tokens[i]
		// The lexer splits a string at each $ and %.
		for tokens[i].Type == hclsyntax.TokenQuotedLit && tokens[i+1].Type == hclsyntax.TokenQuotedLit ||
			tokens[i].Type == hclsyntax.TokenStringLit && tokens[i+1].Type == hclsyntax.TokenStringLit {
			i++
		}
		text := source[start:tokens[i].Range.End.Byte]
		switch {
		case token.Type == hclsyntax.TokenQuotedLit && isBlockLabel(tokens[i+1:]):
			continue
		case token.Type == hclsyntax.TokenQuotedLit && slices.Contains(m.local.quoted, text):
			text = model.MaskedValue
		case token.Type == hclsyntax.TokenNumberLit && m.maskText(text) != text:
			text = `"` + model.MaskedValue + `"`
		case token.Type == hclsyntax.TokenQuotedLit, token.Type == hclsyntax.TokenStringLit, token.Type == hclsyntax.TokenComment:
			text = m.maskText(text)
		default:
			continue
		}
		masked.WriteString(source[copied:start] + text)
		copied = tokens[i].Range.End.Byte
	}
	return masked.String() + source[copied:]
}

// isBlockLabel reports whether the tokens after a quoted text close it, and continue with another label or a body.
func isBlockLabel(following hclsyntax.Tokens) bool {
	return len(following) > 1 && following[0].Type == hclsyntax.TokenCQuote &&
		(following[1].Type == hclsyntax.TokenOQuote || following[1].Type == hclsyntax.TokenOBrace)
}
