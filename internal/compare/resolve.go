package compare

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// findingVerdict is a verdict, with the finding that led to it and the programs that it concerns.
type findingVerdict struct {
	diff.Verdict
	finding  *finding
	concerns diff.Concern
	// sdk is nil for Terraform configuration.
	sdk *consumer
}

// resolveChanges evaluates each cause for each consumer, and adds the differences between API descriptions that no cause accounts for.
func (w *walker) resolveChanges(causes []*cause, targets []string) (changes []diff.Change, err error) {
	var consumers []consumer
	if w.hasSDKs && (comparesAllSymbols || w.mayChangeSDKs(causes)) {
		if consumers, err = describeConsumers(w.before, w.after); err != nil {
			return nil, err
		}
	}
	filter, verdicts := newSymbolFilter(w, causes), make([][]*findingVerdict, len(consumers))
	renames, residuals := make([][]apiChange, len(consumers)), make([][]apiChange, len(consumers))
	_ = parallel.Each(len(consumers), func(i int) error {
		c := &consumers[i]
		pairs := c.pairSymbols(filter)
		var explained map[string]bool
		verdicts[i], explained = c.evaluateCauses(causes)
		renames[i] = c.findRenames(w, pairs, explained)
		residuals[i] = c.findResidualChanges(w.after, pairs, sync.OnceValue(func() coverage { return c.findCoverage(causes, verdicts[i]) }))
		residuals[i] = append(residuals[i], c.findResidualPackageChange(verdicts[i], w.after)...)
		return nil
	})
	changes = make([]diff.Change, len(causes))
	for j, c := range causes {
		broken := c.listTerraformVerdicts()
		for i := range consumers {
			if verdicts[i][j] != nil {
				broken = append(broken, verdicts[i][j])
			}
		}
		changes[j] = c.buildChange(broken, targets)
		changes[j].HasMorePaths = changes[j].Type != "" && slices.ContainsFunc(c.fieldPaths, func(p diff.FieldPath) bool { return w.types.truncatedOwners[p.Owner] })
	}
	changes = append(changes, findNewRejection(consumers, w.before.Name)...)
	return slices.Concat(changes, mergeAPIChanges(consumers, renames, describeRename), mergeAPIChanges(consumers, residuals, describeResidualChange)), nil
}

// mayChangeSDKs avoids describing the SDKs for a release that changes only text.
func (w *walker) mayChangeSDKs(causes []*cause) bool {
	return slices.ContainsFunc(causes, func(c *cause) bool { return c.findings[0].mayChangeSDKs() }) ||
		slices.ContainsFunc(w.owners, func(m match[model.Owner]) bool { return !equalPins(m.before, m.after) || !equalPins(m.after, m.before) })
}

func (f *finding) mayChangeSDKs() bool {
	return f.Severity != diff.Docs && f.Severity != diff.Deprecated
}

func equalPins(a, b *model.Owner) bool {
	for path, use := range a.Annotations {
		if len(use.Pins) > 0 && (b.Annotations[path] == nil || !maps.Equal(use.Pins, b.Annotations[path].Pins)) {
			return false
		}
	}
	return true
}

// evaluateCauses returns the verdict on each cause, which is nil where the consumer is not broken,
// and the paths at which a verdict already reports new names.
func (c *consumer) evaluateCauses(causes []*cause) (verdicts []*findingVerdict, explained map[string]bool) {
	verdicts, explained = make([]*findingVerdict, len(causes)), map[string]bool{}
	for i, cause := range causes {
		for _, f := range cause.findings {
			if verdicts[i] == nil && (f.checks != 0 || f.brokenConsumers != nil) {
				verdicts[i] = c.evaluateFinding(f)
			}
		}
		if r := verdicts[i]; r != nil && r.finding.checks&(checkType|checkName) != 0 {
			for _, path := range cause.paths {
				explained[path] = true
			}
		}
	}
	return verdicts, explained
}

func (c *cause) listTerraformVerdicts() []*findingVerdict {
	for _, f := range c.findings {
		if p := f.pair; !p.old.isPulumi() && slices.Contains(f.brokenConsumers, diff.Terraform) {
			effect := cmp.Or(f.effect, "is renamed to "+diff.Code(p.new.getAddress()))
			return []*findingVerdict{{Consumer: diff.Terraform, Symbol: p.getAddress(), Effect: effect, finding: f, concerns: f.Concerns}}
		}
	}
	return nil
}

// buildChange takes its wording from the shallowest finding of the highest severity, or from the first that breaks a consumer.
func (c *cause) buildChange(broken []*findingVerdict, targets []string) diff.Change {
	lead := slices.MaxFunc(c.findings, func(a, b *finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), getPathDepth(b.pair.old.path)-getPathDepth(a.pair.old.path))
	})
	unbroken := lead.Severity
	if len(broken) > 0 {
		lead = broken[0].finding
	}
	change := lead.Change
	change.Secrets = listSecrets(c.findings)
	change.Path, change.Pos, change.Paths = lead.pair.getAddress(), lead.pair.new.getPosition(), []diff.FieldPath{lead.pair.getFieldPath()}
	if named := lead.pair.getPresentSide().namedType; named != nil {
		change.Type = named.Token
	}
	seen := map[string]bool{change.Path: true}
	for i, path := range c.paths {
		if !seen[path] {
			seen[path], change.AlsoAt, change.Paths = true, append(change.AlsoAt, path), append(change.Paths, c.fieldPaths[i])
		}
	}
	for _, f := range c.findings {
		change.Concerns |= f.Concerns
	}
	if len(broken) == 0 {
		if change.Severity < diff.Risky {
			change.Upgrade = ""
		}
		return change
	}
	change.Severity, change.Unbroken = diff.Breaking, unbroken
	for _, r := range broken {
		change.Breaks, change.Verdicts = append(change.Breaks, r.Consumer), append(change.Verdicts, r.Verdict)
		change.Concerns |= r.concerns
	}
	shown := broken[max(0, slices.IndexFunc(broken, func(r *findingVerdict) bool { return slices.Contains(targets, r.Consumer) }))]
	if shown.sdk == nil {
		change.Example = buildHCLExample(shown.finding)
	} else {
		change.Example = shown.sdk.buildExample(shown.finding, shown.concerns)
	}
	if change.Upgrade == "" {
		change.Upgrade = shown.getUpgradeStep()
	}
	return change
}

// getUpgradeStep returns the upgrade step of a change whose rule has none, because only an SDK makes it breaking.
func (r *findingVerdict) getUpgradeStep() string {
	switch {
	case r.concerns&diff.Whole != 0:
		return "Update each call to the new signature."
	case r.concerns&diff.Omitted != 0:
		return "Set it in SDK code."
	case r.concerns == diff.Outputs:
		return "Update the code that reads it."
	}
	return "Update the code that sets or reads it."
}
