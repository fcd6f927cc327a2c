package cdktf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func formatAttributes(names ...string) (hcl string) {
	for _, name := range names {
		hcl += fmt.Sprintf("attribute %q {\ntype = string\noptional = true\n}\n", name)
	}
	return hcl
}

func formatBlock(name, body string) string {
	return fmt.Sprintf("block %q {\nnesting = \"list\"\n%s}\n", name, body)
}

func formatResource(name, body string) string { return fmt.Sprintf("resource %q {\n%s}\n", name, body) }

func bindPackage(t *testing.T, runtime cdktf.Runtime, hcl string) *cdktf.Package {
	t.Helper()
	pkg, err := cdktf.Bind(schematest.LoadPackage(t, hcl), runtime)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func findStructName(c *cdktf.Class, path string) string {
	return c.Member(path).Type.Innermost().Struct.Name
}

func assertEqual[T comparable](t *testing.T, actual []T, expected ...T) {
	t.Helper()
	if !slices.Equal(actual, expected) {
		t.Errorf("got  %v\nexpected %v", actual, expected)
	}
}

func TestModuleNames(t *testing.T) {
	var hcl strings.Builder
	for _, name := range []string{"s3bucket", "index", "provider", "string", "import", "back_end", "backend", "3d", "aux"} {
		hcl.WriteString(formatResource("test_"+name, ""))
	}
	var actual []string
	for _, c := range bindPackage(t, cdktf.CDKTF, hcl.String()+`data "test_ami" {}`).Classes {
		actual = append(actual, fmt.Sprint(c.Name, " ", c.Module, " ", c.Module.Name(cdktf.Python), " ", c.Module.Name(cdktf.Go)))
	}
	assertEqual(t, actual,
		"N3D n3d n3_d n3d", "Aux aux_ aux_ aux_", "BackEnd back-end back_end backend", "BackendA backend-a backend_a backenda",
		"Import import import_ import_", "Index index-resource index_resource indexresource",
		"ProviderResource provider-resource provider_resource providerresource", "S3Bucket s3bucket s3_bucket s3bucket",
		"StringResource string-resource string_resource stringresource",
		"DataTestAmi data-test-ami data_test_ami datatestami", "TestProvider provider provider provider")
}

func TestMemberNames(t *testing.T) {
	fields := []string{"get_password", "equals", "node", "from", "a_1", "a1", "size_gi_b", "x", "reset_x", "x_input", "set_x"}
	c := bindPackage(t, cdktf.CDKTF, formatResource("test_r", formatAttributes(fields...)+formatBlock("b", formatAttributes("count", "fqn")))).Classes[0]
	var actual []string
	for _, path := range append(fields[:7:7], "b.count", "b.fqn") {
		actual = append(actual, c.Member(path).Name(cdktf.TypeScript)+" "+c.Member(path).Name(cdktf.Python))
	}
	assertEqual(t, actual, "fetchPassword fetch_password", "equalTo equal_to", "nodeAttribute node_attribute", "from from_",
		"a1 a1", "a1A a1_a", "sizeGiB size_gib", "count count", "fqnAttribute fqn_attribute")
	x, b := c.Member("x"), c.Member("b")
	assertEqual(t, []string{x.Reset(cdktf.TypeScript), x.Input(cdktf.Python), x.Setter(cdktf.Go), b.Setter(cdktf.Go)},
		"resetTfX", "x_tf_input", "SetTfX", "PutB")
}

func TestDerivedNameIsRenamedInEveryLanguageOnCollisionInOne(t *testing.T) {
	member := bindPackage(t, cdktf.CDKTF, formatResource("test_r", formatAttributes("c_d", "reset_c_d", "set_c_d"))).Classes[0].Member("c_d")
	assertEqual(t, []string{member.Reset(cdktf.TypeScript), member.Reset(cdktf.Python), member.Setter(cdktf.Go)}, "resetTfCD", "reset_tf_c_d", "SetTfCD")
}

func TestGoGetterIsRenamedOnCollisionWithAnInheritedSetter(t *testing.T) {
	c := bindPackage(t, cdktf.CDKTF, formatResource("test_r", formatAttributes("set_count", "set_size"))).Classes[0]
	count := c.Member("set_count")
	assertEqual(t, []string{count.Name(cdktf.Go), count.Name(cdktf.TypeScript), c.Member("set_size").Name(cdktf.Go)}, "SetCountAttribute", "setCount", "SetSize")
}

func TestLaterTypeIsRenamedUnlessPinned(t *testing.T) {
	hcl := formatResource("test_acl", formatBlock("rule", "")+formatBlock("config", "")+formatBlock("allow_list", "")) + formatResource("test_acl_rule", "")
	classes := bindPackage(t, cdktf.CDKTF, hcl).Classes
	assertEqual(t, []string{findStructName(classes[0], "rule"), findStructName(classes[0], "config"), findStructName(classes[0], "allow_list"), classes[1].Name},
		"AclRule", "AclConfigA", "AclAllowListStruct", "AclRuleA")

	pin := func(name string) string {
		return hcl + fmt.Sprintf("override \"test_acl_rule\" {\npin = { cdktf = %q }\n}\n", name)
	}
	pinned := bindPackage(t, cdktf.CDKTF, pin("AclRule")).Classes[1]
	assertEqual(t, []string{pinned.Name, pinned.Config.Name}, "AclRule", "AclRuleConfig")
	if _, err := cdktf.Bind(schematest.LoadPackage(t, pin("Construct")), cdktf.CDKTF); err == nil || !strings.Contains(err.Error(), "already in use") {
		t.Errorf("a pin that the module cannot hold gave %v", err)
	}
}

func TestUnrolledTypeIsMadeRecursiveOnlyWithoutLoss(t *testing.T) {
	unrolled := func(deepest string) *cdktf.Class {
		leaf := func(inner string) string { return formatBlock("leaf", formatBlock("tip", inner)) }
		return bindPackage(t, cdktf.CDKTF, formatResource("test_r", formatBlock("node", leaf("")+
			formatBlock("node", leaf(deepest)+formatBlock("node", leaf("")+formatBlock("node", "")))))).Classes[0]
	}
	assertEqual(t, []string{findStructName(unrolled(""), "node.node"), findStructName(unrolled(formatAttributes("extra")), "node.node")}, "RNode", "RNodeNode")
}

func TestFoldedShapesAreBoundOnce(t *testing.T) {
	var hcl strings.Builder
	fmt.Fprintf(&hcl, "shape \"s0\" {\n%s}\n", formatAttributes("value"))
	for level := range 12 {
		use := fmt.Sprintf("shape = \"s%d\"\n", level)
		fmt.Fprintf(&hcl, "shape \"s%d\" {\n%s}\n", level+1, formatBlock(fmt.Sprint("a", level), use)+formatBlock(fmt.Sprint("b", level), use))
	}
	c := bindPackage(t, cdktf.CDKTF, hcl.String()+formatResource("test_r", formatBlock("tree", "shape = \"s12\"\n")+formatBlock("small", formatAttributes("value")))).Classes[0]
	assertEqual(t, []int{len(c.Structs)}, 26)
	assertEqual(t, []string{findStructName(c, "tree.a11.a10"), findStructName(c, "tree.b11.a10")}, "RA10", "RA10")
	assertEqual(t, []bool{c.Member("tree").Assignable(), c.Member("tree.a11.b10").Assignable(), c.Member("small").Assignable()}, true, true, false)
}

func TestUnsupportedRuntimeFeaturesAreReported(t *testing.T) {
	hcl := formatResource("test_r", "attribute \"secret\" {\ntype = string\noptional = true\nwrite_only = true\n}\n") +
		"ephemeral \"test_e\" {}\nfunction \"length\" {\nreturns = number\n}\n"
	all := func(*model.Owner) bool { return true }
	old, fork := bindPackage(t, cdktf.CDKTF, hcl), bindPackage(t, cdktf.CDKTN, hcl)
	assertEqual(t, []int{len(old.ListNotes(all)), len(old.Classes), len(fork.ListNotes(all)), len(fork.Classes)}, 3, 2, 0, 3)
	assertEqual(t, []bool{old.Classes[0].Member("secret").WriteOnly, fork.Classes[0].Member("secret").WriteOnly, old.Functions == nil}, false, true, true)
	assertEqual(t, []string{fork.Functions.Methods[0].Name(cdktf.Python)}, "length_of")

	part := fork.SelectOwners(func(o *model.Owner) bool { return o.Kind == model.Ephemeral })
	assertEqual(t, part.Classes, fork.Classes[1:]...)
	assertEqual(t, []bool{part.Functions == nil}, true)
}
