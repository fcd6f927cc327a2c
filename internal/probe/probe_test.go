//go:build unix

package probe

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/probe/internal/testprovider"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func TestMain(m *testing.M) {
	testprovider.ServeIfProvider()
	m.Run()
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func useEmptyCache(t *testing.T) {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

// installProvider links the test binary into a directory as Terraform installs a provider, and returns the link.
func installProvider(t *testing.T, name string) string {
	t.Helper()
	useEmptyCache(t)
	self, err := os.Executable()
	requireNoError(t, err)
	directory := filepath.Join(t.TempDir(), "example.com", "test", name, "1.2.0", runtime.GOOS+"_"+runtime.GOARCH)
	requireNoError(t, os.MkdirAll(directory, 0o777))
	link := filepath.Join(directory, "terraform-provider-"+name+"_v1.2.0")
	requireNoError(t, os.Symlink(self, link))
	return link
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	requireNoError(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func loadProvider(t *testing.T, name string, options Options) *model.Package {
	t.Helper()
	pkg, diagnostics := Load(t.Context(), name, "", options)
	requireNoError(t, diagnostics.Err())
	return pkg
}

// formatFacts lists the stated facts, and after "unknown" those of applicable that probing did not establish.
func formatFacts(facts *model.Facts, applicable model.FactSet) string {
	c := facts.GetConstraints()
	values := map[model.FactSet]any{
		model.DefaultFact: facts.Default, model.OneOfFact: facts.OneOf, model.ReplacesFact: facts.Replaces == model.Yes,
		model.MinFact: c.Min, model.MaxFact: c.Max, model.MinLengthFact: c.MinLength, model.MaxLengthFact: c.MaxLength, model.PatternFact: c.Pattern,
		model.MinSizeFact: c.MinSize, model.MaxSizeFact: c.MaxSize,
		model.ConflictsWithFact: c.ConflictsWith, model.RequiredWithFact: c.RequiredWith, model.ExactlyOneOfFact: c.ExactlyOneOf, model.AtLeastOneOfFact: c.AtLeastOneOf,
	}
	var parts []string
	for _, name := range (facts.Stated() & facts.Probed).Names() {
		if value := values[model.ParseFact(name)]; value != false {
			parts = append(parts, fmt.Sprintf("%s=%v", name, value))
		}
	}
	if unknown := applicable &^ facts.Probed; unknown != 0 {
		parts = append(parts, fmt.Sprint("unknown", unknown.Names()))
	}
	return strings.Join(parts, " ")
}

// checkFacts compares every owner and settable field with expected. One that is not listed must be known to have no facts.
func checkFacts(t *testing.T, pkg *model.Package, expected map[string]string) {
	t.Helper()
	check := func(path, actual string) {
		if actual != expected[path] {
			t.Errorf("%s has facts %q; expected %q", path, actual, expected[path])
		}
		delete(expected, path)
	}
	for _, owner := range pkg.Owners {
		if owner.Kind == model.Function {
			continue
		}
		applicable := model.ConstraintFacts | model.OneOfFact
		if owner.Kind == model.Resource {
			applicable |= model.DefaultFact | model.ReplacesFact
		}
		check(owner.Path(), formatFacts(&owner.Facts, model.ExactlyOneOfFact|model.AtLeastOneOfFact))
		owner.Body.Walk(owner.Path(), func(path string, f *model.Field) bool {
			if f.IsInput() {
				check(path, formatFacts(&f.Facts, applicable))
			}
			return f.IsInput()
		})
	}
	if len(expected) > 0 {
		t.Errorf("the schema lacks %v", expected)
	}
}

func TestFactsOfAnSDKProviderOnProtocol5(t *testing.T) {
	options := Options{ProviderConfig: writeFile(t, "settings.hcl", "\ufeffprovider \"sdk\" {\r\n  region = \"north-1\"\r\n}\r\n")}
	const opaque = "unknown[one_of min max min_length max_length pattern]"
	checkFacts(t, loadProvider(t, installProvider(t, "sdk"), options), map[string]string{
		"data.sdk_lookup.order": `one_of=["asc" "desc"]`,

		"sdk_values.name":          "replaces=true min_length=3 max_length=63 pattern=^[a-z]+$",
		"sdk_values.tier":          `default="bulk" one_of=["bulk" "low cost" "urgent"]`,
		"sdk_values.any_case":      opaque,
		"sdk_values.enum_or_url":   "unknown[one_of min_length max_length pattern]",
		"sdk_values.flag":          `one_of=["0" "1" "F" "FALSE" "False" "T" "TRUE" "True" "f" "false" "t" "true"]`,
		"sdk_values.days":          "default=7 min=1 max=30",
		"sdk_values.zero_or_range": "min=0 max=90 unknown[one_of]",
		"sdk_values.bits":          "one_of=[128 256] replaces=true",
		"sdk_values.ratio":         "default=0.5 min=0.25",
		"sdk_values.servers":       "min_size=1 max_size=20",
		"sdk_values.enabled":       "default=true",
		"sdk_values.zones":         `one_of=["a" "b"] replaces=true`,

		"sdk_rules":             "exactly_one_of=[[name prefix source]]",
		"sdk_rules.prefix":      "max_length=20",
		"sdk_rules.source":      "at_least_one_of=[[file text]]",
		"sdk_rules.source.file": "required_with=[../token]",
		"sdk_rules.charset":     "conflicts_with=[snapshot token]",
		"sdk_rules.snapshot":    "conflicts_with=[charset]",
		"sdk_rules.token":       "conflicts_with=[charset]",
		"sdk_rules.route.via":   "required_with=[../tunnel]",
		"sdk_rules.strategy":    "required_with=[token]",

		"sdk_nested.disk.size":              "default=10",
		"sdk_nested.disk.key.id":            "replaces=true",
		"sdk_nested.log.sink.bucket.class":  `one_of=["cold" "hot"]`,
		"sdk_nested.log.sink.bucket.format": `one_of=["csv" "json"]`,
		"sdk_nested.log.sink.bucket.name":   "max_length=63",
		"sdk_nested.rule.type":              `one_of=["allow" "deny"]`,
		"sdk_nested.rule.zone":              "replaces=true",
		"sdk_nested.rule.target.type":       `one_of=["host" "net"]`,
		"sdk_nested.tag.shared":             "default=true",

		"sdk_conditional.id":       "unknown[replaces]",
		"sdk_conditional.title":    "unknown[default]",
		"sdk_conditional.region":   "unknown[default]",
		"sdk_conditional.label":    "unknown[replaces]",
		"sdk_conditional.size":     "unknown[replaces]",
		"sdk_conditional.rejected": "unknown[replaces]",
		"sdk_conditional.zone":     "replaces=true",
	})
}

func TestFactsOfLargeResources(t *testing.T) {
	expected := map[string]string{
		"large_conditional.id":       "unknown[replaces]",
		"large_conditional.title":    "unknown[default]",
		"large_conditional.label":    "unknown[replaces]",
		"large_conditional.size":     "unknown[replaces]",
		"large_conditional.rejected": "unknown[replaces]",
		"large_conditional.zone":     "replaces=true",
	}
	for _, name := range []string{"large_plain", "large_strict", "large_derived"} {
		expected[name+".name"] = "replaces=true conflicts_with=[prefix]"
		expected[name+".prefix"] = "conflicts_with=[name]"
		expected[name+".public"] = "default=true"
		expected[name+".key"] = "replaces=true"
		expected[name+".disk.size"] = "default=10"
	}
	checkFacts(t, loadProvider(t, installProvider(t, "large"), Options{}), expected)
}

func TestARepeatedShapeSharesFactsOnlyIfItsTriggersAgree(t *testing.T) {
	checkFacts(t, loadProvider(t, installProvider(t, "repeated"), Options{}), map[string]string{
		"repeated_alike.prompt.echo":          "default=true",
		"repeated_alike.slots.prompt.echo":    "default=true",
		"repeated_replaced.prompt.echo":       "default=true",
		"repeated_replaced.slots":             "replaces=true",
		"repeated_replaced.slots.name":        "replaces=true",
		"repeated_replaced.slots.prompt":      "replaces=true",
		"repeated_replaced.slots.prompt.echo": "default=true replaces=true",
	})
}

func TestFactsOfAFrameworkProviderOnProtocol6(t *testing.T) {
	pkg := loadProvider(t, installProvider(t, "framework"), Options{})
	checkFacts(t, pkg, map[string]string{
		"action.framework_flush.scope": `one_of=["all" "failed"]`,

		"framework_spool.key_algorithm": "required_with=[key_name key_secret]",
		"framework_spool.key_name":      "required_with=[key_algorithm key_secret]",
		"framework_spool.key_secret":    "required_with=[key_algorithm key_name]",

		"framework_remote.name": "replaces=true unknown[default]",
		"framework_remote.wait": "default=true unknown[replaces]",

		"framework_queue":                "exactly_one_of=[[name prefix]]",
		"framework_queue.name":           "replaces=true min_length=3 max_length=63 pattern=^[a-z][a-z0-9-]*$",
		"framework_queue.prefix":         "conflicts_with=[tier]",
		"framework_queue.tier":           `one_of=["bulk" "urgent"] conflicts_with=[prefix]`,
		"framework_queue.days":           "default=7 min=1 max=30",
		"framework_queue.ratio":          "max=2.5",
		"framework_queue.labels":         `default=["new"]`,
		"framework_queue.retry":          "at_least_one_of=[[jitter mode]]",
		"framework_queue.retry.mode":     "required_with=[../days]",
		"framework_queue.retry.jitter":   "default=false",
		"framework_queue.retry.zone":     "replaces=true",
		"framework_queue.routes":         "exactly_one_of=[[host network]]",
		"framework_queue.routes.network": `one_of=["private" "public"]`,
		"framework_queue.zones":          "min_size=1 max_size=50",
		"framework_queue.tags":           "max_size=2",
		"framework_queue.placement":      "replaces=true min_size=1 max_size=1",
		"framework_queue.placement.rack": "replaces=true",

		"framework_queue.placement.slot":        "replaces=true max_size=5",
		"framework_queue.placement.slot.row":    "replaces=true required_with=[column]",
		"framework_queue.placement.slot.column": "replaces=true",
	})
	queue, spool := pkg.Find(model.Resource, "framework_queue"), pkg.Find(model.Resource, "framework_spool")
	if fmt.Sprint(queue.MovedFrom, spool.MovedFrom) != "[framework_spool] []" {
		t.Errorf("MovedFrom is %v and %v; expected only a move from the spool to the queue", queue.MovedFrom, spool.MovedFrom)
	}
	if spool.Deprecation.Message != "Use framework_queue." || spool.Body.Field("path").Deprecation.Message != "Use name." || !spool.Body.Field("secret").WriteOnly {
		t.Errorf("the spool lost a deprecation message or a flag: %+v, %+v", spool, spool.Body.Fields)
	}
	if signature := pkg.Find(model.Function, "join").Signature; signature.Variadic.Name != "parts" || signature.Parameters[0].Type.Shape.Field("separator") == nil {
		t.Errorf("the function's signature is %+v", signature)
	}
	if coverage := MeasureCoverage(pkg); coverage.TopLevelReplacement != (Ratio{17, 18}) || coverage.NestedReplacement != (Ratio{9, 9}) {
		t.Errorf("coverage is %+v; expected 17 of 18 top-level and 9 of 9 nested fields", coverage)
	}
}

func TestShippedStubCommandsConfigureAProvider(t *testing.T) {
	checkFacts(t, loadProvider(t, installProvider(t, "azurerm"), Options{}), map[string]string{"azurerm_disk.size": "default=3 replaces=true"})
}

func TestProbingIsDeterministicAndCached(t *testing.T) {
	for _, name := range []string{"sdk", "framework"} {
		binary, probeCount := installProvider(t, name), 0
		options := Options{Progress: func(_ string, doneCount, totalCount int) { probeCount += doneCount / totalCount }}
		first := loadProvider(t, binary, options)
		cached := loadProvider(t, binary, options)
		useEmptyCache(t)
		second := loadProvider(t, binary, options)
		if difference := schematest.FindDifference(first, cached) + schematest.FindDifference(first, second); difference != "" || probeCount != 2 {
			t.Errorf("%s was probed %d times, expected 2, and the results differ in %q", name, probeCount, difference)
		}
	}
}

func TestSkipReadsOnlyTheSchema(t *testing.T) {
	binary := installProvider(t, "sdk")
	if pkg := loadProvider(t, binary, Options{Skip: true}); MeasureCoverage(pkg) != nil || len(pkg.OfKind(model.Resource)) != 4 {
		t.Errorf("expected 4 resources without probed facts; got %d, %+v", len(pkg.OfKind(model.Resource)), MeasureCoverage(pkg))
	}
	if MeasureCoverage(loadProvider(t, binary, Options{})) == nil {
		t.Error("the unprobed result was served from the cache")
	}
}

func TestEachFormOfARelease(t *testing.T) {
	binary := installProvider(t, "sdk")
	content, err := os.ReadFile(binary)
	requireNoError(t, err)
	archive, err := os.Create(filepath.Join(t.TempDir(), "terraform-provider-sdk_1.2.0_"+runtime.GOOS+"_"+runtime.GOARCH+".zip"))
	requireNoError(t, err)
	writer := zip.NewWriter(archive)
	entry, err := writer.CreateHeader(&zip.FileHeader{Name: filepath.Base(binary)})
	requireNoError(t, err)
	_, err = entry.Write(content)
	requireNoError(t, errors.Join(err, writer.Close(), archive.Close()))

	withoutPermission := writeFile(t, filepath.Base(binary), string(content))
	for _, name := range []string{binary, filepath.Dir(binary), filepath.Join(binary, "../../../../../.."), archive.Name(), withoutPermission} {
		pkg, diagnostics := Load(t.Context(), name, "example.com/test/sdk", Options{Skip: true})
		if !IsProvider(name) || diagnostics != nil || pkg.Source != "example.com/test/sdk" || pkg.Version != "1.2.0" || pkg.Find(model.Resource, "sdk_rules") == nil {
			t.Errorf("%s gave %+v, %v", name, pkg, diagnostics)
		}
	}
}

func TestInvalidInputIsAnError(t *testing.T) {
	binary := installProvider(t, "sdk")
	for _, c := range []struct{ name, settings, expected string }{
		{filepath.Dir(writeFile(t, "terraform-provider-farm_v1.0.0", "stand-in")), "", "cannot read the provider's schema"},
		{writeFile(t, "terraform-provider-farm", "#!/bin/sh\necho missing library >&2\n"), "", "missing library"},
		{"test/sdk@latest", "", "exact version"},
		{binary, "provider \"sdk\" {\n  regoin = 1\n}", `:2:3: error: the provider has no argument "regoin"`},
		{binary, `provider "sdk" { region = [] }`, "expected string"},
		{binary, `provider "sdk" { region = var.region }`, "Variables not allowed"},
		{binary, `region = "a"`, "outside a provider block"},
	} {
		var options Options
		if c.settings != "" {
			options.ProviderConfig = writeFile(t, "settings.hcl", c.settings)
		}
		if pkg, diagnostics := Load(t.Context(), c.name, "", options); !IsProvider(c.name) || pkg != nil || !strings.Contains(diagnostics.Error(), c.expected) {
			t.Errorf("%s with settings %q gave %q; expected an error with %q", c.name, c.settings, diagnostics, c.expected)
		}
	}
}
