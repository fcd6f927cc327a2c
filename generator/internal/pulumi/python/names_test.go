package python

import (
	"strings"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func TestPythonName(t *testing.T) {
	var actual []string
	for wire := range strings.FieldsSeq("ipv6Cidr podIPs HTTPServer SHA256Sum lambda print $ref 2fa __class__ _name café") {
		actual = append(actual, FormatName(wire))
	}
	expectNames(t, actual, "ipv6_cidr pod_ips http_server sha256_sum lambda_ print_ _ref _2fa _class__ _name_ cafe")
}

func TestPythonFieldsAgreeAcrossViews(t *testing.T) {
	r := &pulumi.Resource{
		Inputs:  []*pulumi.Property{{Name: "foo_bar"}, {Name: "opts"}},
		Outputs: []*pulumi.Property{{Name: "exists"}, {Name: "fooBar"}, {Name: "getProvider"}},
	}
	var actual []string
	for _, p := range append(r.Inputs, r.Outputs...) {
		actual = append(actual, NameResourceFields(r).Argument(p))
	}
	_, get, exists := NameResourceMethods(r)
	expectNames(t, append(actual, get, exists), "foo_bar_ opts_ exists foo_bar get_provider_ get exists_")
}

func TestPythonEnumMembers(t *testing.T) {
	e := &pulumi.Enum{Name: "Op"}
	for _, value := range []model.Value{`""`, `"*"`, `"<="`, `">"`, `1`, `0.5`, `"a"`, `"A"`, `"sea-green"`} {
		e.Values = append(e.Values, model.EnumValue{Value: value})
	}
	expectNames(t, NameEnumMembers(e), "EMPTY ASTERISK OP_ OP_2 ONE OP_0_5 A A_ SEA_GREEN")
}

func TestDerivedNameIsRenamedOnCollision(t *testing.T) {
	p := bindSchema(t, `resource "test_acl" { block "rule" { nesting = "single" } } resource "test_acl_rule" {}
		resource "test_outputs" {}; data "test_app" { attribute "id" { type = string; computed = true } }; data "test_app_output" {}`)
	py, err := BindPython(p)
	if err != nil {
		t.Fatal(err)
	}
	expectNames(t, []string{
		py.Decl(&p.Objects[0].Symbol).Args, py.Decl(&p.Resources[1].Symbol).Args, py.Decl(&p.Resources[2].Symbol).File,
		py.Decl(&p.Functions[0].Symbol).OutputForm, py.Decl(&p.Functions[1].Symbol).Name,
	}, "AclRuleArgs AclRuleInitArgs outputs_ get_app_output_ get_app_output")
}

func TestUnsupportedSettingsAreReported(t *testing.T) {
	p := bindSchema(t, `package "p" { host = "pulumi"; language = {python = {readme = "r", inputTypes = "some", off = false, list = [1]}} }`+
		`resource "p:m:R" { attribute "a" { type = string; optional = true; language = {python = {mapCase = true}, go = {other = 1}} } }`)
	var actual []string
	for _, note := range pythonLanguage.ReportUnsupportedSettings(p) {
		actual = append(actual, strings.TrimPrefix(note.Message, "pulumi-python does not honour the setting "))
	}
	expectNames(t, actual, `"language.python.inputTypes" "language.python.list" "properties.*.language.python.mapCase"`)
}

func bindSchema(t *testing.T, hcl string) *pulumi.Package {
	t.Helper()
	bound, err := pulumi.Bind(schematest.LoadPackage(t, strings.NewReplacer(";", "\n", "{ ", "{\n", " }", "\n}\n").Replace(hcl)))
	if err != nil {
		t.Fatal(err)
	}
	return bound
}

func expectNames(t *testing.T, actual []string, expected string) {
	t.Helper()
	if joined := strings.Join(actual, " "); joined != expected {
		t.Errorf("got  %s\nexpected %s", joined, expected)
	}
}
