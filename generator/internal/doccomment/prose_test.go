package doccomment_test

import (
	"strings"
	"testing"

	cdktftypescript "github.com/schemagen/schemagen/generator/internal/cdktf/typescript"
	"github.com/schemagen/schemagen/generator/internal/doccomment"
	pulumigo "github.com/schemagen/schemagen/generator/internal/pulumi/golang"
	pulumipython "github.com/schemagen/schemagen/generator/internal/pulumi/python"
	pulumitypescript "github.com/schemagen/schemagen/generator/internal/pulumi/typescript"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

const schema = `
resource "test_big_thing" {
  attribute "sort_by" {
    type     = string
    optional = true
  }
  attribute "name" {
    type     = string
    optional = true
  }
  attribute "create_time" {
    type     = string
    computed = true
  }
  block "boot_disk" {
    nesting = "list"
    attribute "size_gb" {
      type     = number
      optional = true
    }
  }
}
data "test_big_thing" {}
`

func replaceBackticks(text string) string { return strings.ReplaceAll(text, "'", "`") }

func newTestJob(t *testing.T) (*target.Job, *model.Owner) {
	pkg := schematest.LoadPackage(t, schema)
	return &target.Job{Package: pkg}, pkg.Find(model.Resource, "test_big_thing")
}

func renderDescription(t *testing.T, language *target.Target, text string) string {
	job, owner := newTestJob(t)
	owner.Annotations = map[string]*model.FieldAnnotations{"sort_by": {Docs: model.Facts{Description: replaceBackticks(text)}}}
	return doccomment.New(job, language).FormatField(owner, "sort_by", owner.Body.Field("sort_by"))
}

func TestNamesAreTranslatedToTheLanguage(t *testing.T) {
	const text = "Needs 'name', create_time and 'boot_disk.0.size_gb' of a 'test_big_thing' or the 'test_big_thing' data source."
	for language, expected := range map[*target.Target]string{
		nil:                       text,
		pulumitypescript.Target(): "Needs 'name', createTime and 'bootDisks.sizeGb' of a 'BigThing' or the 'getBigThing' data source.",
		pulumipython.Target():     "Needs 'name', create_time and 'boot_disks.size_gb' of a 'BigThing' or the 'get_big_thing' data source.",
		pulumigo.Target():         "Needs 'Name', CreateTime and 'BootDisks.SizeGb' of a 'test.BigThing' or the 'test.LookupBigThing' data source.",
		cdktftypescript.Target():  "Needs 'name', createTime and 'bootDisk.sizeGb' of a 'BigThing' or the 'DataTestBigThing' data source.",
	} {
		if actual := renderDescription(t, language, text); actual != replaceBackticks(expected) {
			t.Errorf("got  %s\nexpected %s", actual, expected)
		}
	}
}

func TestValuesAreNotTranslated(t *testing.T) {
	for _, text := range []string{
		"Possible values are 'size', 'name' and 'create_time'.",
		"Defaults to 'create_time'.",
		"Must be one of 'name' or 'create_time'.",
		"The order.\n* 'create_time': Oldest first.",
		"Set it to 'create_time' for the oldest.",
		`Either "create_time" or {{create_time}}, as https://example.com/create_time says.`,
		"Like 'no_such_field' or 'test_big_thing.main.id'.",
		"Like this:\n'''\ncreate_time = 1\n'''",
	} {
		if actual := renderDescription(t, pulumigo.Target(), text); actual != replaceBackticks(text) {
			t.Errorf("got  %s\nexpected %s", actual, text)
		}
	}
	actual, expected := renderDescription(t, pulumigo.Target(), "~> Only when 'sort_by' is 'create_time', with 'size_gb = 1'."), "> Only when 'SortBy' is 'create_time', with 'SizeGb = 1'."
	if actual != replaceBackticks(expected) {
		t.Errorf("got  %s\nexpected %s", actual, expected)
	}
}

func TestPlainTextDoesNotAllocate(t *testing.T) {
	job, owner := newTestJob(t)
	words, f := doccomment.New(job, pulumigo.Target()), &model.Field{Type: model.StringType, Description: "Nothing here is a name, not even `TRUE`."}
	if allocations := testing.AllocsPerRun(10, func() { words.FormatField(owner, "name", f) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestOwner(t *testing.T) {
	job, owner := newTestJob(t)
	owner.Description = "A thing."
	owner.Page = &model.Page{
		Notes: []model.Section{{Title: "Limits", Text: "Ten."}},
		Examples: []model.Example{
			{Title: "Basic", HCL: "resource \"test_big_thing\" \"a\" {\n  sort_by = \"x\"\n}\n"},
			{Title: "Broken", HCL: "resource {\n"},
		},
		Import: replaceBackticks("Use an 'import' block:\n\n'''tf\nimport {\n}\n'''\n\nOr use 'terraform import':\n\n'''\n$ terraform import test_big_thing.main \"a b\"\n'''"),
	}
	actual := doccomment.New(job, pulumitypescript.Target()).FormatOwner(owner)
	rest := actual
	for _, expected := range []string{
		"A thing.\n\n## Example Usage\n\n### Basic\n\n'''typescript\n", `sortBy: "x"`,
		"### Broken\n\n'''terraform\nresource {\n'''\n\n## Limits\n\nTen.\n\n## Import\n\nOr use 'pulumi import' command:\n\n'''sh\n",
		"$ pulumi import test:index/bigThing:BigThing main ",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, replaceBackticks(expected)); !found {
			t.Fatalf("no %q in its place in:\n%s", expected, actual)
		}
	}
	if rest != "'a b'\n```" {
		t.Errorf("ends with %q", rest)
	}
}

func TestPulumiDescriptionsKeepOneLanguage(t *testing.T) {
	const both = "'''typescript\nts\n'''\n'''python\npy\n'''\n'''csharp\ncs\n'''\n"
	job := &target.Job{Package: &model.Package{Host: model.PulumiHost}}
	for _, c := range []struct {
		language       *target.Target
		text, expected string
	}{
		{pulumipython.Target(), `See <span pulumi-lang-nodejs="aB" pulumi-lang-python="a_b">ab</span>.`, "See a_b."},
		{pulumigo.Target(), `See <span pulumi-lang-nodejs="aB">ab</span>.`, "See ab."},
		{pulumipython.Target(), "A\n\n<!--Start PulumiCodeChooser -->\n" + both + "<!--End PulumiCodeChooser -->\n\nB", "A\n\n'''python\npy\n'''\n\nB"},
		{pulumitypescript.Target(), "{{% examples %}}\n## Use\n{{% example %}}\n" + both + "{{% /example %}}\n{{% /examples %}}", "## Use\n'''typescript\nts\n'''"},
		{pulumipython.Target(), "A\n" + both + "'''yaml\ndata\n'''", "A\n'''python\npy\n'''\n'''yaml\ndata\n'''"},
		{pulumigo.Target(), both + "B", both + "B"},
		{pulumigo.Target(), "A\n{{% examples %}}\n## Use\n{{% example %}}\n" + both + "{{% /example %}}\n{{% /examples %}}", "A"},
	} {
		if actual := doccomment.New(job, c.language).FormatText(nil, replaceBackticks(c.text)); actual != replaceBackticks(c.expected) {
			t.Errorf("got  %q\nexpected %q", actual, c.expected)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("When `sort_by` is `name`, see [test_big_thing](x) data source.\n~> `a.0.b`\n```\n<span pulumi-lang-go=\"x\">y</span>{{% example %}}")
	f.Fuzz(func(t *testing.T, text string) {
		job, owner := newTestJob(t)
		owner.Description, owner.Page = text, &model.Page{Import: text}
		words := doccomment.New(job, pulumigo.Target())
		if actual := words.FormatOwner(owner); actual != words.FormatOwner(owner) {
			t.Errorf("%q is not worded the same twice", text)
		}
		words.FormatField(owner, "boot_disk.size_gb", &model.Field{Type: model.StringType, Description: text})
	})
}

func TestImportLeavesOutTheIdentitySchema(t *testing.T) {
	job, owner := newTestJob(t)
	owner.Page = &model.Page{Import: replaceBackticks("### Identity Schema\n\n#### Required\n\n* 'arn' (String) Its ARN.\n\nMind the region.")}
	if actual := doccomment.New(job, pulumipython.Target()).FormatImportSection(owner); actual != "Mind the region." {
		t.Errorf("got %q", actual)
	}
}
