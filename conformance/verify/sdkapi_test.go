package verify_test

import (
	"html"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/randomschema"
	"github.com/schemagen/schemagen/conformance/internal/surface"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/generator"
)

// runtimeMembers matches the declarations that every symbol of an SDK has alike, which a description leaves out.
var runtimeMembers = map[string]*regexp.Regexp{
	diff.PulumiPython:     regexp.MustCompile(`\((resource_name|opts|id|__props__)\)$|(outputs\.\w+|Result\w*)\.__init__`),
	diff.PulumiTypeScript: regexp.MustCompile(`\.(__pulumiType|isInstance(\(obj\))?)$`),
	diff.PulumiGo:         regexp.MustCompile(`\.(ElementType|To[^.]*Output(WithContext)?|Elem|Index|MapIndex)(\(\w*\))?$|Ptr(\(v\))?$`),
	diff.CDKTFTypeScript:  regexp.MustCompile(`\.(tfResourceType|internalValue|generateConfigForImport|constructor)(\(\w+\))?$`),
	diff.CDKTFPython: regexp.MustCompile(`\.(TF_RESOURCE_TYPE|internal_value)$|` +
		`__init__\((connection|count|depends_on|for_each|lifecycle|provider|provisioners)\)$`),
	diff.CDKTFGo: regexp.MustCompile(`_(Override|TfResourceType|GenerateConfigForImport|Is\w+)(\(\w+\))?$|` +
		`ConfigA*\.(Connection|Count|DependsOn|ForEach|Lifecycle|Provider|Provisioners)$`),
}

// listDescribedSchemas returns the schemas of the goldens, and a random one of each host.
func listDescribedSchemas(t *testing.T) []string {
	schemas, err := filepath.Glob(harness.GetRootPath("schemas", "*", "package.hcl"))
	harness.Must(t, err)
	for i := range schemas {
		schemas[i] = filepath.Dir(schemas[i])
	}
	for _, generate := range []func(uint64) ([]byte, error){randomschema.Dump, randomschema.GeneratePulumiSchema} {
		content, err := generate(2)
		harness.Must(t, err)
		schemas = append(schemas, filepath.Join(t.TempDir(), "odd-1.0.0.json"))
		harness.WriteFile(t, schemas[len(schemas)-1], string(content))
	}
	return append(schemas, harness.GetRootPath("schemas", "cloud", "2.0.0"), filepath.Join("testdata", "pulumigenerics", "shop.yaml"))
}

func TestDescriptionsEqualGeneratedCode(t *testing.T) {
	directories, described := map[string][]string{}, map[string][]surface.Surface{}
	for _, schema := range listDescribedSchemas(t) {
		pkg, _, err := schemagen.Load(schema, schemagen.SourceOptions{})
		harness.Must(t, err)
		job, out := generator.NewJob(pkg), t.TempDir()
		_, err = schemagen.Generate(pkg, schemagen.GenerateOptions{Out: out})
		harness.Must(t, err)
		for _, sdk := range job.SDKs {
			api, err := job.API(sdk)
			harness.Must(t, err)
			directories[sdk.ID], described[sdk.ID] = append(directories[sdk.ID], filepath.Join(out, sdk.ID)), append(described[sdk.ID], surface.ConvertDescription(api))
		}
	}
	for target, boilerplate := range runtimeMembers {
		t.Run(target, func(t *testing.T) {
			for i, declared := range surface.Read(t, target, directories[target]...) {
				checkAllSymbolsAreDescribed(t, i, declared, described[target][i], boilerplate)
				for name, typ := range described[target][i] {
					// A Python struct without inputs inherits its constructor, and a Go variant's constructor is described by name.
					actual, isDeclared := declared[name]
					if (!isDeclared || actual != typ) && (isDeclared || !strings.HasSuffix(name, ".__init__")) && (typ != "" || actual != name[strings.LastIndex(name, ".")+1:]+"Input") {
						t.Errorf("schema %d: %s is described as %q, and declared (%t) as %q", i, name, typ, isDeclared, actual)
					}
				}
				checkSiteTypes(t, filepath.Join(directories[target][i], "..", "site"), target, declared)
			}
		})
	}
}

func checkAllSymbolsAreDescribed(t *testing.T, schemaIndex int, declared, described surface.Surface, boilerplate *regexp.Regexp) {
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		if _, isDescribed := described[name]; !isDescribed && !boilerplate.MatchString(name) {
			t.Errorf("schema %d: %s is declared as %q, and not described", schemaIndex, name, declared[name])
		}
	}
}

var (
	siteOption  = regexp.MustCompile(`<option value="([^"]*)"`)
	siteType    = regexp.MustCompile(`<code class="type">(.*?)</code>`)
	siteVariant = regexp.MustCompile(`<span data-l="(\w+)">(.*?)</span>`)
)

// findLanguageMark returns the value of data-l for target, which is its index in the site's language selector.
func findLanguageMark(t *testing.T, site, target string) string {
	page, err := os.ReadFile(filepath.Join(site, "index.html"))
	harness.Must(t, err)
	options := siteOption.FindAllStringSubmatch(string(page), -1)
	return strconv.Itoa(slices.IndexFunc(options, func(option []string) bool { return option[1] == target }))
}

// checkSiteTypes expects each type that the site shows for target to be that of a declaration.
func checkSiteTypes(t *testing.T, site, target string, declared surface.Surface) {
	mark := findLanguageMark(t, site, target)
	types, count := map[string]bool{"notavailable": true}, 0
	if target == diff.PulumiGo {
		// A resource inherits its id from the runtime.
		types[surface.Normalize(reflect.TypeOf((*pulumi.CustomResourceState).ID).Out(0).String())] = true
	}
	for _, typ := range declared {
		types[strings.TrimPrefix(typ, "?")] = true
	}
	harness.Must(t, filepath.WalkDir(site, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		page, err := os.ReadFile(path)
		for _, cell := range siteType.FindAllStringSubmatch(string(page), -1) {
			for _, variant := range siteVariant.FindAllStringSubmatch(cell[1], -1) {
				if !strings.Contains(variant[1], mark) {
					continue
				}
				count++
				if typ := html.UnescapeString(strings.ReplaceAll(variant[2], "<wbr>", "")); !types[surface.Normalize(typ)] {
					t.Errorf("%s shows the type %s, which the SDK does not declare", filepath.Base(path), typ)
				}
			}
		}
		return err
	}))
	if count == 0 {
		t.Errorf("%s shows no type", site)
	}
}
