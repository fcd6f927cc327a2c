package site

import (
	"bytes"
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/schematest"
)

var (
	tagPattern          = regexp.MustCompile(`<[^>]*>`)
	generatedTagPattern = regexp.MustCompile(`^<(?:/?(?:` + strings.Join(allowedElements, "|") + `)/?|code tabindex="0"|` +
		`a href="(?:https?://|\.\./|[\w/.-]+\.html)[^"]*"|(?:span|blockquote) class="\w+"|pre data-syntax="\w+"|ol start="-?\d+"|t[hd] style="text-align:\w+")>$`)
)

func newTestWriter(t *testing.T) *writer {
	pageSet := reference.GetPageSet(&target.Job{Package: schematest.LoadPackage(t, `resource "test_a" {}`)})
	return &writer{Printer: &printer.Printer{}, site: &site{PageSet: pageSet}, page: pageSet.Pages[1]}
}

func renderMarkdown(t *testing.T, markdown string) string {
	w := newTestWriter(t)
	w.writeMarkdown(markdown)
	return string(w.Buf)
}

func TestMarkdown(t *testing.T) {
	for markdown, expected := range map[string]string{
		"~> Mind":                 "<blockquote class=\"warning\"><p>Mind</p>\n</blockquote>\n",
		"!> Mind":                 "<blockquote class=\"danger\"><p>Mind</p>\n</blockquote>\n",
		"a<br><b onclick=x>b</b>": "<p>a<br/><b>b</b></p>\n",
		"datasets/<table>":        "<p>datasets/&lt;table&gt;</p>\n",
		"[a](https://registry.terraform.io/providers/example/test/latest/docs/resources/a#x)": "<p><a href=\"../resources/a.html\">a</a></p>\n",
		strings.Repeat("[", 2000):    "<pre>" + strings.Repeat("[", 2000) + "</pre>",
		"projects/<id>":              "<p>projects/&lt;id&gt;</p>\n",
		"```hcl\na = \"<\" # b\n```": `<pre data-syntax="hcl"><code tabindex="0"><span class="key">a</span> = <span class="string">"&lt;"</span> <span class="comment"># b</span></code></pre>` + "\n",
	} {
		if actual := renderMarkdown(t, markdown); actual != expected {
			t.Errorf("got  %q\nexpected %q", actual, expected)
		}
	}
}

func FuzzMarkdownIsSanitized(f *testing.F) {
	f.Add("<script>x</script> <img src=x onerror=y> [a](javascript:x) [b](java&#115;cript:x) <javascript:x> ![c](https://e.com/\"x)")
	f.Add("```\"><b>\n</pre><b>\n```\n\n| a |\n|:-|\n| <b> |\n\n# www.example.com")
	f.Fuzz(func(t *testing.T, markdown string) {
		if markdown == "" {
			return
		}
		for _, tag := range tagPattern.FindAllString(renderMarkdown(t, markdown), -1) {
			if !generatedTagPattern.MatchString(tag) {
				t.Errorf("%q gives %s", markdown, tag)
			}
		}
	})
}

func FuzzHighlightKeepsTheCode(f *testing.F) {
	f.Add("a = <<-EOT\n  \"x\n  EOT\nb = \"\\\"\" // c\n'''\"\"\"`\\")
	f.Fuzz(func(t *testing.T, code string) {
		for syntax := range getGrammars() {
			shown := html.UnescapeString(tagPattern.ReplaceAllString(string(appendCode(nil, syntax, code)), ""))
			if shown != strings.TrimRight(code, "\n")+"\n" {
				t.Errorf("%s: %q became %q", syntax, code, shown)
			}
		}
	})
}

func TestSimpleMarkdownMatchesGoldmark(t *testing.T) {
	fragments := strings.Split("a|Text| | |\n|\n\n|`b`|`<\"&`|`|``|c_d|_|*|[e](https://f.com/g_h?i=1&j)|[`k` l](http://m)|[|]|](|(|)|!|:|://|http|www|.|.com|@|&|amp;|<|>|\"|'|\\|-|1|#|~|\t|é|\x00|\r", "|")
	fragments = append(fragments, "|", "\n* a", "\n\n* `a`", "\n- a", "* ", "**a**", " **Note:** ", "**", "\n\n~> a", "\n-> a", "\n## a", "\n```\n", "\n```sh\n a\n\n```", "\n  a", "\na",
		"[n](https://registry.terraform.io/providers/example/test/latest/docs/resources/a)")
	simple, full := newTestWriter(t), newTestWriter(t)
	random, acceptedCount := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		var source string
		for range 1 + random.IntN(8) {
			// Half of the fragments are of the last kinds, which are mostly whole blocks.
			source += fragments[len(fragments)-1-random.IntN(16+random.IntN(2)*(len(fragments)-16))]
		}
		source = strings.TrimLeft(source, "\n")
		simple.Buf, full.Buf = simple.Buf[:0], full.Buf[:0]
		if !simple.writeSimpleMarkdown(source) {
			continue
		}
		acceptedCount++
		full.convertMarkdown(source)
		if !bytes.Equal(simple.Buf, full.Buf) {
			t.Fatalf("%q gives %q, expected %q", source, simple.Buf, full.Buf)
		}
	}
	if acceptedCount < 10_000 {
		t.Errorf("only %d texts are simple", acceptedCount)
	}
}
