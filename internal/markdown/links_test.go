package markdown

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"
)

var (
	scriptLinks = []string{
		"[a](javascript:alert(1))", "![a]( JavaScript:x)", "[a](<javascript:x y>)", "[a](\njavascript:x)", "> [a](\n> javascript:x)",
		"[a](jav&#x61;script:x)", "[a](javascript&colon;x)", `[a](javascript\:x)`, "[a](&#106;avascript&#58;x)",
		"[a]\n\n[a]: javascript:x", "[a]\n\n[a]:\n  <vbscript:x>", "<javascript:alert(1)>", "[a](data:text/html,x)",
		`<a href="javascript:x">a</a>`, "<a HREF = 'java\tscript:x'>a</a>", "<a href=java&#9;script:x>a</a>", "`a\n\n[a](javascript:x)`",
	}
	scriptAttribute = regexp.MustCompile(`(?i)<\w+ [^<>]*(?:href|src) ?= ?["']?(?:javascript|vbscript|data):`)
)

// rendersScriptLink uses a renderer that filters nothing.
func rendersScriptLink(t *testing.T, source string) bool {
	t.Helper()
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithRendererOptions(htmlrenderer.WithUnsafe())).Convert([]byte(source), &page); err != nil {
		t.Fatal(err)
	}
	decoded := html.UnescapeString(strings.ReplaceAll(page.String(), "&lt;", "["))
	return scriptAttribute.MatchString(strings.ReplaceAll(decoded, "\t", ""))
}

func TestScriptLinksAreDisabled(t *testing.T) {
	for _, source := range scriptLinks {
		if !rendersScriptLink(t, source) {
			t.Errorf("%q is not a script link", source)
		}
		if disabled := DisableScriptLinks(source); rendersScriptLink(t, disabled) {
			t.Errorf("%q became %q, which still links to a script", source, disabled)
		}
	}
}

func TestOtherTextIsUnchanged(t *testing.T) {
	for _, source := range []string{
		"[a](https://example.com/javascript:x)", "The metadata: [a](b), script: <b>", "`[a](javascript:x)`",
		"```html\n<a href=\"javascript:void(0)\">\n```", "[data](database:1) &#35;",
	} {
		if actual := DisableScriptLinks(source); actual != source {
			t.Errorf("%q became %q", source, actual)
		}
	}
}

func FuzzDisableScriptLinks(f *testing.F) {
	for _, source := range scriptLinks {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if disabled := DisableScriptLinks(source); !ExceedsParserLimits(source) && !strings.Contains(source, "<") && rendersScriptLink(t, disabled) {
			t.Errorf("%q became %q, which still links to a script", source, disabled)
		}
	})
}
