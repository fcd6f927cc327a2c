package schemagen_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/internal/schematest"
)

func TestGeneratedDescriptionsMaskSensitiveValues(t *testing.T) {
	const description = "Defaults to `madeup1`. Valid values are `madeup1` and `madeup2`."
	const property = `{"password": {"type": "string", "secret": true, "description": "` + description + `"}}`
	targets := map[string][]string{"terraform.hcl": schemagen.Targets()}
	for name, schema := range map[string]string{
		"terraform.hcl": "package \"test\" {\nversion = \"1.0.0\"\nsource = \"example/test\"\n}\nresource \"test_db\" {\nattribute \"password\" {\n" +
			"type = string\noptional = true\nsensitive = true\ndescription = \"" + description + "\"\n}\n}\n",
		"pulumi.json": `{"name": "test", "version": "1.0.0", "config": {"variables": ` + property + `},
			"types": {"test:index:Login": {"type": "object", "properties": ` + property + `}},
			"resources": {"test:index:Db": {"properties": ` + property + `, "inputProperties": {"login": {"$ref": "#/types/test:index:Login"}}}},
			"functions": {"test:index:getDb": {"inputs": {"properties": ` + property + `}}}}`,
	} {
		directory := t.TempDir()
		schemaPath, outputDirectory := filepath.Join(directory, name), filepath.Join(directory, "out")
		if err := os.WriteFile(schemaPath, []byte(schema), 0o600); err != nil {
			t.Fatal(err)
		}
		generateFrom(t, schemaPath, outputDirectory, targets[name])
		assertNoSensitiveValue(t, outputDirectory)
	}
}

