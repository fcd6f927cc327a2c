package gosyntax

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestExtractingCodeChangesNoDocComment(t *testing.T) {
	lines := strings.Split("||```|```go|````|  ```|```\na {\n\n\tb\n}\n```|```\nc\n```|Title|text.|a {|}|b \\|# h|## h| - item|- item|1. item|  code|\tcode|[a]: https://b|''|+build x", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var source string
		for range 1 + random.IntN(10) {
			source += lines[random.IntN(len(lines))] + "\n"
		}
		comment := NewComment(source)
		if actual, expected := comment.reformatComment(), comment.reformatWithCode(); actual != expected {
			t.Fatalf("%q gives %q, expected %q", source, actual, expected)
		}
	}
}
