package golang

import (
	"fmt"
	"go/format"
	"regexp"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

type printedSDK struct {
	*testing.T
	files map[string]string
	notes string
}

// generateSDK prints an SDK, whose every source file must be as gofmt would leave it.
func generateSDK(t *testing.T, hcl string, only func(*model.Owner) bool) printedSDK {
	t.Helper()
	plan, err := Plan(&target.Job{Package: schematest.LoadPackage(t, hcl), Only: only})
	if err != nil {
		t.Fatal(err)
	}
	printed := printedSDK{t, map[string]string{}, plan.Notes.Error()}
	for _, file := range plan.Files {
		text := string(file.Bytes())
		if printed.files[file.Path] = text; !strings.HasSuffix(file.Path, ".go") {
			continue
		}
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			t.Fatalf("%s is not gofmt-clean (%v):\n%s", file.Path, err, text)
		}
	}
	return printed
}

func (s printedSDK) assertContains(path string, pieces ...string) {
	s.Helper()
	for _, piece := range pieces {
		if !strings.Contains(strings.Join(strings.Fields(s.files[path]), " "), piece) {
			s.Errorf("%s lacks %q:\n%.3000s", path, piece, s.files[path])
		}
	}
}

func formatPulumiPackage(version, settings string) string {
	return fmt.Sprintf("package \"p\" {\nhost = \"pulumi\"\nversion = %q\nlanguage = { go = { %s } }\n}\n", version, settings)
}

// formatParent declares a resource or type with one attribute.
func formatParent(kind, token, attribute, typ string) string {
	return fmt.Sprintf("%s %q {\nattribute %q {\ntype = %s\noptional = true\n}\n}\n", kind, token, attribute, typ)
}

func TestLayout(t *testing.T) {
	for _, c := range []struct{ hcl, module, doc, name string }{
		{"", "github.com/pulumi/pulumi-terraform-provider/sdks/go/test", "test/doc.go", "test"},
		{formatPulumiPackage("3.0.0", ""), "example.com/pulumi-p/sdk/v3", "go/p/doc.go", "p"},
		{formatPulumiPackage("5.0.0", `importBasePath = "x.org/p/sdk/v5/go/my-p"`), "x.org/p/sdk/v5", "go/my-p/doc.go", "myp"},
		{formatPulumiPackage("1.0.0", `importBasePath = "x.org/p/sdk/go/p"`), "x.org/p/sdk", "go/p/doc.go", "p"},
		{formatPulumiPackage("1.0.0", `importBasePath = "x.org/p", rootPackageName = "root"`), "x.org/p", "doc.go", "root"},
		{formatPulumiPackage("1.0.0", `importBasePath = "x.org/a/b/p", modulePath = "x.org/a"`), "x.org/a", "b/p/doc.go", "p"},
	} {
		printed := generateSDK(t, c.hcl, nil)
		printed.assertContains("go.mod", "module "+c.module+" ")
		printed.assertContains(c.doc, "package "+c.name)
	}
}

func TestSettingsAreAppliedOrReported(t *testing.T) {
	printed := generateSDK(t, formatPulumiPackage("1.0.0", `importBasePath = "x.org/p", internalModuleName = "utilities", generics = "side-by-side", unknownSetting = true,
		moduleToPackage = { "a.b" = "ab/v1" }, packageImportAliases = { "x.org/p/ab/v1" = "short" }, generateExtraInputTypes = true`)+
		formatParent("type", "p:a.b:T", "x", "string")+formatParent("resource", "p:index:R", "t", `ref("p:a.b:T")`), nil)
	printed.assertContains("p/r.go", `short "x.org/p/ab/v1"`, `internal "x.org/p/utilities"`, "T short.TPtrInput")
	if !strings.HasSuffix(printed.notes, `"language.go.unknownSetting"`) {
		t.Errorf("notes: %s", printed.notes)
	}
}

func TestAPathOfAnotherMajorVersionIsReported(t *testing.T) {
	for version, expected := range map[string]string{"1.0.0": "x.org/sdk,", "2.1.0": "", "3.0.0-rc.1": "x.org/sdk/v3,"} {
		notes := generateSDK(t, formatPulumiPackage(version, `importBasePath = "x.org/sdk/v2/p"`), nil).notes
		if !strings.Contains(notes, expected) || (notes == "") != (expected == "") {
			t.Errorf("%s: %s", version, notes)
		}
	}
}

func TestInvalidSettingsAreRejected(t *testing.T) {
	for _, settings := range []string{`importBasePath = "x.org/../../up"`, `importBasePath = 3`, `modulePath = "a b"`} {
		_, err := Plan(&target.Job{Package: schematest.LoadPackage(t, formatPulumiPackage("1.0.0", settings))})
		if err == nil || !strings.Contains(err.Error(), "fix:") {
			t.Errorf("%s: got %v", settings, err)
		}
	}
}

