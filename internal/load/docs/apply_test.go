package docs_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/schemagen/schemagen/internal/load/docs"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// formatFields writes a body from a sketch such as "name size:number rule{ key }".
func formatFields(sketch string) string {
	var hcl strings.Builder
	for word := range strings.FieldsSeq(sketch) {
		if name, opens := strings.CutSuffix(word, "{"); opens {
			fmt.Fprintf(&hcl, "block %q {\nnesting = \"list\"\n", name)
		} else if word == "}" {
			hcl.WriteString("}\n")
		} else {
			name, kind, _ := strings.Cut(word+":string", ":")
			fmt.Fprintf(&hcl, "attribute %q {\ntype = %s\noptional = true\n}\n", name, strings.TrimSuffix(kind, ":string"))
		}
	}
	return hcl.String()
}

func declareOwner(kind, name, sketch string) string {
	return fmt.Sprintf("%s %q {\n%s}\n", kind, name, formatFields(sketch))
}

// newDocsSource takes pairs of a path and its content, in which ' represents a backtick.
func newDocsSource(files ...string) *source.Source {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(replaceBackticks(files[i+1]))}
	}
	return &source.Source{Name: "docs", Prefix: "docs/", IsDirectory: true, Directory: fsys}
}

func replaceBackticks(text string) string { return strings.ReplaceAll(text, "'", "`") }

func loadPackage(t *testing.T, schema string, files ...string) *model.Package {
	t.Helper()
	pkg := schematest.LoadPackage(t, schema)
	if err := docs.Apply(pkg, newDocsSource(files...)).Err(); err != nil {
		t.Fatal(err)
	}
	return pkg
}

func loadResource(t *testing.T, sketch, page string) *model.Owner {
	t.Helper()
	return loadPackage(t, declareOwner("resource", "test_thing", sketch), "r/thing.html.markdown", page).Find(model.Resource, "test_thing")
}

func assertEqual(t *testing.T, actual, expected any) {
	t.Helper()
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("got  %#v\nexpected %#v", actual, expected)
	}
}

func collectDescriptions(owner *model.Owner) map[string]string {
	all := map[string]string{}
	for path, use := range owner.Annotations {
		if path != "" && use.Docs.Description != "" {
			all[path] = strings.ReplaceAll(use.Docs.Description, "`", "'")
		}
	}
	return all
}

const wholePage = `---
subcategory: "Things"
---

# test\_thing

Manages a thing.

-> Mind this.

<div class = "oics-button">
  <a href="https://example.com/open" target="_blank">
    <img alt="Open in Cloud Shell" src="//example.com/open.svg">
  </a>
</div>
## Example Usage - Basic

First this.

'''hcl
resource "test_thing" "a" {}
'''

'''text
output
'''

## Argument Reference

* 'name' - (Required) The name.

### Timeouts

- 'create' - Default is 20 minutes.

## Import

Things can be imported by ID:

'''shell
$ terraform import test_thing.a "{{project}} {{name}}"
'''

## Limits

Ten.
`

func TestPage(t *testing.T) {
	owner := loadResource(t, "name timeouts{ create }", wholePage)
	assertEqual(t, owner.Summary(), "Manages a thing.\n\n-> Mind this.")
	assertEqual(t, collectDescriptions(owner), descriptionsByPath{"name": "The name.", "timeouts.create": "Default is 20 minutes."})
	assertEqual(t, *owner.Page, model.Page{
		Category: "Things",
		Notes:    []model.Section{{Title: "Limits", Text: "Ten."}},
		Examples: []model.Example{
			{Title: "Basic", Text: "First this.", HCL: "resource \"test_thing\" \"a\" {}\n", Pos: model.Position{File: "docs/r/thing.html.markdown", Line: 21}},
			{Text: "```text\noutput\n```"},
		},
		Import:    "Things can be imported by ID:\n\n```shell\n$ terraform import test_thing.a \"{{project}} {{name}}\"\n```",
		ImportIDs: []string{"{{project}} {{name}}"},
		Timeouts:  []model.Timeout{{Operation: "create", Default: "20 minutes"}},
	})
}

