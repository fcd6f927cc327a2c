package hclscan

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var supportedSources = []string{
	"\n",
	"  # é\nresource \"a_b\" \"c\" { // d\n  e = \"f\" # g\n\n  h {}\n  dynamic i {\n\tj = 1.5\n  }\n}\n",
	"a = \"\"\nb = \"x\\n\\\"\\\\ 100% $y\"\nc = \"${d.e}\"\nf = \"g-${h[0].i}/${ j(\"k\") }l\"\n",
	"a = b.0.email\nc = d[\"e\"].f-g\nh = [true, false,\n  null, # i\n]\nj = []\n",
	"a = { b = 1, \"c\" : [2],\n  d.e = {}\n  f = g(h, { i = 3 },\n) }\n",
	"a = <<EOT\n  b \"\\n $c d\n\n${e} f\nEOT\ng = <<-EOT\n\n    h\n  ${i}\n \n   j ${k}${l}\n  EOT\nm = n(<<-O\n  ${p}\n  O\n)\n",
}

// compareTrees reports whether source is in the subset, and fails if its tree differs from that of hclsyntax.
func compareTrees(t *testing.T, source string) bool {
	t.Helper()
	actual := ParseBody(source, "main.tf")
	if actual == nil {
		return false
	}
	expected, diagnostics := hclsyntax.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
	if len(diagnostics) > 0 {
		t.Fatalf("%q is accepted, and hclsyntax reports %v", source, diagnostics)
	}
	if !reflect.DeepEqual(hcl.Body(actual), expected.Body) {
		t.Fatalf("the tree of %q differs from that of hclsyntax", source)
	}
	return true
}

func TestCommonFormsAreInTheSubset(t *testing.T) {
	for _, source := range supportedSources {
		if !compareTrees(t, source) {
			t.Errorf("%q is not in the subset", source)
		}
	}
}

func TestDeepNestingIsOutsideTheSubset(t *testing.T) {
	const depth = 100_000
	for _, source := range []string{"a = " + strings.Repeat("[", depth) + strings.Repeat("]", depth), strings.Repeat("a {\n", depth) + strings.Repeat("}\n", depth)} {
		if ParseBody(source+"\n", "main.tf") != nil {
			t.Errorf("%d levels of %q are accepted", depth, source[:6])
		}
	}
}

func TestMutatedSourcesMatchHCL(t *testing.T) {
	fragments := strings.Split("|\n| |\t|\"|\\|$|%|${|%{|~|}|{|[|]|(|)|,|.|..|=|:|::|-|*|/|#|<<|0|1e|e1|a|for|EOT|O|é|\xff|\x00", "|")
	random, acceptedCount := rand.New(rand.NewPCG(1, 2)), 0
	for range 30_000 {
		source := supportedSources[random.IntN(len(supportedSources))]
		for range 1 + random.IntN(3) {
			start := random.IntN(len(source) + 1)
			source = source[:start] + fragments[random.IntN(len(fragments))] + source[min(len(source), start+random.IntN(3)):]
		}
		if compareTrees(t, source) {
			acceptedCount++
		}
	}
	if acceptedCount < 2000 {
		t.Errorf("only %d sources are in the subset", acceptedCount)
	}
}

func FuzzParseBodyMatchesHCL(f *testing.F) {
	for _, source := range supportedSources {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) { compareTrees(t, source) })
}
