package releases

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

type change struct {
	Rule, Severity, Path, Message string
	AlsoAt                        []string `json:"also_at"`
}

// listChanges returns a pair's changelog, or the part of it that touches some modules.
func (p releasePair) listChanges(t *testing.T, modules ...string) []change {
	var log struct{ Changes []change }
	harness.Must(t, json.Unmarshal([]byte(p.runDiff(t, "json")), &log))
	return slices.DeleteFunc(log.Changes, func(c change) bool {
		paths := strings.ReplaceAll(" "+c.Path+". "+strings.Join(c.AlsoAt, ". "), "/", ".")
		return modules != nil && !slices.ContainsFunc(modules, func(module string) bool { return strings.Contains(paths, " "+module+".") })
	})
}

func listMessages(changes []change, rules ...string) (all []string) {
	for _, c := range changes {
		if slices.Contains(rules, c.Rule) {
			all = append(all, c.Message)
		}
	}
	return all
}

func expectOnlyRules(t *testing.T, changes []change, rules ...string) {
	for _, c := range changes {
		if !slices.Contains(rules, c.Rule) {
			t.Errorf("unexpected %s at %s: %s", c.Rule, c.Path, c.Message)
		}
	}
}

func TestHarnessIsOneGeneratorEdit(t *testing.T) {
	changes := harnessPair.listChanges(t)
	expectOnlyRules(t, changes, "repeated-edit", "derived-files-changed", "doc-text-changed")
	if edits := listMessages(changes, "repeated-edit"); len(edits) != 1 || !strings.Contains(edits[0], "`str` became `builtins.str`") || len(changes) > 6 {
		t.Errorf("got %+v", changes)
	}
}

func TestAlicloudFilesAreDescriptions(t *testing.T) {
	changes := alicloudPair.listChanges(t, "pulumi_alicloud.ros.stack_instance", "pulumi_alicloud.sae.get_config_maps", "pulumi_alicloud.sae.get_ingresses")
	if expectOnlyRules(t, changes, "doc-text-changed"); len(changes) < 3 {
		t.Errorf("got %+v", changes)
	}
}

func TestGCPFilesAreAFeature(t *testing.T) {
	const compute = "pulumi_gcp.compute."
	changes := gcpPair.listChanges(t, compute+"region_network_endpoint", compute+"region_network_endpoint_group", compute+"region_target_https_proxy")
	expectOnlyRules(t, changes, "api-added", "doc-value-added", "doc-example-added", "doc-text-changed")
	added, values := listMessages(changes, "api-added"), listMessages(changes, "doc-value-added")
	if len(added) != 2 || !strings.HasPrefix(added[0], "Argument `client_destination_port`") || !strings.HasPrefix(added[1], "Argument `instance`") ||
		len(values) != 1 || !strings.Contains(values[0], "GCE_VM_IP_PORTMAP") || len(listMessages(changes, "doc-example-added")) != 2 {
		t.Errorf("got %+v", changes)
	}
}

func TestLargeCDKTFPackage(t *testing.T) {
	p := releasePair{harness.DownloadNPMTarball, "@cdktf/provider-aws", "21.21.0", "21.22.0"}
	before, after := p.getPaths(t)
	command := harness.NewCommand("", harness.BuildSchemadiff(t), before, after)
	notes := harness.ReadOutput(t, command)
	lines, peakMB := strings.Count(notes, "\n"), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss>>10
	if t.Logf("%d lines in %d MB", lines, peakMB); lines >= 500 || peakMB >= 1000 {
		t.Error("expected under 500 lines and under 1 GB")
	}
	// The provider's own schemas specify what is new.
	schemas := harness.Run(t, "", harness.BuildSchemadiff(t), harness.GetCorpusPath(t, "terraform", "aws-6.24.0.json"), harness.GetCorpusPath(t, "terraform", "aws-6.25.0.json"), "--format", "json")
	var log struct{ Changes []change }
	harness.Must(t, json.Unmarshal([]byte(schemas), &log))
	additions := 0
	for _, c := range log.Changes {
		if name := strings.TrimPrefix(path.Ext("."+c.Path), "."); strings.HasSuffix(c.Rule, "-added") && !strings.HasPrefix(c.Path, "ephemeral.") {
			if additions++; !strings.Contains(strings.ToLower(notes), strings.ReplaceAll(strings.TrimPrefix(name, "aws_"), "_", "")+"`") {
				t.Errorf("the changelog does not name %s", c.Path)
			}
		}
	}
	if t.Logf("checked %d additions", additions); additions == 0 {
		t.Error("the schemas show no additions")
	}
}
