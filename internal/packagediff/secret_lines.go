package packagediff

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/textdiff"
)

// codeLine is a line of a generated SDK that is no comment or docstring, without its indentation.
type codeLine struct {
	text string
	// condition is the line above if that is an if statement, which then names the property that this line sets.
	condition string
	// declaration is the name of the nearest type or function above.
	declaration string
}

// declarationPrefixes precede the name of a type, or of a function that fills in a type's defaults.
var declarationPrefixes = []string{
	"class ", "type ", "func (val *", "func (val ", "func ", "function ",
	"export class ", "export declare class ", "export interface ", "export function ", "export const ", "export declare const ",
}

// iterateCodeLines reads by lines, which is much faster than [scan.Scan] and enough for generated code.
func iterateCodeLines(language scan.Language, code string) iter.Seq[codeLine] {
	return func(yield func(codeLine) bool) {
		var line codeLine
		inDocstring := false
		for text := range strings.Lines(code) {
			text = strings.TrimSpace(text)
			if language == scan.Python && strings.Count(text, `"""`)%2 == 1 {
				inDocstring = !inDocstring
				continue
			}
			if text == "" || inDocstring || strings.IndexByte("#/*", text[0]) >= 0 || strings.HasPrefix(text, `"""`) {
				continue
			}
			line.condition = ""
			if strings.HasPrefix(line.text, "if ") {
				line.condition = line.text
			}
			line.text = text
			if name := findDeclaredName(text); name != "" {
				line.declaration = strings.TrimSuffix(name, "ProvideDefaults")
			}
			if !yield(line) {
				return
			}
		}
	}
}

func findDeclaredName(line string) string {
	for _, prefix := range declarationPrefixes {
		if rest, found := strings.CutPrefix(line, prefix); found {
			return getLeadingName(rest)
		}
	}
	// The compiled form of a TypeScript enum.
	if rest, found := strings.CutPrefix(line, "exports."); found && strings.HasSuffix(line, " = {") {
		return getLeadingName(rest)
	}
	return ""
}

func getLeadingName(text string) string {
	end := 0
	for end < len(text) && textdiff.IsIdentifierByte(text[end]) {
		end++
	}
	return text[:end]
}

var memberModifiers = []string{"def ", "declare ", "public ", "/*out*/ ", "readonly "}

// splitMember returns the name that the line starts with after any modifiers, and the rest.
func (l codeLine) splitMember() (name, rest string) {
	rest = l.text
	for _, modifier := range memberModifiers {
		rest = strings.TrimPrefix(rest, modifier)
	}
	name = getLeadingName(rest)
	return name, rest[len(name):]
}

// enumConversionPattern captures the enum in the declaration of a Go constant.
var enumConversionPattern = lazy.Regexp(`^\w+ +=? ?(\w+)(?:\(| = )["\d]`)

// listValues returns the defaults, constants and enum values that the line states, as literals.
func (l codeLine) listValues() (literals []string) {
	// Pulumi's Python SDKs have the names of properties in decorators and in suggestions.
	if l.text[0] == '@' || strings.HasPrefix(l.text, "suggest = ") {
		return nil
	}
	for start := 0; start < len(l.text); start++ {
		end := findLiteralEnd(l.text, start)
		if end == start {
			continue
		}
		literal := l.text[start:end]
		isMaskable := len(literal) >= minFragmentLength || len(literal) > len(`""`) && !isDigit(literal[1])
		if isMaskable && precedesValue(l.text[:start]) && (l.text[:start] != "token: " || !pulumiToken().MatchString(literal)) {
			literals = append(literals, literal)
		}
		start = end - 1
	}
	return literals
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// findLiteralEnd returns the end of the string or number that starts at an offset in line, or else that offset.
func findLiteralEnd(line string, start int) int {
	end := start + 1
	switch quote := line[start]; {
	case quote == '"' || quote == '\'':
		for ; end < len(line); end++ {
			switch line[end] {
			case quote:
				return end + 1
			case '\\':
				end++
			}
		}
	case isDigit(quote) && start > 0 && !textdiff.IsIdentifierByte(line[start-1]):
		for end < len(line) && (isDigit(line[end]) || line[end] == '.') {
			end++
		}
		return end
	}
	return start
}

// valuePrefixes are the texts that precede a default or a constant in the SDKs of schemagen and of Pulumi.
var valuePrefixes = []string{"default:", "const:", "?? ", "|| ", " or ", "Literal[", "Input<", "ecret(", "OrDefault("}

// precedesValue reports whether a literal that follows the start of a line is a default, a constant or an enum's value.
func precedesValue(prefix string) bool {
	prefix = strings.TrimSuffix(prefix, "-")
	if slices.ContainsFunc(valuePrefixes, func(ending string) bool { return strings.HasSuffix(prefix, ending) }) {
		return true
	}
	if target, isAssignment := strings.CutSuffix(strings.TrimSuffix(prefix, " "), "="); isAssignment {
		return target != "" && strings.IndexByte("=!<>", target[len(target)-1]) < 0
	}
	if callee, isCall := strings.CutSuffix(prefix, "("); isCall {
		// A conversion, as in pulumi.String("a") or TierLow = Tier("low").
		qualifier := strings.TrimRightFunc(callee, func(r rune) bool { return r < utf8.RuneSelf && textdiff.IsIdentifierByte(byte(r)) })
		isType := len(qualifier) < len(callee) && unicode.IsUpper(rune(callee[len(qualifier)]))
		return isType && (strings.HasSuffix(qualifier, "pulumi.") || strings.HasSuffix(qualifier, "= "))
	}
	if key, isMember := strings.CutSuffix(prefix, ": "); isMember {
		key = strings.TrimSuffix(strings.TrimPrefix(key, "readonly "), "?")
		return key == getLeadingName(key)
	}
	// The last argument of first(name, "a") or of pulumi.set(__self__, "name", "a").
	return strings.HasSuffix(prefix, `", `) && strings.HasPrefix(prefix, "pulumi.set(__self__, ") && strings.Count(prefix, "(") == 1 ||
		strings.HasSuffix(prefix, ", ") && isInsideCall(prefix, "first(")
}

// isInsideCall reports whether prefix ends among the arguments of the call that starts with opening, and not within one.
func isInsideCall(prefix, opening string) bool {
	_, arguments, found := strings.Cut(prefix, opening)
	return found && strings.Count(arguments, "(") == strings.Count(arguments, ")")
}

// getTypeName returns the base name of the type that the line belongs to.
func (l codeLine) getTypeName(language scan.Language) string {
	if language == scan.Go && strings.Contains(l.text, "= ") {
		if match := enumConversionPattern().FindStringSubmatch(l.text); match != nil && strings.HasPrefix(l.text, match[1]) {
			return getBaseName(match[1])
		}
	}
	return getBaseName(l.declaration)
}
