package tssyntax

import (
	"encoding/json"
	"testing"

	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

func TestNames(t *testing.T) {
	for name, expected := range map[string][3]string{
		"size":      {"size", "size", ".size"},
		"default":   {"default_", "default", ".default"},
		"3d-view":   {"_3d_view", `"3d-view"`, `["3d-view"]`},
		"":          {"_", `""`, `[""]`},
		"größe":     {"größe", "größe", ".größe"},
		"__proto__": {"__proto__", `["__proto__"]`, ".__proto__"},
	} {
		if actual := [3]string{ToIdentifier(name), FormatKey(name), FormatAccess(name)}; actual != expected {
			t.Errorf("%q: got %q, expected %q", name, actual, expected)
		}
	}
}

func TestQuoteReadsBackAsJSON(t *testing.T) {
	for _, text := range []string{"", "plain", "a\"b\\", "\n\r\t\x00\x7f", "\u2028\ufeff é 😀"} {
		var actual string
		if err := json.Unmarshal([]byte(Quote(text)), &actual); err != nil || actual != text {
			t.Errorf("%s reads back as %q (%v)", Quote(text), actual, err)
		}
	}
}

func TestDoc(t *testing.T) {
	for _, c := range []struct {
		text        string
		deprecation model.Deprecation
		expected    string
	}{
		{" \n", model.Deprecation{}, ""},
		{"Matches a/*/b.", model.Deprecation{}, "/** Matches a/*\\/b. */\n"},
		{"@internal me@host `a @b`", model.Deprecation{}, "/** \\@internal me@host `a @b` */\n"},
		{"One.\n\n/two ", model.Deprecation{}, "/**\n * One.\n *\n * /two\n */\n"},
		{"", model.Deprecation{Deprecated: true}, "/**\n * @deprecated\n */\n"},
		{"Old.", model.Deprecation{Deprecated: true, Message: "Use */."}, "/**\n * Old.\n *\n * @deprecated Use *\\/.\n */\n"},
	} {
		var p printer.Printer
		if PrintDoc(&p, c.text, c.deprecation); string(p.Buf) != c.expected {
			t.Errorf("%q: got %q, expected %q", c.text, p.Buf, c.expected)
		}
	}
}
