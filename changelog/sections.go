package changelog

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/xslices"
)

// section is a part of the release notes. Sections are in the order of their importance.
type section uint8

const (
	breakingSection section = iota
	breakingSDKsSection
	riskySection
	inDoubtSection
	generalNotesSection
	deprecationsSection
	featuresSection
	newOwnersSection
	newFieldsSection
	additionsSection
	improvementsSection
	bugFixesSection
	documentationSection
	churnSection
	// otherConsumersSection holds the changes that mean nothing to the targets. The notes count them and do not list them.
	otherConsumersSection
	sectionCount
)

var sectionTitles = [sectionCount]string{
	breakingSection: "Breaking changes", breakingSDKsSection: "Breaking changes in SDKs only", riskySection: "Risky changes",
	inDoubtSection:      "Breaking or risky, in doubt",
	generalNotesSection: "Notes", deprecationsSection: "Deprecations", featuresSection: "Features",
	newOwnersSection: "New resources and functions", newFieldsSection: "New fields", additionsSection: "Additions", improvementsSection: "Other changes",
	bugFixesSection: "Bug fixes", documentationSection: "Documentation", churnSection: "Generated code",
}

func (d *Document) getSection(c *diff.Change) section {
	switch weight := d.Weight(c); {
	case weight >= diff.Risky && c.InDoubt:
		return inDoubtSection
	case d.breaksOnlySDKs(c) && c.Unbroken < diff.Risky:
		return breakingSDKsSection
	case weight == diff.Breaking:
		return breakingSection
	case weight == diff.Risky:
		return riskySection
	case weight == diff.Deprecated:
		return deprecationsSection
	case d.isForOtherConsumers(c):
		return otherConsumersSection
	case weight == diff.Docs:
		return documentationSection
	case weight == diff.Churn:
		return churnSection
	case c.Rule == diff.OwnerAdded && getOwner(c) != nil && c.Severity == diff.Compatible:
		return newOwnersSection
	case c.Rule == diff.FieldAdded && len(c.Paths) > 0 && c.Severity == diff.Compatible:
		return newFieldsSection
	case c.Paths == nil && strings.HasSuffix(c.Rule, "-added"):
		return additionsSection
	}
	return improvementsSection
}

// isValidInHCL reports whether the package has Terraform configuration, and a change leaves that valid.
func (d *Document) isValidInHCL(c *diff.Change) bool {
	return slices.Contains(d.Consumers, diff.Terraform) && !slices.Contains(c.Breaks, diff.Terraform)
}

// breaksOnlySDKs reports whether a change is breaking and leaves Terraform configuration valid, when no target is selected.
func (d *Document) breaksOnlySDKs(c *diff.Change) bool {
	return c.Severity == diff.Breaking && len(d.Targets) == 0 && d.isValidInHCL(c)
}

// declarationRules are about how one SDK declares something, and not about the provider.
var declarationRules = []string{"symbol-renamed", "sdk-api-changed", "type-renamed", "enum-value-renamed", "declaration-changed", "setting-changed"}

// isForOtherConsumers reports whether a change that breaks no target exists only in the code of other consumers.
func (d *Document) isForOtherConsumers(c *diff.Change) bool {
	if len(d.Targets) == 0 {
		return false
	}
	if c.Severity == diff.Breaking {
		return getOwner(c) == nil || slices.Contains(declarationRules, c.Rule) || slices.Equal(c.Breaks, []string{diff.Terraform})
	}
	if !isCodeEdit(c) {
		return false
	}
	// Every SDK's examples are converted from HCL.
	languages := listEditedLanguages(c)
	return len(languages) > 0 && !slices.ContainsFunc(d.Targets, func(target string) bool {
		return slices.ContainsFunc(languages, func(language string) bool {
			return language == getLanguage(target) || !slices.Contains([]string{"python", "typescript", "go", "csharp", "java", "yaml"}, language)
		})
	})
}

// getLanguage returns the language of a consumer, as [diff.Example] names it.
func getLanguage(consumer string) string {
	if consumer == diff.Terraform {
		return "hcl"
	}
	return consumer[strings.LastIndexByte(consumer, '-')+1:]
}

// getExampleConsumer returns the targeted consumer whose code the example of a change shows, or "".
func (d *Document) getExampleConsumer(c *diff.Change) string {
	if c.Example == nil || isRedundantExample(c) {
		return ""
	}
	return xslices.Find(slices.Concat(c.Breaks, d.Consumers), func(consumer string) bool {
		return d.Counts(consumer) && getLanguage(consumer) == c.Example.Language && (len(c.Breaks) == 0 || slices.Contains(c.Breaks, consumer))
	})
}
