package pulumi

import (
	"fmt"
	"strings"
	"testing"
)

const pulumiHeader = `package "p" { host = "pulumi" };`

func formatMember(name, typ string, more ...string) string {
	return fmt.Sprintf("attribute %q { type = %s; optional = true; %s }", name, typ, strings.Join(more, ";"))
}

func TestReplacementFollowsTypesThatContainEachOther(t *testing.T) {
	key := formatMember("key", "string", "replace_on_changes = true")
	p := bindHCL(t, pulumiHeader+
		`type "p:m:A" { `+key+formatMember("b", `list(ref("p:m:B"))`)+formatMember("c", `ref("p:m:C")`)+` }`+
		`type "p:m:B" { `+formatMember("a", `map(ref("p:m:A"))`)+` }`+
		`type "p:m:C" { `+formatMember("c", `ref("p:m:C")`)+` }`+
		`resource "p:m:R" { `+formatMember("a", `ref("p:m:A")`)+formatMember("b", `ref("p:m:B")`)+` }`)
	expectList(t, p.Resources[0].ReplaceOnChanges, "a.b[*].a.*.key a.key b.a.*.b[*].a.*.key b.a.*.key")
	if err := p.CheckSDKSupport(); err == nil || !strings.Contains(err.Error(), `the input "a" of p:m:R`) {
		t.Errorf("expected an error for the recursive input, got %v", err)
	}
}

func TestRecursiveReplacementIsAcceptedInAnOutputAndUnderAMarkedInput(t *testing.T) {
	p := bindHCL(t, pulumiHeader+
		`type "p:m:A" { `+formatMember("key", "string", "replace_on_changes = true")+formatMember("next", `ref("p:m:A")`)+` }`+
		`resource "p:m:R" { `+formatMember("in", `ref("p:m:A")`, "replace_on_changes = true")+`attribute "out" { type = ref("p:m:A"); computed = true } }`)
	expectList(t, p.Resources[0].ReplaceOnChanges, "in out.key out.next.key")
	if err := p.CheckSDKSupport(); err != nil {
		t.Error(err)
	}
}

func TestReplacementPathsAreBounded(t *testing.T) {
	hcl := pulumiHeader + `resource "p:m:R" { ` + formatMember("t", `ref("p:m:T0")`) + ` } type "p:m:T60" {};`
	for i := range 60 {
		next := fmt.Sprintf(`ref("p:m:T%d")`, i+1)
		hcl += fmt.Sprintf(`type "p:m:T%d" { %s }`, i, formatMember("key", "string", "replace_on_changes = true")+formatMember("l", next)+formatMember("r", next))
	}
	p := bindHCL(t, hcl)
	if paths := p.Resources[0].ReplaceOnChanges; len(paths) != maxVisitedObjects || paths[0] != "t.key" || p.CheckSDKSupport() == nil {
		t.Errorf("got %d paths, and the error %v", len(paths), p.CheckSDKSupport())
	}
}
