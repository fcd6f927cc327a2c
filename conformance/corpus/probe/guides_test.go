package probe

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// guideItem is one statement of an upgrade guide about an owner or its fields.
type guideItem struct {
	text, ownerPath string
	// fieldPaths are the full paths of the fields that the text names. Without any, the item concerns the owner.
	fieldPaths []string
}

var (
	codeBlock = regexp.MustCompile("(?s)```.*?```")
	codeSpan  = regexp.MustCompile("`([^`]+)`")
	bullet    = regexp.MustCompile(`^\s*[*-] `)
)

type releasePair struct{ oldPackage, newPackage *model.Package }

func (p releasePair) findOwners(kind model.OwnerKind, name string) []*model.Owner {
	return slices.DeleteFunc([]*model.Owner{p.oldPackage.Find(kind, name), p.newPackage.Find(kind, name)}, func(owner *model.Owner) bool { return owner == nil })
}

// newItem returns false unless the line belongs to the section of an owner, or names one.
func (p releasePair) newItem(heading, line string) (item guideItem, found bool) {
	kind := model.Resource
	if strings.HasPrefix(strings.ToLower(strings.ReplaceAll(heading, " ", "")), "##datasource") {
		kind = model.DataSource
	}
	var owners []*model.Owner
	for _, span := range codeSpan.FindAllStringSubmatch(heading+line, -1) {
		if len(owners) == 0 {
			owners = p.findOwners(kind, span[1])
		}
	}
	for _, owner := range owners {
		item.text, item.ownerPath = strings.TrimSpace(line), owner.Path()
		for _, span := range codeSpan.FindAllStringSubmatch(line, -1) {
			owner.Body.Walk(owner.Path(), func(path string, _ *model.Field) bool {
				if strings.HasSuffix(path, "."+span[1]) {
					item.fieldPaths = append(item.fieldPaths, path)
				}
				return true
			})
		}
	}
	return item, len(owners) > 0
}

// parseSection returns the items of one second-level section: its subheadings if isHeaded, and otherwise its
// bullets and paragraphs that name a field. A section that has none of those is one item about its owner.
func (p releasePair) parseSection(section string, isHeaded bool) (items []guideItem) {
	heading, body, _ := strings.Cut(section, "\n")
	if !isHeaded {
		body, _, _ = strings.Cut(body, "\n### ")
	}
	whole, hasOwner := p.newItem(heading, "")
	for line := range strings.Lines(body) {
		item, found := p.newItem(heading, line)
		if found && (isHeaded && strings.HasPrefix(line, "### ") || !isHeaded && (item.fieldPaths != nil || !hasOwner && bullet.MatchString(line))) {
			items = append(items, item)
		}
	}
	if items == nil && hasOwner {
		whole, _ = p.newItem(heading, body)
		whole.text = heading + " " + strings.Join(strings.Fields(body), " ")
		return []guideItem{whole}
	}
	return items
}

// isReported reports whether a change is at, above or inside a field of the item, or at its owner.
// A change to the docs does not count, nor does the region argument that aws 6 adds to nearly every owner.
func (item guideItem) isReported(changes []diff.Change) bool {
	for _, change := range changes {
		if change.Severity == diff.Docs || change.Severity == diff.Compatible && strings.HasSuffix(change.Rule, "-added") && strings.HasSuffix(change.Path, ".region") {
			continue
		}
		for _, path := range append([]string{change.Path}, change.AlsoAt...) {
			if path == item.ownerPath && (item.fieldPaths == nil || strings.HasSuffix(change.Rule, "-removed")) {
				return true
			}
			if path != item.ownerPath && slices.ContainsFunc(item.fieldPaths, func(field string) bool {
				return strings.HasPrefix(path+".", field+".") || strings.HasPrefix(field, path+".")
			}) {
				return true
			}
		}
	}
	return false
}

func compareReleases(t *testing.T, older, newer string, options schemagen.DiffOptions) []diff.Change {
	t.Helper()
	options.Targets = []string{"terraform"}
	document, _, err := schemagen.Diff(older, newer, options)
	harness.Must(t, err)
	return document.Changes
}

// Each owner's facts are independent of the others', so with -sample only those that the guide names are probed.
func TestUpgradeGuidesFromBinariesAlone(t *testing.T) {
	const minPercent = 85
	for _, c := range []struct {
		older, newer, guide string
		isHeaded            bool
	}{
		{"aws-5.100.0", "aws-6.24.0", "version-6-upgrade.html.markdown", false},
		{"google-6.49.2", "google-7.33.0", "version_7_upgrade.html.markdown", true},
	} {
		t.Run(c.newer, func(t *testing.T) {
			guide, err := os.ReadFile(harness.GetCorpusPath(t, "docs", c.newer, "guides", c.guide))
			harness.Must(t, err)
			olderDump, newerDump := harness.GetCorpusPath(t, "terraform", c.older+".json"), harness.GetCorpusPath(t, "terraform", c.newer+".json")
			pair := releasePair{loadProvider(t, olderDump, schemagen.SourceOptions{}), loadProvider(t, newerDump, schemagen.SourceOptions{})}
			var (
				items   []guideItem
				options schemagen.SourceOptions
			)
			for _, section := range strings.Split(codeBlock.ReplaceAllString(string(guide), ""), "\n## ")[1:] {
				items = append(items, pair.parseSection("## "+section, c.isHeaded)...)
			}
			fromDumps := compareReleases(t, olderDump, newerDump, schemagen.DiffOptions{})
			// Probing adds to what the schemas show, so it is needed only for the items that they miss.
			missing := slices.DeleteFunc(slices.Clone(items), func(item guideItem) bool { return item.isReported(fromDumps) })
			for _, item := range missing {
				if *sampleDivisor > 1 {
					options.Probe.Only = append(options.Probe.Only, item.ownerPath)
				}
			}
			fromBinaries := compareReleases(t, harness.FindProviderBinary(t, c.older), harness.FindProviderBinary(t, c.newer), schemagen.DiffOptions{Old: options, New: options})
			unreported := slices.DeleteFunc(slices.Clone(items), func(item guideItem) bool { return item.isReported(fromBinaries) })
			for _, item := range unreported {
				t.Logf("not reported: %s: %.200s", item.ownerPath, item.text)
			}
			t.Logf("of %d items, the dumps give %d and the binaries %d", len(items), len(items)-len(missing), len(items)-len(unreported))
			if 100*(len(items)-len(unreported)) < minPercent*len(items) || len(items) == 0 {
				t.Errorf("expected at least %d%%", minPercent)
			}
		})
	}
}

func TestNewValidatorsBreakAConfiguration(t *testing.T) {
	options := schemagen.SourceOptions{Probe: schemagen.ProbeOptions{Only: []string{"aws_db_instance", "aws_elasticache_replication_group", "aws_lb_target_group"}}}
	changes := compareReleases(t, harness.FindProviderBinary(t, "aws-5.100.0"), harness.FindProviderBinary(t, "aws-6.24.0"),
		schemagen.DiffOptions{Old: options, New: options, UsedBy: []string{"testdata/validators"}})
	var brokenOwners []string
	for _, change := range changes {
		if owner, _, _ := strings.Cut(change.Path, "."); slices.Contains(change.Breaks, "terraform") {
			t.Log(change.Message)
			brokenOwners = append(brokenOwners, owner)
		}
	}
	if slices.Sort(brokenOwners); !slices.Equal(brokenOwners, options.Probe.Only) {
		t.Errorf("the breaking changes are in %v; expected one in each of %v", brokenOwners, options.Probe.Only)
	}
}
