package load

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const dump = `{
  "format_version": "1.0",
  "provider_schemas": {"example.com/acme/cloud": {"resource_schemas": {"cloud_disk": {"block": {"description": "Né."}}}}}
}
`

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFileEncodings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mes schémas", "SCHEMA.JSON")
	expected, _ := ReadPackage(writeFile(t, path, dump), Options{})
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(dump, "\n", "\r\n"))
	for name, content := range map[string]string{"byte-order mark": "\ufeff" + dump, "PowerShell redirect": utf16} {
		if actual, diagnostics := ReadPackage(writeFile(t, path, content), Options{}); actual == nil || !reflect.DeepEqual(actual, expected) {
			t.Errorf("%s changed the result: %v", name, diagnostics)
		}
	}
}

func TestUnsupportedFileKindIsReported(t *testing.T) {
	for content, expected := range map[string]string{
		"":                                 "an empty file",
		"\x7fELF\x00\x00":                  "a program",
		"\xcf\xfa\xed\xfe\x0c\x00\x00\x01": "a program",
		"{\x00\"\x00":                      "UTF-16 without",
		"\x1f\x8b\x08\x00":                 "an archive",
		"[command]terraform providers schema -json\n" + dump:     "JSON with other text",
		"resource \"cloud_disk\" \"a\" {\n}\n":                   "Terraform configuration",
		"resource \"cloud_disk\" {\n}\n":                         "there is no package block",
		"Warning: overrides are in effect\n\nText.\n" + dump:     "JSON with other text",
		"10:00:00.123 STDOUT tofu: " + dump:                      "JSON with other text",
		"{\"@level\":\"info\"}\n" + dump:                         "JSON with other text",
		"warning: A new version is available.\n{\"name\":\"p\"}": "JSON with other text",
		"Error: Inconsistent dependency lock file\n\nText.\n":    "error output",
		"\xff\xfe{\x00}":                                "malformed UTF-16",
		"\xff\xfe{\x00\x00\xd8}\x00":                    "unpaired surrogate at byte 4",
		"\xff\xfe\x00\x00{\x00\x00\x00":                 "UTF-32",
		"# Notes\n\nSome words.\n":                      "neither HCL",
		"name: site\nruntime: go\n":                     "a Pulumi project",
		`{"name":"sdk","types":"a.d.ts","main":"a.js"}`: "an npm package",
		`{"format_version":"1.0"}`:                      "an empty dump",
		`{"format_version":"1.2","terraform_version":"1.9.0","planned_values":{}}`: "a Terraform plan",
		`{"version":4,"terraform_version":"1.9.0","resources":[],"lineage":"x"}`:   "Terraform state",
		`{"version":3,"deployment":{}}`:                                            "a Pulumi stack export",
	} {
		if _, diagnostics := ReadPackage("-", Options{Stdin: strings.NewReader(content)}); !strings.Contains(diagnostics.Error(), expected) {
			t.Errorf("%q: got %q, expected %q", content, diagnostics, expected)
		}
	}
}

func TestDocsCannotComeFromStandardInput(t *testing.T) {
	if _, diagnostics := ReadPackage("-", Options{Stdin: strings.NewReader(dump), Docs: "-"}); !strings.Contains(diagnostics.Error(), "standard input") {
		t.Errorf("got %v", diagnostics)
	}
}

func TestWarnsOfAModuleThatMatchesNothing(t *testing.T) {
	pkg, said := ReadPackage("-", Options{Stdin: strings.NewReader(dump), Modules: []string{"disk", "dsik"}})
	if pkg == nil || len(said) != 1 || said[0].Fix != `did you mean "disk"?` {
		t.Errorf("got %v", said)
	}
}

func TestRejectsSettingsThatCannotBeEscaped(t *testing.T) {
	for _, options := range []Options{{Name: "../up"}, {Version: "1.0\""}, {Modules: []string{"a/b"}}} {
		options.Stdin = strings.NewReader(dump)
		if pkg, diagnostics := ReadPackage("-", options); pkg != nil || !strings.Contains(diagnostics.Error(), "is not a valid ") {
			t.Errorf("%+v gave %v", options, diagnostics)
		}
	}
}
