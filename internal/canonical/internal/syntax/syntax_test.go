package syntax

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"golang.org/x/text/unicode/norm"
)

var plainFiles = []string{
	"",
	"# comment\na \"b\" { // more\n  c = list(object({ d = string, \"e f\" = optional(number) }))\n\n  g {}\n}\n",
	"a = [1, -2.5, true, null,\n  \"x\", # why\n]\nb = {\n  c = 1\n  null = {},\n}\n",
	"a = \"\\\" \\\\ \\n \\u00e9 é $ $$ 100% $${x} %%{y} {z}\"\nb \"$${c} $\" {}\n",
	"a = <<-EOT\n    one $${x} \\n $\n\n \n      two %\n    • EOT\n  EOT\nb = <<-EOT\nEOT\n",
}

func TestPlainFilesUseFastPath(t *testing.T) {
	for _, text := range plainFiles {
		if _, stop := scanFile(text); stop != nil {
			t.Errorf("the scanner gave up on %q", text)
		}
	}
}

func TestSyntaxErrorsAreLimitedAndStateCause(t *testing.T) {
	for _, c := range []struct {
		text, last string
		count      int
	}{
		{"a = <<-EOT  \n  one\n  EOT\n", "nothing may follow the marker", 1},
		{"a = “b”\n", "invalid character", 1},
		{strings.Repeat("@\n", 100), "more syntax errors", maxErrorCount + 1},
		{strings.Repeat("a {\n", 2<<20), "nests deeper", 1},
		{strings.Repeat("a {}\n", 1<<20) + "@\n", "above the limit of 4 MiB", 1},
	} {
		if _, diagnostics := (&File{Text: c.text}).Parse(); len(diagnostics) != c.count || !strings.Contains(diagnostics[c.count-1].Message, c.last) {
			t.Errorf("%.20q gave %v", c.text, diagnostics)
		}
	}
}

func FuzzScannerAgreesWithHCL(f *testing.F) {
	for _, text := range plainFiles {
		f.Add(text)
	}
	for _, text := range []string{"a = 1\na = 2\n", "a = \"${b}\"\n", "a { b = 1 }\n", "a = [for]\n", "a = 1e3\n", "a = \"$$${b}\"\n", "a = 1 + 2\n"} {
		f.Add(text)
	}
	f.Fuzz(assertParsersAgree)
}

func assertParsersAgree(t *testing.T, text string) {
	actual, stop := scanFile(text)
	if stop != nil {
		return
	}
	if expected, diagnostics := (&File{Text: text}).parseWithHCL(); diagnostics != nil || !reflect.DeepEqual(actual, expected) {
		t.Fatalf("%q:\nscanned %+v\nparsed  %+v %v", text, actual, expected, diagnostics)
	}
}

func TestScannerAgreesWithHCLAfterSmallEdits(t *testing.T) {
	pieces := strings.Split("|\n| |\t|,|=|:|\"|\\|{|}|[|]|(|)|#|//|/*|-|.|0|e|for|$|%|~|EOT|<<-EOT\n|\u0301|\u00a0|\x00|\ufeff|é|\\u0024|\\ud800", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		text := plainFiles[random.IntN(len(plainFiles))]
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(3)):]
		}
		assertParsersAgree(t, text)
	}
}

// Signs, braces and escapes interact, so every short run of them is tried.
func TestTemplateSignSequencesRoundTrip(t *testing.T) {
	var extend func(text string)
	extend = func(text string) {
		assertParsersAgree(t, "a = \""+text+"\"\n")
		assertParsersAgree(t, "a \""+text+"\" {}\n")
		assertParsersAgree(t, "a = <<-EOT\n "+text+"\nEOT\n")
		if assertRoundTrip(t, text); len(text) < 4 {
			for _, c := range "$%{\\n\n" {
				extend(text + string(c))
			}
		}
	}
	extend("")
}

func FuzzPrintedTextRoundTrips(f *testing.F) {
	for _, text := range []string{"for", "a\n  b\n\nEOT", "${a} $${b} %{~ c}", " \u0301\n\tb\r", "\"\\\x00\U000e0001", "a\n \u2003b"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) && CountTokens(text) < MaxStringTokens/2 {
			assertRoundTrip(t, norm.NFC.String(text))
		}
	})
}

func assertRoundTrip(t *testing.T, text string) {
	member := Node{Kind: String, Name: text, Text: text}
	block := Node{Kind: LabelledBlock, Name: "a", Text: text, Items: []Node{
		{Kind: Object, Name: "bb", Items: []Node{member, {Kind: List, Name: "list", Items: []Node{{Kind: String, Text: text}}}}},
	}}
	if IsHeredocSafe(text + "\n") {
		block.Items = append(block.Items, Node{Kind: Heredoc, Name: "c", Text: text + "\n"})
	}
	printed := Print(block)
	actual, diagnostics := (&File{Text: printed}).parseWithHCL()
	if diagnostics != nil || !Equal(actual, []Node{block}) {
		t.Fatalf("%q came back from\n%s\nas %+v %v", text, printed, actual, diagnostics)
	}
	if formatted := string(hclwrite.Format([]byte(printed))); formatted != printed {
		t.Fatalf("printed\n%s\nformatted\n%s", printed, formatted)
	}
}

func TestFilesAboveParserLimitsAreRejected(t *testing.T) {
	const many = 20_000
	for name, value := range map[string]string{
		"brackets":     strings.Repeat("[", many) + strings.Repeat("]", many),
		"mismatched":   strings.Repeat("(]", many),
		"negations":    strings.Repeat("-", many) + "1",
		"conditionals": strings.Repeat("a ? b : ", many) + "c",
		"templates":    strings.Repeat(`"${`, many),
		"heredoc":      "<<-EOT\n" + strings.Repeat("line\n", many) + "EOT",
		"signs":        `"` + strings.Repeat("$ ", many) + `"`,
	} {
		items, diagnostics := (&File{Name: "x.hcl", Text: "a = " + value + "\n"}).Parse()
		if items != nil || len(diagnostics) != 1 || diagnostics[0].Line == 0 || diagnostics[0].Fix == "" {
			t.Errorf("%s: got %v", name, diagnostics)
		}
	}
}
