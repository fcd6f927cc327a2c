package docs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/load/docs"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func TestNameInAnyInlineForm(t *testing.T) {
	for _, name := range []string{
		"'door_id'", "**door_id**", "**'door_id'**", "_'door_id'_", "__door_id__", "*door_id*", "[door_id](#door)", "['door_id'](#door)",
		"[**'door_id'**](#door)", "**['door_id'](#door)**", "<code>door_id</code>", `<a href="#door">'door_id'</a>`, "**door_id:**", `door\_id`,
	} {
		for _, space := range []string{" ", "\u00a0"} {
			owner := loadResource(t, "door_id", referenceHeader+strings.ReplaceAll("* "+name+" - (Optional) The door.", " ", space))
			if actual := collectDescriptions(owner)["door_id"]; actual != "The door." {
				t.Errorf("%s with space %q gives %q", name, space, actual)
			}
		}
	}
}

func TestIntroductionEndsThePrecedingField(t *testing.T) {
	owner := loadResource(t, "payer acl", referenceHeader+"* 'payer' - (Optional) Who pays.\n\nThese arguments are deprecated:\n\n~> Not tracked.\n\n* 'acl' - (Optional) Who reads.")
	assertEqual(t, collectDescriptions(owner), map[string]string{"payer": "Who pays.", "acl": "Who reads."})
	assertEqual(t, owner.Page.Notes, []model.Section{{Text: "~> Not tracked.\n\nThese arguments are deprecated: `acl`."}})
}

func TestBlockThatRefersToAnother(t *testing.T) {
	owner := loadResource(t, "stalls front{ width } side{ width } back{ width }", referenceHeader+`* 'front' - (Optional) A door.
* 'back' - (Optional) Same structure as 'side'.

### 'horse'-only Parameters

* 'stalls' - (Optional) A count.

### 'side' Block

* 'width' - (Optional) How wide. Defaults to '2'.

### 'front' Block

The arguments are the same as for 'side'.
`)
	assertEqual(t, collectDescriptions(owner)["stalls"], "A count.")
	assertEqual(t, owner.Annotations["side.width"].Docs.Default, model.Value(`"2"`))
	for _, path := range []string{"front.width", "back.width"} {
		assertEqual(t, owner.Annotations[path].Docs, model.Facts{Description: "How wide. Defaults to `2`."})
	}
}

func TestInheritedTextKeepsTheOwnDescription(t *testing.T) {
	schema := strings.Replace(declareOwner("resource", "test_thing", "sink{ filter{ mode } } source{ filter{ mode } }"), "optional = true", "optional = true\ndescription = \"Own.\"", 1)
	owner := loadPackage(t, schema, "r/thing.md", referenceHeader+"The 'source.filter' block supports:\n\n* 'mode' - (Optional) Theirs.").Find(model.Resource, "test_thing")
	assertEqual(t, collectDescriptions(owner), map[string]string{"source.filter.mode": "Theirs."})
}

func TestContinuedImportCommand(t *testing.T) {
	owner := loadResource(t, "", "## Import\n\n'''sh\nterraform import \\\n  test_thing.a \\\n  z/a\nterraform import test_thing.b z/b # a comment\nterraform import test_thing.c \"z #c\" # a comment\n'''")
	assertEqual(t, owner.Page.ImportIDs, []string{"z/a", "z/b", "z #c"})
}

func TestSchemaOverridesStaleDocs(t *testing.T) {
	const stale = "The colour. Defaults to 'red'. Possible values are 'red' and 'blue'."
	for _, c := range []struct {
		schema, description string
		defaultValue        model.Value
	}{
		{"description = \"Defaults to `red`.\"", stale, `"red"`},
		{"description = \"Paint. Defaults to `blue`.\"", "The colour. Possible values are 'red' and 'blue'. Defaults to 'blue'.", `"blue"`},
		{`default = "blue"`, "The colour. Possible values are 'red' and 'blue'.", `"blue"`},
		{`one_of = ["red"]`, "The colour. Defaults to 'red'.", `"red"`},
		{`description = "Changing this forces a new resource."`, stale + " Changing this forces a new resource.", `"red"`},
	} {
		schema := strings.Replace(declareOwner("resource", "test_thing", "colour"), "optional = true", "optional = true\n"+c.schema, 1)
		pkg := loadPackage(t, schema, "r/thing.md", referenceHeader+"* 'colour' - (Optional) "+stale)
		for range 2 {
			docs.ReconcileFacts(pkg)
			owner := pkg.Find(model.Resource, "test_thing")
			facts := owner.Resolve("colour", owner.Body.Field("colour"))
			assertEqual(t, facts.Description, replaceBackticks(c.description))
			assertEqual(t, facts.Default, c.defaultValue)
		}
	}
}

func TestSuggestionsRespectBudget(t *testing.T) {
	const pageCount = 1000
	var schema strings.Builder
	var files []string
	for i := range pageCount {
		fmt.Fprintf(&schema, "resource \"test_thing%04d\" {}\n", i)
		files = append(files, fmt.Sprintf("r/thing%04dx.md", i), "Text.")
	}
	unmatched, suggested := 0, 0
	for _, finding := range docs.Check(schematest.LoadPackage(t, schema.String()), newDocsSource(files...)).Findings {
		if strings.Contains(finding.Message, "matches no") {
			unmatched++
		}
		if strings.HasPrefix(finding.Fix, "did you mean") {
			suggested++
		}
	}
	assertEqual(t, []int{unmatched, suggested}, []int{pageCount, 100})
}

func TestHeadingWithOtherWordsNamesItsBlock(t *testing.T) {
	owner := loadResource(t, "hana{ url } mongodb{ url } mongodbatlas{ url } redshift{ url }", referenceHeader+`
### SAP HanaDB Options

* 'url' - (Required) Of Hana.

### MongoDB Atlas Options

* 'url' - (Required) Of Atlas.

### AWS Redshift Options

* 'url' - (Required) Of Redshift.
`)
	assertEqual(t, collectDescriptions(owner), map[string]string{"hana.url": "Of Hana.", "mongodbatlas.url": "Of Atlas.", "redshift.url": "Of Redshift."})
}