func TestValuesInTheTypeOfASecretAreMasked(t *testing.T) {
	const schema = `{"name": "test", "version": "1.0.0",
		"resources": {"test:index:Db": {"inputProperties": {
			"key": {"$ref": "#/types/test:index:Key", "secret": true}, "login": {"$ref": "#/types/test:index:Login", "secret": true},
			"pin": {"type": "string", "secret": true, "const": "madeupN"}, "password": {"type": "string", "secret": true, "default": "madeupN"}}}},
		"types": {"test:index:Key": {"type": "string", "enum": [{"value": "madeupN"}]},
			"test:index:Login": {"type": "object", "properties": {"user": {"type": "string", "default": "madeupN"}}}}}`
	t.Chdir(t.TempDir())
	for _, side := range []string{"1", "2"} {
		if err := os.WriteFile(side+".json", []byte(strings.ReplaceAll(schema, "madeupN", "madeup"+side)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	generateFrom(t, "2.json", "out", []string{"docs", "site"})
	assertNoSensitiveValue(t, "out")
	assertChangelogHasNoSensitiveValue(t, "1.json", "2.json")
}

func TestEveryFormatMasksEachKindOfSecret(t *testing.T) {
	wrapHCL := func(body string) string {
		return strings.ReplaceAll(`package "test" {;version = "1.0.0";source = "example/test";};resource "test_db" {;`+body+`;};`, ";", "\n")
	}
	wrapJSON := func(members string) string {
		return `{"name": "test", "version": "1.0.0", "types": {"test:index:Key": {"type": "string", "enum": [{"value": "KEY"}]}},
			"resources": {"test:index:Db": {` + members + `}}}`
	}
	const password = `attribute "password" {;type = string;optional = true;default = "madeupN";`
	for name, schema := range map[string]string{
		"write only":  wrapHCL(password + `write_only = true;}`),
		"example":     wrapHCL(password + `sensitive = true;};page {;example "basic" {;hcl = "locals { a = \"madeupN\" }";};}`),
		"deprecation": wrapHCL(password + `sensitive = true;deprecated = "Stop using madeupN.";}`),
		"successor": wrapHCL(password + `sensitive = true;deprecated = IS_NEW;successor = "key";successor_values = [["madeupN", "madeupKeyN"]];};` +
			`attribute "key" {;type = string;optional = true;sensitive = true;}`),
		"secret output": wrapJSON(`"inputProperties": {"password": {"type": "string", "default": "madeupN"}},
			"properties": {"password": {"type": "string", "secret": true}}`),
		"becomes secret": wrapJSON(`"inputProperties": {"password": {"type": "string", "secret": IS_NEW, "default": "madeupN"}}`),
		"enum constant":  strings.ReplaceAll(wrapJSON(`"inputProperties": {"key": {"$ref": "#/types/test:index:Key", "secret": true}}`), "KEY", "madeupN"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for side, isNew := range map[string]string{"1": "false", "2": "true"} {
				content := strings.NewReplacer("IS_NEW", isNew, "madeupN", "madeup"+side, "KeyN", "Key"+side).Replace(schema)
				if err := os.WriteFile(side, []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			assertChangelogHasNoSensitiveValue(t, "1", "2")
			for _, format := range changelog.Formats() {
				if output, _ := formatDiff(t, format, "1", "2", "pulumi-go", "pulumi-python", "pulumi-typescript"); strings.Contains(strings.ToLower(output), "madeup") {
					t.Errorf("%s has a sensitive value:\n%s", format, output)
				}
			}
		})
	}
}

func TestGeneratedDeprecationsMaskSensitiveValues(t *testing.T) {
	const schema = `package "test" {;version = "1.0.0";source = "example/test";};resource "test_db" {;attribute "password" {;` +
		`type = string;optional = true;sensitive = true;default = "madeup1";deprecated = "Stop using madeup1.";};};`
	t.Chdir(t.TempDir())
	if err := os.WriteFile("test.hcl", []byte(strings.ReplaceAll(schema, ";", "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	generateFrom(t, "test.hcl", "out", nil)
	assertNoSensitiveValue(t, "out")
}

func TestDiffOfPackagesMasksSecretValues(t *testing.T) {
	const schema = `{"name": "test", "version": "1.0.0", "config": {"variables": {"token": {"type": "string", "secret": true, "default": "madeupConfigN"}}},
		"types": {
			"test:index:Key": {"type": "string", "enum": [{"value": "madeupEnumN"}]},
			"test:index:Login": {"type": "object", "properties": {"inner": {"$ref": "#/types/test:index:Inner"}}},
			"test:index:Inner": {"type": "object", "properties": {"user": {"type": "string", "default": "madeupInnerN"}}},
			"test:index:Open": {"type": "object", "properties": {"pass": {"type": "string", "secret": true, "default": "madeupNestedN"}}}},
		"functions": {"test:index:getDb": {"inputs": {"properties": {"code": {"type": "string", "secret": true, "default": "madeupArgumentN"}}}}},
		"resources": {
			"test:index:Disk": {"inputProperties": {"size": {"type": "string", "default": "publicN"}}},
			"test:index:Db": {"inputProperties": {
				"password": {"type": "string", "secret": true, "default": "madeupLongNPADDING"}, "pin": {"type": "string", "secret": true, "const": "madeupConstN"},
				"key": {"$ref": "#/types/test:index:Key", "secret": true}, "login": {"$ref": "#/types/test:index:Login", "secret": true},
				"open": {"$ref": "#/types/test:index:Open"}}}}}`
	t.Chdir(t.TempDir())
	targets := []string{"pulumi-go", "pulumi-python", "pulumi-typescript"}
	for _, side := range []string{"1", "2"} {
		content := strings.NewReplacer(`N"`, side+`"`, "NPADDING", side+strings.Repeat(" and more", 60)).Replace(schema)
		if err := os.WriteFile(side+".json", []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		generateFrom(t, side+".json", side, targets)
	}
	for _, target := range targets {
		assertChangelogHasNoSensitiveValue(t, "1/"+target, "2/"+target)
		for _, name := range []string{"files", "html"} {
			if output, err := formatDiff(t, name, "1/"+target, "2/"+target); err != nil || strings.Contains(strings.ToLower(output), "madeup") || !strings.Contains(output, "public2") {
				t.Errorf("%s as %s: expected only the public default, got error %v and:\n%s", target, name, err, output)
			}
		}
		if output, err := formatDiff(t, "patch", "1/"+target, "2/"+target); err == nil || output != "" {
			t.Errorf("%s: expected an error and no patch, got:\n%s", target, output)
		}
	}
}

// The files are in the form of Pulumi's own generator, which marks no argument of a function as secret.
func TestDiffOfPackagesMasksUnmarkedSecrets(t *testing.T) {
	const script = "exports.getDb = (args) => invoke({\n    \"code\": (args.code) ?? \"madeupN\",\n    \"size\": (args.size) ?? \"publicN\",\n});\n"
	const declarations = "export interface GetDbArgs {\n    /**\n     * DOCS\n     */\n    code?: string;\n    size?: string;\n}\n"
	for name, files := range map[string]map[string]string{
		"description": {"getDb.js": script, "getDb.d.ts": strings.Replace(declarations, "DOCS", "(Sensitive) The code.", 1)},
		"bundled schema": {"getDb.js": script, "getDb.d.ts": declarations, "schema.json": `{"types": {"test:index:Key": {"enum": [{"value": "madeupKeyN"}]}},
			"functions": {"test:index:getDb": {"inputs": {"properties": {
				"code": {"secret": true, "default": "madeupN"}, "key": {"secret": true, "$ref": "#/types/test:index:Key"}}}}}}`},
		"constant in a comment": {"db.go": "package db\n\nconst (\n\tKeyMadeupN = Key(\"madeupN\")\n\tSizeSmall = Size(\"publicN\")\n)\n\n" +
			"// `KeyInput` accepts KeyMadeupN\ntype KeyInput any\n\ntype DbArgs struct {\n\t// (Sensitive) The key.\n\tKey KeyInput\n}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, side := range []string{"1", "2"} {
				contents := map[string]string{side + "/package.json": `{"name": "test"}`}
				for path, content := range files {
					contents[side+"/"+path] = strings.ReplaceAll(content, "N", side)
				}
				schematest.WriteFiles(t, contents)
			}
			for _, format := range []string{"json", "files", "html"} {
				if output, err := formatDiff(t, format, "1", "2"); err != nil || strings.Contains(strings.ToLower(output), "madeup") || !strings.Contains(output, "public2") {
					t.Errorf("%s: expected only the public default, got error %v and:\n%s", format, err, output)
				}
			}
		})
	}
}

func assertChangelogHasNoSensitiveValue(t *testing.T, oldName, newName string) {
	t.Helper()
	output, err := formatDiff(t, "json", oldName, newName)
	if err != nil || !strings.Contains(output, "(sensitive value)") || strings.Contains(strings.ToLower(output), "madeup") {
		t.Errorf("%s: expected changes without a sensitive value, got error %v and:\n%s", newName, err, output)
	}
}

func formatDiff(t *testing.T, formatName, oldName, newName string, targets ...string) (string, error) {
	t.Helper()
	format, err := changelog.FindFormat(formatName)
	if err != nil {
		t.Fatal(err)
	}
	document, _, err := schemagen.Diff(oldName, newName, schemagen.DiffOptions{Files: format.Files, Targets: targets})
	if err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	err = format.Write(&output, document)
	return output.String(), err
}

func generateFrom(t *testing.T, schemaPath, outputDirectory string, targets []string) {
	t.Helper()
	pkg, _, err := schemagen.Load(schemaPath, schemagen.SourceOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := schemagen.Generate(pkg, schemagen.GenerateOptions{Out: outputDirectory, Targets: targets}); err != nil {
		t.Fatal(err)
	}
}

func assertNoSensitiveValue(t *testing.T, directory string) {
	t.Helper()
	maskedCount := 0
	err := fs.WalkDir(os.DirFS(directory), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(directory, path))
		if strings.Contains(strings.ToLower(string(content)), "madeup") {
			t.Errorf("%s has a sensitive value", path)
		}
		maskedCount += strings.Count(string(content), "(sensitive value)")
		return err
	})
	if err != nil || maskedCount == 0 {
		t.Errorf("%d masked values, error %v", maskedCount, err)
	}
}
