package markdown

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseSpansReturnsRenderedText(t *testing.T) {
	for source, expected := range map[string]string{
		"Use <span pulumi-lang-go=\"`A`\">`a`</span> &amp; **b**.":       "Use {a} & b.",
		"## Title\n{{% example %}}\n```go\nx\n```\n<!-- c -->\n~> Note.": "Title Note.",
		"A [zone](https://example.com/z), [b](javascript:x).":            "A zone<https://example.com/z>, b.",
		"projects/*/zones/*, <name> and __init__":                        "projects/*/zones/*, <name> and __init__",
		"Set `<span pulumi-lang-go=\"`A`\">a </span>= 1`.":               "Set {a = 1}.",
		"Set `a </span>= 1`.":       "Set {a = 1}.",
		"<div>\nOne<br>two\n</div>": "One two",
	} {
		var actual strings.Builder
		for _, span := range ParseSpans(source) {
			switch {
			case span.IsCode:
				fmt.Fprintf(&actual, "{%s}", span.Text)
			case span.URL != "":
				fmt.Fprintf(&actual, "%s<%s>", span.Text, span.URL)
			default:
				actual.WriteString(span.Text)
			}
		}
		if actual.String() != expected {
			t.Errorf("%q gives %q, expected %q", source, &actual, expected)
		}
	}
}

func FuzzParseSpans(f *testing.F) {
	f.Add("*a* [`b`](http://c) <b>\n```go\nd\n```\n")
	f.Fuzz(func(t *testing.T, source string) {
		for _, span := range ParseSpans(source) {
			if strings.Contains(span.Text, "\n") || span.URL != "" && !strings.HasPrefix(strings.ToLower(span.URL), "http") {
				t.Errorf("%q gives %+v", source, span)
			}
		}
	})
}