func TestCollidingNames(t *testing.T) {
	printed := generateSDK(t, formatPulumiPackage("1.0.0", `importBasePath = "x.org/p"`)+
		formatParent("resource", "p:index:App", "worlds", `map(ref("p:index:World"))`)+formatParent("resource", "p:index:AppOutput", "x", "string")+
		formatParent("type", "p:index:World", "elementType", "string")+formatParent("type", "p:index:WorldMap", "x", "string")+
		formatParent("type", "p:index:AppExists", "x", "string")+formatParent("function", "p:index:getApp", "x", "string")+
		formatParent("resource", "p:vendor:Run_linux", "x", "string"), nil)
	printed.assertContains("p/app.go", "Worlds WorldTypeMapInput", "func AppExists2(")
	printed.assertContains("p/appOutput.go", "func NewAppOutputResource(")
	printed.assertContains("p/getApp.go", "func LookupApp(")
	printed.assertContains("p/pulumiTypesWorld.go", "type WorldMap struct", "ElementType_ *string", "GetElementType_()")
	printed.assertContains("p/vendorpkg/run-linux.go", "package vendorpkg")
}

func TestImportCycleMovesMinimalDeclarations(t *testing.T) {
	printed := generateSDK(t, formatPulumiPackage("1.0.0", `importBasePath = "x.org/p"`)+
		formatParent("type", "p:a:A", "b", `ref("p:b:B")`)+formatParent("type", "p:b:B", "x", "string")+formatParent("type", "p:b:C", "a", `ref("p:a:A")`), nil)
	printed.assertContains("p/a/pulumiTypesA.go", "B *BB")
	printed.assertContains("p/b/pulumiTypesC.go", "A *a.A")
	if !strings.Contains(printed.notes, "p:b:B to package a") {
		t.Errorf("notes: %s", printed.notes)
	}
}

// formatLargePackage declares resourceCount resources, each with a type of its own, and one more that leads to the first.
func formatLargePackage(resourceCount int) string {
	var hcl strings.Builder
	hcl.WriteString(formatPulumiPackage("1.0.0", `importBasePath = "x.org/p"`) +
		formatParent("resource", "p:index:Config", "l", `ref("p:index:Link")`) + formatParent("type", "p:index:Link", "r", `resource("p:index:R0")`) +
		formatParent("resource", "p:config:Other", "x", "string"))
	for i := range resourceCount {
		hcl.WriteString(formatParent("resource", fmt.Sprint("p:index:R", i), "t", fmt.Sprintf(`ref("p:index:Thing%d")`, i)))
		hcl.WriteString(formatParent("type", fmt.Sprint("p:index:Thing", i), "x", "string"))
	}
	return hcl.String()
}

// findShard returns the directory of the one shard that a file imports.
func (s printedSDK) findShard(path string) string {
	s.Helper()
	imports := regexp.MustCompile(`"x\.org/(p/internal/shard-\d+)"`).FindAllStringSubmatch(s.files[path], -1)
	if len(imports) != 1 {
		s.Fatalf("%s imports %d shards, expected 1:\n%s", path, len(imports), s.files[path])
	}
	return imports[0][1]
}

func TestLargePackageIsSharded(t *testing.T) {
	printed := generateSDK(t, formatLargePackage(shardThreshold/4), nil)
	shard := printed.findShard("p/r0/aliases.go")
	printed.assertContains(shard+"/shard.go", "package p", "type R0Args struct", "type Thing0Args struct", "type LinkArgs struct", "//go:noinline func (v R0Output) T()")
	printed.assertContains("p/r0.go", "type R0Args = shard", "func NewR0(")
	printed.assertContains("p/r0/aliases.go", "package r0", "type Thing0Args = shard", "func Thing0Ptr(")
	// The directory config is a module's.
	printed.assertContains("p/config2/aliases.go", "func NewConfig(", "type R0 = shard", "type Thing0 = shard")
	if strings.Contains(printed.files["p/r0/aliases.go"], "Link") {
		t.Error("the package of R0 exports a type that R0 does not use")
	}
	if small := generateSDK(t, formatLargePackage(2), nil); small.files["p/r0/aliases.go"] != "" {
		t.Error("a small package has a package for a resource")
	}
}

func TestUntypedMembersShareAShard(t *testing.T) {
	hcl := formatLargePackage(shardThreshold / 4)
	const untypedCount = 8
	for i := range untypedCount {
		hcl += formatParent("resource", fmt.Sprint("p:index:Untyped", i), "x", "any")
	}
	var paths []string
	for path, text := range generateSDK(t, hcl, nil).files {
		if regexp.MustCompile(`(?m)^[^/\n]*pulumi\.AnyOutput`).MatchString(text) {
			paths = append(paths, path)
		}
	}
	if len(paths) != 1 || !strings.Contains(paths[0], "/shard-") {
		t.Errorf("pulumi.AnyOutput is in %v, expected one shard", paths)
	}
}

func TestShardAssignmentIsStableWhenResourceIsAdded(t *testing.T) {
	const resourceCount = shardThreshold / 4
	before, after := generateSDK(t, formatLargePackage(resourceCount), nil), generateSDK(t, formatLargePackage(resourceCount+1), nil)
	for i := range resourceCount {
		path := fmt.Sprintf("p/r%d.go", i)
		if before.findShard(path) != after.findShard(path) {
			t.Errorf("%s moved from %s to %s", path, before.findShard(path), after.findShard(path))
		}
	}
}

func TestOverlayIsUntypedAndReported(t *testing.T) {
	printed := generateSDK(t, formatPulumiPackage("1.0.0", `importBasePath = "x.org/p"`)+
		"type \"p:index:T\" {\noverlay = true\n}\n"+formatParent("resource", "p:index:R", "t", `ref("p:index:T")`), nil)
	printed.assertContains("p/r.go", "T pulumi.Input")
	if !strings.Contains(printed.notes, "overlays") {
		t.Errorf("notes: %s", printed.notes)
	}
}
