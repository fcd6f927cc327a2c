package canonical_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

func requireValue[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openSource(t *testing.T, name string) *source.Source {
	src := requireValue(source.Open(name, nil))
	t.Cleanup(src.Close)
	return src
}

func readPackage(t *testing.T, name string) *model.Package {
	t.Helper()
	pkg, diagnostics := canonical.Read(openSource(t, name))
	if diagnostics != nil {
		t.Fatal(diagnostics)
	}
	return pkg
}

func saveFiles(t *testing.T, files canonical.Files) string {
	dir := t.TempDir()
	for path, content := range files {
		requireValue(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o777))
		requireValue(0, os.WriteFile(filepath.Join(dir, path), []byte(content), 0o666))
	}
	return dir
}

func writeAndReadPackage(t *testing.T, pkg *model.Package) *model.Package {
	t.Helper()
	dir := saveFiles(t, canonical.Write(pkg))
	again := readPackage(t, dir)
	if difference := schematest.FindDifference(pkg, again); difference != "" {
		t.Errorf("%s changed: %s", pkg.Name, difference)
	}
	if changed, _, err := canonical.FormatFiles(openSource(t, dir), true); changed != nil || err != nil {
		t.Errorf("written unformatted: %v %v", changed, err)
	}
	return again
}

func listRepositorySchemas() (names []string) {
	for _, pattern := range []string{"../../schemas/*/package.hcl", "../../schemas/*/*/package.hcl"} {
		for _, path := range requireValue(filepath.Glob(pattern)) {
			names = append(names, filepath.Dir(path))
		}
	}
	return names
}

// A field that is added to the model fails this test until the format carries it and a sample sets it.
func TestEveryModelFieldRoundTrips(t *testing.T) {
	set, followed := map[string]bool{}, map[any]bool{}
	var visit func(v reflect.Value)
	visit = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer:
			if !v.IsNil() && !followed[v.Interface()] {
				followed[v.Interface()] = true
				visit(v.Elem())
			}
		case reflect.Slice, reflect.Array, reflect.Map:
			for _, item := range v.Seq2() {
				visit(item)
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				name := v.Type().Name() + "." + field.Name
				set[name] = set[name] || !value.IsZero()
				visit(value)
			}
		}
	}
	for _, name := range append(listRepositorySchemas(), requireValue(filepath.Glob("testdata/*.hcl"))...) {
		visit(reflect.ValueOf(writeAndReadPackage(t, readPackage(t, name))))
	}
	// These describe how a package was loaded, and are not part of a schema.
	for _, name := range []string{"Package.VersionOrigin", "VersionOrigin.Source", "VersionOrigin.Location", "Package.DependencySchemas"} {
		delete(set, name)
	}
	for name, isSet := range set {
		if !isSet {
			t.Errorf("no sample carries model.%s through canonical HCL", name)
		}
	}
}

func TestRepositorySchemasAreFormatted(t *testing.T) {
	if changed, _, err := canonical.FormatFiles(openSource(t, "../../schemas"), true); changed != nil || err != nil {
		t.Errorf("run schemagen fmt schemas: %v %v", changed, err)
	}
}

func TestSpecialCharactersRoundTrip(t *testing.T) {
	for _, text := range []string{
		"\n", "ends in breaks\n\n", "  indented\n  throughout", "EOT\n  EOT \nx", "$${a} %%{b} ${c}\n%{d}", "a\n \u0301b", "tab\there\x00",
		strings.Repeat("line\n", 20_000), strings.Repeat("$% ", 20_000), "```hcl\nfence\n```", "## Heading\n\n<!-- note -->\n",
	} {
		pkg := schematest.LoadPackage(t, `resource "test_a" {}`)
		owner := pkg.Owners[0]
		pkg.Description, owner.Description, owner.Aliases = text, text, []string{text}
		owner.Page = &model.Page{Import: text, Examples: []model.Example{{Text: text}, {HCL: text + "\n"}}, Notes: []model.Section{{Text: text}}}
		owner.Annotations = map[string]*model.FieldAnnotations{"": {Override: model.Facts{Description: text}, Docs: model.Facts{Description: text}}}
		writeAndReadPackage(t, pkg)
	}
}

func TestRepeatedShapesAreWrittenOnce(t *testing.T) {
	files := canonical.Write(readPackage(t, "../../schemas/awkward"))
	if written := files["resources/awkward_firewall.hcl"] + files["shapes/awkward_firewall.hcl"]; strings.Count(written, "block \"") > 60 {
		t.Errorf("over 500 blocks were not shared:\n%s", written)
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	for path := range canonical.Write(readPackage(t, "testdata/terraform.hcl")) {
		if seen[strings.ToLower(path)] || strings.Contains(path, "..") {
			t.Errorf("unsafe path %q", path)
		}
		seen[strings.ToLower(path)] = true
	}
	if len(seen) != 6 {
		t.Errorf("got %v", seen)
	}
}
