package markdown

import "testing"

func TestStripMarkup(t *testing.T) {
	for source, expected := range map[string]string{
		"Use <span pulumi-lang-go=\"`A`\" pulumi-lang-hcl=\"`a>`\">`a`</span> instead.": "Use `a` instead.",
		"<!--Start-->\n```html\n<b>&amp;</b>\n```\n<!--End-->\n{{% /example %}}":        "```html\n<b>&amp;</b>\n```",
		"a &lt; b, `<b>` and <name>, [x](u?a&copy=1)<br>c":                              "a < b, `<b>` and <name>, [x](u?a&copy=1) c",
		"{{project}} < 1 ` <!--": "{{project}} < 1 ` <!--",
	} {
		if actual := StripMarkup(source); actual != expected {
			t.Errorf("StripMarkup(%q) = %q, expected %q", source, actual, expected)
		}
	}
}

func FuzzStripMarkup(f *testing.F) {
	f.Add("<span a=\"`\">`b`</span>{{% c %}}<!-- d -->&amp;")
	f.Fuzz(func(t *testing.T, source string) {
		if stripped := StripMarkup(source); len(stripped) > 2*len(source) {
			t.Errorf("StripMarkup(%q) grew to %q", source, stripped)
		}
	})
}
