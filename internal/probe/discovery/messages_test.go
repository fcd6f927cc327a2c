package discovery

import (
	"fmt"
	"testing"
)

var messageCases = []struct{ message, enum, numbers string }{
	{`expected a.0.b to be one of ["x" "y z"], got w`, `["x" "y z"]`, "[]"},
	{`expected type to be one of [A B], got 7`, `["A" "B"]`, "[]"},
	{`Attribute a value must be one of: ["\"x\""], got: "w"`, `["x"]`, "[]"},
	{"Path: mode\nGiven Value: w\nValid Values: [A B]", `["A" "B"]`, "[]"},
	{`expected rule.0.port to be in the range (-1 - 65535), got 99999`, "[]", "[-1 65535]"},
	{`expected a.0.b.0.c.0.d to be at least (125), got 1`, "[]", "[125]"},
	{`Attribute a[0].b["key"].c0[0][0] value must be at least 0.500000, got: 0`, "[]", "[0.5]"},
	{`expected a to be one of '', 'true', or 'false', got 'w'`, `["" "true" "false"]`, "[]"},
	{`Attribute a UTF-8 character count must be at most 8, got: 12`, "[]", "[8]"},
	{`"ipv4" must be 3-24 characters of a-z and 0-9`, "[]", "[3 24]"},
}

func TestParseMessages(t *testing.T) {
	for _, c := range messageCases {
		values, _ := parseEnum(c.message)
		if enum, numbers := fmt.Sprintf("%q", values), fmt.Sprint(parseNumbers(c.message)); enum != c.enum || numbers != c.numbers {
			t.Errorf("%q gave %s and %s; expected %s and %s", c.message, enum, numbers, c.enum, c.numbers)
		}
	}
}

func TestResolvePath(t *testing.T) {
	for expression, expected := range map[string]string{
		`a.0.b`: "a.b", `a[0].b.<.c`: "a.c", `a[*].b.<.<.<.c`: "c", `a[Value({"b":"x"})].b`: "a.b", `a["key"].b`: "a.b",
	} {
		if actual := resolvePath(normalizePaths(expression)); actual != expected {
			t.Errorf("%s resolves to %q; expected %q", expression, actual, expected)
		}
	}
}

func TestEachSeparatingCodeHasABitThatEachOtherLacks(t *testing.T) {
	for _, count := range []int{0, 1, 2, 7, 300} {
		codes, _ := buildSeparatingCodes(count)
		for i := range count {
			for j := range count {
				if i != j && codes[i]&^codes[j] == 0 {
					t.Fatalf("code %b is contained in code %b", codes[i], codes[j])
				}
			}
		}
	}
}

// No message makes a parser panic.
func FuzzMessages(f *testing.F) {
	for _, c := range messageCases {
		f.Add(c.message)
	}
	f.Add(`expected value of a to match regular expression "^(a|[0-9]{2,})+$", got b`)
	f.Fuzz(func(_ *testing.T, message string) {
		parseEnum(message)
		parseLengths(message)
		splitWords(normalizePaths(message))
		if pattern := parsePattern(message); pattern != nil {
			generateMatches(pattern)
		}
	})
}
