package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/xslices"
)

type consumerName struct{ runtime, language string }

var consumerNames = map[string]consumerName{
	diff.Terraform:    {"Terraform", ""},
	diff.PulumiPython: {"Pulumi", "Python"}, diff.PulumiTypeScript: {"Pulumi", "TypeScript"}, diff.PulumiGo: {"Pulumi", "Go"},
	diff.CDKTFPython: {"CDKTF", "Python"}, diff.CDKTFTypeScript: {"CDKTF", "TypeScript"}, diff.CDKTFGo: {"CDKTF", "Go"},
}

// formatImpact describes which of the targets a change breaks.
func (d *Document) formatImpact(c *diff.Change) string {
	broken := xslices.Filter(c.Breaks, d.Counts)
	inHCL := ""
	if len(c.Breaks) > 0 && d.isValidInHCL(c) && d.Counts(diff.Terraform) {
		inHCL = "Safe in HCL. "
		if c.Unbroken == diff.Risky {
			inHCL = "Still valid in HCL, but risky. "
		}
	}
	switch {
	case len(broken) == 0 && c.Unbroken == diff.Risky:
		return cmp.Or(strings.TrimSpace(inHCL), "Still compiles, but risky.")
	case len(broken) == 0:
		return ""
	case len(broken) == len(d.Consumers) && len(broken) > 1:
		return "Breaks every consumer."
	case len(d.Targets) == 0 && slices.Equal(broken, []string{diff.Terraform}):
		return "Breaks Terraform configuration, and no SDK."
	case inHCL != "" && len(broken) == len(d.Consumers)-1:
		return inHCL + "Breaks every SDK."
	}
	return inHCL + "Breaks " + formatConsumers(broken) + "."
}

// formatVerdicts lists the consumers that a change breaks and, with withSymbols, how.
func (d *Document) formatVerdicts(c *diff.Change, withSymbols bool) []string {
	affected := d.formatImpact(c)
	if affected == "" {
		return nil
	}
	sdks := xslices.Filter(c.Verdicts, func(v diff.Verdict) bool { return withSymbols && v.Consumer != diff.Terraform && d.Counts(v.Consumer) })
	// An effect that names no code says no more than the message did.
	if len(sdks) < 2 || !slices.ContainsFunc(sdks, func(v diff.Verdict) bool { return v.Effect != sdks[0].Effect || strings.Contains(v.Effect, "`") }) {
		return []string{strings.TrimSpace(affected + " " + formatSharedEffect(sdks))}
	}
	details := []string{affected}
	for _, same := range xslices.GroupBy(sdks, func(v diff.Verdict) diff.Verdict {
		return diff.Verdict{Symbol: getLastName(v.Symbol), Effect: v.Effect}
	}) {
		symbol := same[0].Symbol
		if slices.ContainsFunc(same, func(v diff.Verdict) bool { return v.Symbol != symbol }) {
			symbol = getLastName(symbol)
		}
		consumers := xslices.Map(same, func(v diff.Verdict) string { return v.Consumer })
		details = append(details, formatConsumers(consumers)+": "+diff.Code(symbol)+" "+same[0].Effect+".")
	}
	return details
}

// formatSharedEffect states one effect once, with each form of its symbol and whose that is.
func formatSharedEffect(verdicts []diff.Verdict) string {
	switch len(verdicts) {
	case 0:
		return ""
	case 1:
		return diff.Code(verdicts[0].Symbol) + " " + verdicts[0].Effect + "."
	}
	getLabel := func(v diff.Verdict) string {
		// The language is enough, unless its two runtimes disagree.
		language := consumerNames[v.Consumer].language
		if slices.ContainsFunc(verdicts, func(w diff.Verdict) bool {
			return consumerNames[w.Consumer].language == language && getLastName(w.Symbol) != getLastName(v.Symbol)
		}) {
			return formatConsumers([]string{v.Consumer})
		}
		return language
	}
	bySymbol := xslices.GroupBy(verdicts, func(v diff.Verdict) string { return getLastName(v.Symbol) })
	symbols := make([]string, len(bySymbol))
	for i, group := range bySymbol {
		if symbols[i] = diff.Code(getLastName(group[0].Symbol)); len(bySymbol) > 1 {
			symbols[i] += " (" + strings.Join(xslices.Unique(xslices.Map(group, getLabel)), ", ") + ")"
		}
	}
	return "In the SDKs, " + joinSeries(symbols, "or") + " " + verdicts[0].Effect + "."
}

// getLastName leaves out a symbol's class and module, which differ between the SDKs.
func getLastName(symbol string) string { return symbol[strings.LastIndexByte(symbol, '.')+1:] }

// formatConsumers writes "Terraform, Pulumi (Python, Go) and CDKTF Go".
func formatConsumers(consumers []string) string {
	names := xslices.Map(consumers, func(consumer string) consumerName {
		return cmp.Or(consumerNames[consumer], consumerName{runtime: consumer})
	})
	byRuntime := xslices.GroupBy(names, func(name consumerName) string { return name.runtime })
	return joinSeries(xslices.Map(byRuntime, func(group []consumerName) string {
		if len(group) == 1 {
			return strings.TrimSuffix(group[0].runtime+" "+group[0].language, " ")
		}
		return group[0].runtime + " (" + xslices.Join(group, ", ", func(name consumerName) string { return name.language }) + ")"
	}), "and")
}

// joinSeries writes "a, b and c".
func joinSeries(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return items[0]
}