func TestPageEncodings(t *testing.T) {
	schema := declareOwner("resource", "test_thing", "name")
	expected := loadResource(t, "name", wholePage)
	wide := "\xff\xfe" + strings.Join(strings.Split(replaceBackticks(wholePage), ""), "\x00") + "\x00"
	for path, content := range map[string]string{
		"resources/thing.md":                 "\ufeff" + strings.ReplaceAll(wholePage, "\n", "\r\n"),
		"Resources/Thing.MD":                 wide,
		"website/docs/r/test_thing.markdown": wholePage,
	} {
		actual := loadPackage(t, schema, path, content).Find(model.Resource, "test_thing")
		actual.Page.Examples[0].Pos.File = expected.Page.Examples[0].Pos.File
		assertEqual(t, actual.Annotations, expected.Annotations)
		assertEqual(t, actual.Page, expected.Page)
	}
}

func TestFacts(t *testing.T) {
	for _, c := range []struct {
		kind, text string
		expected   model.Facts
	}{
		{"string", "Possible values are 'a', 'b' and 'c'. Defaults to 'a'.", model.Facts{Default: `"a"`, OneOf: []model.Value{`"a"`, `"b"`, `"c"`}}},
		{"string", "Valid values:\n  * 'a': First.\n  * 'b': Second.", model.Facts{OneOf: []model.Value{`"a"`, `"b"`}}},
		{"number", "Default value is 30. Valid values: '1' to '60'.", model.Facts{Default: "30"}},
		{"bool", "Is it on? Defaults to 'true'.", model.Facts{Default: "true"}},
		{"string", "Changing this forces a new Thing to be created.", model.Facts{Replaces: model.Yes}},
		{"string", "(ForceNew) The name.", model.Facts{Replaces: model.Yes}},
		{"string", "Changing this from 'a' to 'b' forces a new resource.", model.Facts{}},
		{"string", "Changing this forces a new resource when it is empty.", model.Facts{}},
		{"string", "Defaults to 'a' when 'other' is set.", model.Facts{}},
		{"string", "Defaults to the name of the project.", model.Facts{}},
		{"string", "Possible values are 'a', 'b', etc.", model.Facts{}},
		{"string", "Valid values are 'a | b-c'.", model.Facts{OneOf: []model.Value{`"a"`, `"b-c"`}}},
		{"number", "Valid values are ' 2|14'.", model.Facts{OneOf: []model.Value{"2", "14"}}},
		{"string", "Valid values: 'a' | 'b'|'|'", model.Facts{OneOf: []model.Value{`"a"`, `"b"`, `"|"`}}},
		{"string", "Valid values are '^(a|b)$'.", model.Facts{}},
		{"string", "One of 'x' or 'other'.", model.Facts{}},
	} {
		actual := loadResource(t, "other x:"+c.kind, referenceHeader+"* 'x' - (Optional) "+c.text).Annotations["x"].Docs
		if actual.Description = ""; !reflect.DeepEqual(actual, c.expected) {
			t.Errorf("%s: got %v, expected %v", c.text, actual, c.expected)
		}
	}
}

func TestOnePageForSeveralResources(t *testing.T) {
	schema := declareOwner("resource", "test_iam_member", "member") + declareOwner("resource", "test_iam_policy", "policy")
	page := "# IAM\n"
	for _, name := range []string{"member", "policy"} {
		page += "## test_iam_" + name + "\n'''hcl\nresource \"test_iam_" + name + "\" \"a\" {}\n'''\n"
	}
	page += "## Argument Reference\n* 'member' - (Required) Who.\n* 'policy' - (Required) What.\n" +
		"## Import\n'''\nterraform import test_iam_member.a m\nterraform import test_iam_policy.a p\n'''\n"
	pkg := loadPackage(t, schema, "r/iam.md", page)
	policy := pkg.Find(model.Resource, "test_iam_policy")
	assertEqual(t, collectDescriptions(policy), descriptionsByPath{"policy": "What."})
	assertEqual(t, policy.Page.ImportIDs, []string{"p"})
	assertEqual(t, len(policy.Page.Examples), 1)
	assertEqual(t, len(docs.Check(pkg, newDocsSource("r/iam.md", page)).Findings), 0)
}

func TestDataSourceThatRefersToItsResource(t *testing.T) {
	pkg := loadPackage(t, declareOwner("resource", "test_thing", "name size")+declareOwner("data", "test_thing", "name size"),
		"r/thing.md", referenceHeader+"* 'name' - (Required) To create.\n* 'size' - (Optional, ForceNew) How big.",
		"d/thing.md", referenceHeader+"* 'name' - (Required) To find.\n## Attributes Reference\nSee the 'test_thing' resource.")
	data := pkg.Find(model.DataSource, "test_thing")
	assertEqual(t, collectDescriptions(data), descriptionsByPath{"name": "To find.", "size": "How big."})
	assertEqual(t, data.Annotations["size"].Docs.Replaces, model.Unknown)
}

