package canonical_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

func TestInvalidFactsAreRejected(t *testing.T) {
	for arguments, expected := range map[string]string{
		"min = 2; max = 1.5":             "min above max",
		`min = "1"`:                      "a number",
		"min_length = 2; max_length = 1": "min_length above max_length",
		`pattern = "("`:                  "invalid pattern",
		`exactly_one_of = ["a", "b"]`:    "a list of groups",
		"at_least_one_of = [[]]":         "empty group",
		"successor_inverted = true":      "no successor path",
		`probed = ["defualt"]`:           `did you mean "default"?`,
		"min_lenth = 1":                  `did you mean "min_length"?`,

		`successor = "b"; successor_values = [[1]]`:            "a list of pairs",
		`successor = "b"; successor_values = [[1, 2], [1, 3]]`: "twice",
	} {
		diagnostics := readDiagnostics(terraformPackage + formatAttribute("type = any; optional = true; "+arguments))
		if diagnostics.Err() == nil || !strings.Contains(diagnostics.Error(), expected) {
			t.Errorf("%s: got %q, expected %q", arguments, diagnostics, expected)
		}
	}
}

func TestRandomProvenanceRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var interner model.Interner
		shape := interner.Shape(nil)
		for range 3 {
			var fields []model.Field
			for i := range 9 {
				f := model.Field{Name: "f" + strconv.Itoa(i), Type: model.StringType, Optional: i > 0, Computed: i == 0,
					Replaces: model.Tristate(random.IntN(3)),
					Probed:   model.FactSet(random.Uint32()) & model.AllFacts}
				if i > 6 {
					f.Syntax, f.Type = model.Block, &model.Type{Kind: model.Object, Shape: shape}
				}
				fields = append(fields, f)
			}
			shape = interner.Shape(fields)
		}
		pkg := schematest.LoadPackage(t, `resource "test_a" {}`)
		pkg.Owners[0].Body = shape
		writeAndReadPackage(t, pkg)
	}
}

func TestCommonProvenanceIsWrittenOnce(t *testing.T) {
	pkg := readPackage(t, "../../schemas/mail")
	if name := pkg.Find(model.Resource, "mail_queue").Body.Field("name"); !name.Probed.Has(model.DefaultFact) || !name.Probed.Has(model.PatternFact) {
		t.Errorf("probed facts are %v", name.Probed.Names())
	}
	if written := canonical.Write(pkg)["resources/mail_queue.hcl"]; strings.Count(written, "probed") != 3 {
		t.Errorf("expected provenance on the resource and on one field:\n%s", written)
	}
}

func TestShapeGroupsAreInherited(t *testing.T) {
	pkg := schematest.LoadPackage(t, `
shape "named" { exactly_one_of = [["a", "b"]] }
resource "test_a" {
  shape          = "named"
  exactly_one_of = [["c"]]
  block "inner" { shape = "named" }
}`)
	owner := pkg.Owners[0]
	if len(owner.GetConstraints().ExactlyOneOf) != 2 || len(owner.Body.Field("inner").GetConstraints().ExactlyOneOf) != 1 {
		t.Errorf("groups are %v", owner.Constraints)
	}
}

func TestOverridesFileTakesPrecedence(t *testing.T) {
	pkg := readPackage(t, "../../schemas/mail")
	diagnostics := canonical.ApplyOverrides(pkg, &source.Source{Name: "x.hcl", Data: []byte(`
override "data.mail_spool" { successor = "mail_queues" }
override "mail_queue" {
  field "priority" { successor = "region" }
}`)})
	if diagnostics != nil {
		t.Fatal(diagnostics)
	}
	for expected, actual := range map[string]*model.Successor{
		"mail_queue":  pkg.FindSuccessor(model.Resource, "mail_spool", ""),
		"mail_queues": pkg.FindSuccessor(model.DataSource, "mail_spool", ""),
		"region":      pkg.FindSuccessor(model.Resource, "mail_queue", "priority"),
	} {
		if actual == nil || actual.Path != expected {
			t.Errorf("successor is %v, expected %s", actual, expected)
		}
	}
	if canonical.ApplyOverrides(pkg, &source.Source{Name: "x.hcl", Data: []byte(`resource "r" {}`)}).Err() == nil {
		t.Error("a resource block was accepted")
	}
}
