package upgrades

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// Release is one release of a provider.
type Release struct{ Name, Version string }

func (r Release) String() string { return r.Name + "-" + r.Version }

// FindBinary returns the release's binary, which it installs from conda-forge on first use.
// PROVIDERS names another directory for these installations.
func (r Release) FindBinary(t harness.T) string {
	prefix := filepath.Join(cmp.Or(os.Getenv("PROVIDERS"), harness.GetToolPath("releases")), r.String())
	if _, err := os.Stat(prefix); err != nil {
		harness.Run(t, "", "micromamba", "create", "-q", "-y", "--no-deps", "-c", "conda-forge", "-p", prefix, "terraform-provider-"+r.Name+"="+r.Version)
	}
	binaries, _ := filepath.Glob(filepath.Join(prefix, "plugins", "*", "*", r.Name, "*", "*", "terraform-provider-*")) // The pattern is valid.
	if len(binaries) != 1 {
		t.Fatalf("%s holds %d binaries, expected 1", prefix, len(binaries))
	}
	return binaries[0]
}

// utilityProviders are available beside the provider under test.
var utilityProviders = []Release{{"random", "3.9.0"}, {"tls", "4.3.0"}, {"time", "0.14.0"}, {"null", "3.3.0"}, {"cloudinit", "2.4.0"}}

// Error is one error of "tofu validate".
type Error struct {
	Severity, Summary, Detail string
	Range                     struct {
		Filename string
		Start    struct{ Line int }
	}
}

func (e Error) String() string {
	return fmt.Sprintf("%s:%d: %s: %.160s", e.Range.Filename, e.Range.Start.Line, e.Summary, strings.ReplaceAll(e.Detail, "\n", " "))
}

var (
	providerMention = regexp.MustCompile(`(?m)^\s*(?:(?:resource|data|ephemeral) +"([a-z0-9]+)[_"]|provider +(?:"|= +"?)([a-z][\w-]*)|source += +"[\w-]+/([\w-]+)")`)
	// plainProvider matches a provider block that has no relevant setting. Each block costs one process.
	plainProvider = regexp.MustCompile(`(?m)^provider "\w+" \{(\s*(features ?\{\s*\}|region += .*))?\s*\}`)
	// importBlock is left out of validation, since only a root module may have one.
	importBlock   = regexp.MustCompile(`(?ms)^import \{\n.*?^\}`)
	moduleAddress = regexp.MustCompile(`\bmodule\.m(\d+)\.`)
	providerBlock = regexp.MustCompile(`(?m)^provider "`)
)

// SelectRunnable returns the cases that mention the release's provider, and otherwise only utility providers.
func (r Release) SelectRunnable(cases []Case) []Case {
	return slices.DeleteFunc(slices.Clone(cases), func(each Case) bool {
		names := map[string]bool{}
		for _, content := range each.Files {
			for _, match := range providerMention.FindAllStringSubmatch(content, -1) {
				names[match[1]+match[2]+match[3]] = true
			}
		}
		delete(names, "terraform")
		for _, utility := range utilityProviders {
			delete(names, utility.Name)
		}
		return len(names) != 1 || !names[r.Name]
	})
}

// Validate returns the errors of each case. It caches them among the tools, by the case's content.
func (r Release) Validate(t harness.T, cases []Case) [][]Error {
	const maxBatchCost, providerCost = 400, 25
	cacheFile, cache := harness.GetToolPath("validated", r.String()+".json"), map[string][]Error{}
	if content, err := os.ReadFile(cacheFile); err == nil {
		harness.Must(t, json.Unmarshal(content, &cache))
	}
	var batch []Case
	cost := 0
	flush := func() {
		r.validateBatch(t, batch, cache)
		content, err := json.Marshal(cache)
		harness.Must(t, err)
		harness.WriteFile(t, cacheFile+".tmp", string(content))
		harness.Must(t, os.Rename(cacheFile+".tmp", cacheFile))
		batch, cost = nil, 0
	}
	for _, each := range cases {
		if _, isCached := cache[each.computeDigest()]; isCached {
			continue
		}
		batch, cost = append(batch, each), cost+1
		for _, content := range each.Files {
			cost += len(content)/4000 + providerCost*(len(providerBlock.FindAllString(content, -1))-len(plainProvider.FindAllString(content, -1)))
		}
		if cost >= maxBatchCost {
			flush()
		}
	}
	flush()
	results := make([][]Error, len(cases))
	for i, each := range cases {
		results[i] = cache[each.computeDigest()]
	}
	return results
}