func TestCheck(t *testing.T) {
	files := []string{"r/thing.md", referenceHeader + "* 'name' - (Required) Name.\n* 'enable_tls' - (Optional) TLS.\n* 'name' - Again.", "r/othr.md", "# Other\n\nCaf\xe9"}
	pkg := loadPackage(t, declareOwner("resource", "test_thing", "name tls_enabled")+declareOwner("resource", "test_other", ""), files...)
	report := docs.Check(pkg, newDocsSource(files...))
	assertEqual(t, []int{report.Fields, report.Described}, []int{2, 1})
	for _, expected := range []string{
		"docs/r/thing.md:7: warning: test_thing.enable_tls is documented, and the schema lacks it\n  fix: did you mean \"tls_enabled\"?",
		"docs/r/thing.md:6: note: test_thing.tls_enabled has no description",
		"docs/r/othr.md:1: warning: the page matches no resource",
		`did you mean "test_other"?`,
		"test_other has no page",
		"docs/r/thing.md:8: note: test_thing.name is documented twice",
		"docs/r/othr.md:3: warning: the page is not UTF-8",
	} {
		if !strings.Contains(append(report.Findings, docs.Apply(pkg, newDocsSource(files...))...).Error(), expected) {
			t.Errorf("no %q in:\n%v", expected, report.Findings)
		}
	}
}

func TestInvalidInputIsRejected(t *testing.T) {
	terraform := schematest.LoadPackage(t, declareOwner("resource", "test_thing", ""))
	for expected, diagnostics := range map[string]model.Diagnostics{
		"holds no provider docs": docs.Apply(terraform, newDocsSource("README.md", "Hello")),
		"must be a directory":    docs.Apply(terraform, &source.Source{Name: "page.md"}),
		"save it as UTF-8":       docs.Apply(terraform, newDocsSource("r/thing.md", "#\x00 \x00")),
		"at most 16 MiB":         docs.Apply(terraform, newDocsSource("r/thing.md", strings.Repeat(" ", 17<<20))),
		"has no _index.md":       docs.Apply(&model.Package{Host: model.PulumiHost}, newDocsSource("r/thing.md", "")),
	} {
		if diagnostics.Err() == nil || !strings.Contains(diagnostics.Error(), expected) {
			t.Errorf("expected an error with %q, got %v", expected, diagnostics)
		}
	}
}

var mixedSchema = declareOwner("resource", "test_thing",
	"a b:number name sort id rule{ name kind action{ name } } in{ tls{ key } } out{ tls{ key } } left{ k } timeouts{ create }")

// assertOnlySchemaPaths reads any page, which must not crash and must add no path.
func assertOnlySchemaPaths(t *testing.T, pkg *model.Package, page string) {
	owner, known := pkg.Find(model.Resource, "test_thing"), map[string]bool{"": true}
	owner.Body.Walk("", func(path string, _ *model.Field) bool { known[path] = true; return true })
	src := newDocsSource("r/thing.md", page)
	if docs.Apply(pkg, src).Err() != nil {
		return
	}
	docs.Check(pkg, src)
	for path := range owner.Annotations {
		if !known[path] {
			t.Fatalf("%s is described, and is not in the schema:\n%s", path, page)
		}
	}
}

func TestShuffledPages(t *testing.T) {
	pkg, random := schematest.LoadPackage(t, mixedSchema), rand.New(rand.NewPCG(1, 2))
	lines := strings.Split(wholePage+"* 'a' - Valid values:\n  * 'a'\n* 'b' - Defaults to '1'. Must be one of '1', '2'.", "\n")
	for _, c := range dialects {
		lines = append(lines, strings.Split(c.reference, "\n")...)
	}
	for range 400 {
		page := referenceHeader
		for range 30 {
			line := lines[random.IntN(len(lines))]
			if random.IntN(4) == 0 {
				line = strings.Repeat(" ", random.IntN(6)) + line[:random.IntN(len(line)+1)]
			}
			page += line + "\n"
		}
		assertOnlySchemaPaths(t, pkg, page)
	}
}

func FuzzApply(f *testing.F) {
	f.Add(wholePage)
	for _, c := range dialects {
		f.Add(referenceHeader + c.reference)
	}
	f.Fuzz(func(t *testing.T, page string) {
		assertOnlySchemaPaths(t, schematest.LoadPackage(t, mixedSchema), page)
	})
}