// PrepareValidation writes the cases under directory as the modules of one root, and returns the command that validates them.
func (r Release) PrepareValidation(t harness.T, directory string, cases []Case) *exec.Cmd {
	// The sentinel's error shows that validation got past loading the configuration.
	root, overrides := "resource \"terraform_data\" \"sentinel\" { sentinel = 1 }\n", ""
	for _, release := range append([]Release{r}, utilityProviders...) {
		overrides += fmt.Sprintf("\"hashicorp/%s\" = %q\n", release.Name, filepath.Dir(release.FindBinary(t)))
	}
	cases = slices.Clone(cases)
	var records []map[string]string
	for i := range cases {
		cases[i].Files = maps.Clone(cases[i].Files)
		for name, content := range cases[i].Files {
			blank := func(block string) string { return strings.Repeat("\n", strings.Count(block, "\n")) }
			cases[i].Files[name] = importBlock.ReplaceAllStringFunc(plainProvider.ReplaceAllStringFunc(content, blank), blank)
		}
		source := "./" + filepath.Join("cases", fmt.Sprint(i), cases[i].Entry)
		root += fmt.Sprintf("module \"m%d\" {\n source = %q\n%s}\n", i, source, formatUnknownArguments(cases[i]))
		records = append(records, listModuleRecords(cases[i], fmt.Sprint("m", i), source, filepath.Join("cases", fmt.Sprint(i)), cases[i].Entry)...)
	}
	WriteCases(t, filepath.Join(directory, "cases"), cases)
	manifest, err := json.Marshal(map[string]any{"Modules": records})
	harness.Must(t, err)
	harness.WriteFile(t, filepath.Join(directory, ".terraform", "modules", "modules.json"), string(manifest))
	harness.WriteFile(t, filepath.Join(directory, "main.tf"), root+"variable \"unknown\" {}\n")
	harness.WriteFile(t, filepath.Join(directory, "tofurc"), "provider_installation {\ndev_overrides {\n"+overrides+"}\n}\n")
	command := harness.NewCommand(directory, "unshare", "--net", "--map-root-user", "sh", "-c", "ip link set lo up && { tofu validate -json; [ $? -le 1 ]; }")
	command.Env = append(command.Env, "TF_CLI_CONFIG_FILE="+filepath.Join(directory, "tofurc"), "AWS_EC2_METADATA_DISABLED=true")
	return command
}

func (r Release) validateBatch(t harness.T, cases []Case, cache map[string][]Error) {
	if len(cases) == 0 {
		return
	}
	directory := t.TempDir()
	var output struct{ Diagnostics []Error }
	harness.Must(t, json.Unmarshal([]byte(harness.ReadOutput(t, r.PrepareValidation(t, directory, cases))), &output))
	harness.Must(t, os.RemoveAll(directory))
	byCase, isComplete := make([][]Error, len(cases)), false
	var unattributed []Error
	for _, each := range output.Diagnostics {
		switch index := GetCaseIndex(each.Range.Filename); {
		case each.Severity != "error":
		case strings.Contains(each.Detail, `"sentinel"`):
			isComplete = true
		case index >= 0:
			each.Range.Filename = strings.SplitN(each.Range.Filename, "/", 3)[2]
			byCase[index] = append(byCase[index], each)
		case each.Range.Filename == "main.tf" && findModuleIndex(cases, each.Range.Start.Line) >= 0:
			index = findModuleIndex(cases, each.Range.Start.Line)
			byCase[index] = append(byCase[index], each)
		case moduleAddress.MatchString(each.Summary + each.Detail):
			index, _ = strconv.Atoi(moduleAddress.FindStringSubmatch(each.Summary + each.Detail)[1]) // The pattern matches digits.
			byCase[index] = append(byCase[index], each)
		default:
			unattributed = append(unattributed, each)
		}
	}
	isComplete = isComplete && len(unattributed) == 0
	var pending []Case
	for i, each := range cases {
		if len(cases) == 1 {
			byCase[i] = append(byCase[i], unattributed...)
		}
		if len(byCase[i]) > 0 || isComplete {
			cache[each.computeDigest()] = byCase[i]
		} else {
			pending = append(pending, each)
		}
	}
	switch {
	case len(pending) < len(cases):
		r.validateBatch(t, pending, cache)
	case len(cases) == 1:
		t.Fatalf("tofu validate reported nothing on %s", cases[0].Name)
	default:
		log.Printf("splitting %d cases, to attribute %v", len(pending), unattributed)
		r.validateBatch(t, pending[:len(pending)/2], cache)
		r.validateBatch(t, pending[len(pending)/2:], cache)
	}
}

// ConfiguresProvider reports whether a case has a provider block, for which validation starts one more process.
func (c Case) ConfiguresProvider() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.Files)), providerBlock.MatchString)
}
