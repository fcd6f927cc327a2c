package compare

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

var entryRules = [][]rule{{{
	ID: "package-renamed", pairLevel: entryLevel, evaluate: newTopicEvaluator(nameTopic, evaluatePackageRenamed),
	Summary:     "The package, or one of its SDKs, is published under another name.",
	Explanation: "Breaks the imports or the dependencies of each SDK that has the name. A Go module's path changes with every major version.",
}, {
	ID: "source-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(sourceTopic, evaluateSourceChanged),
	Summary: "The provider has another namespace or name in its registry.",
	Explanation: "Breaks Terraform configuration, which names the source, and the state must be told of the new one. " +
		"The registry's host is not compared, since it differs between dumps from Terraform and from OpenTofu.",
}, {
	ID: "namespace-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(namespaceTopic, evaluateNamespaceChanged),
	Summary: "A Pulumi package, module or property has another name in C# or Java.",
	Explanation: "Breaks the consumer `pulumi-csharp` or `pulumi-java`, which counts unless `--target` is given. " +
		"The name of a new module is compatible.",
}, {
	ID: "download-url-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(downloadURLTopic, evaluateDownloadURLChanged),
	Summary:     "A Pulumi plugin is downloaded from another address.",
	Explanation: "Losing the address breaks every SDK, since the plugin can no longer be found. Another address is risky.",
}, {
	ID: "dependency-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(dependencyTopic, evaluateDependencyChanged),
	Summary: "A Pulumi package depends on another package, or on another version of one.",
	Explanation: "A new major version breaks every SDK when the schema refers to the dependency's types, and is risky when it does not. " +
		"Anything else is compatible.",
}, {
	ID: "probing-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(probingTopic, evaluateProbingChanged),
	Summary: "Only one release has facts from the provider's binary.",
	Explanation: "Those facts may or may not have changed, so they are this one entry, which is not known to be safe. " +
		"Give both releases as binaries to compare them.",
}, {
	ID: "declaration-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(callTopic, evaluateDeclarationChanged),
	Summary: "A Pulumi resource, function or type is declared in another way.",
	Explanation: "This covers components, overlays, lookup by state, positional arguments and plain results. " +
		"Each changes the generated signature and so breaks the SDKs, except a lookup that is new.",
}, {
	ID: "method-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(methodTopic, evaluateMethodChanged),
	Summary:     "A Pulumi resource gained or lost a method, or the method is another function.",
	Explanation: "A new method is compatible. Anything else breaks the programs that call it.",
}, {
	ID: "import-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(importTopic, evaluateImportChanged),
	Summary:     "A resource is imported by other forms of ID.",
	Explanation: "A new form is compatible. One that is gone is risky for `import` blocks and scripts. Another sample of the same form is a change to docs.",
}, {
	ID: "timeout-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(timeoutTopic, evaluateTimeoutChanged),
	Summary:     "An operation has another default timeout.",
	Explanation: "Compatible. It is listed with the docs when only one release states the timeout.",
}, {
	ID: "docs-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(textTopic, evaluateDocsChanged),
	Summary:     "Other documentation changed: a note, a category, the import guide, or a package's details.",
	Explanation: "A change to docs.",
}, {
	ID: "setting-changed", pairLevel: entryLevel, evaluate: newTopicEvaluator(settingTopic, evaluateSettingChanged),
	Summary:     "Another setting changed, such as the licence, a language's options or a union's discriminator.",
	Explanation: "Compatible, but risky for the supported versions of Python and for another base plugin. If the setting renames a published symbol, `symbol-renamed` reports that.",
}}, {{
	ID: "example-changed", pairLevel: entryLevel | describedLevels, evaluate: evaluateAnyExampleChanged,
	Summary:     "An example was added, edited or removed, on a page or in a description.",
	Explanation: "A change to docs.",
}}}

// newTopicEvaluator returns an evaluator for the entries of one topic. The entry's name is part of the change's values.
func newTopicEvaluator(topic entryCategory, evaluate func(p *pair, name, before, after string) *finding) func(*pair) *finding {
	return func(p *pair) *finding {
		before, after := p.old.entry, p.new.entry
		if before.category != topic {
			return nil
		}
		if topic == textTopic {
			before.value, after.value = markdown.StripMarkup(before.value), markdown.StripMarkup(after.value)
		}
		f := evaluate(p, before.name, before.value, after.value)
		if f != nil {
			f.withValues(before.name+": "+before.value, after.name+": "+after.value)
		}
		return f
	}
}

func evaluatePackageRenamed(p *pair, name, before, after string) *finding {
	return evaluateSettingChanged(p, name, before, after).withChecks(checkPackageName).
		withUpgrade("Update your dependencies and imports.")
}

func evaluateSourceChanged(_ *pair, _, before, after string) *finding {
	return newFinding(diff.Risky, diff.Whole, "The provider's source changed from %s to %s.", diff.Code(before), diff.Code(after)).withBrokenConsumers("has another source", diff.Terraform).
		withUpgrade("Update %s, and run %s.", diff.Code("required_providers"), diff.Code("terraform state replace-provider "+before+" "+after))
}

type requirednessChange struct {
	list     string
	isListed bool
}

var requirednessDescriptions = map[requirednessChange]string{
	{requiredInputs, true}: "is now required", {requiredInputs, false}: "is now optional",
	{requiredOutputs, true}: "is now always present", {requiredOutputs, false}: "may now be missing",
}

func evaluateDeclarationChanged(p *pair, name, before, after string) *finding {
	f := evaluateSettingChanged(p, name, before, after)
	if list, field, found := strings.Cut(strings.TrimPrefix(name, "nodejs."), "."); found && strings.HasPrefix(name, "nodejs.") {
		f.Message = "Property " + diff.Code(model.JoinPath(p.old.path, field)) + " " + requirednessDescriptions[requirednessChange{"nodejs." + list, after != ""}] + " in TypeScript."
	}
	// The fields that fill an empty list are reported themselves.
	filled := func(view model.View) bool { return hasView(p.old.owner, view) || hasView(p.new.owner, view) }
	switch {
	case name == emptyInputs && filled(model.InputView), name == emptyOutputs && filled(model.OutputView):
		return nil
	case name == emptyInputs || name == emptyOutputs:
		f.withBrokenConsumers("has another signature", diff.PulumiTypeScript, diff.PulumiGo)
	case strings.HasPrefix(name, requiredInputs) && after != "" && p.isInput, strings.HasPrefix(name, requiredOutputs) && after == "" && p.isOutput:
		f.withBrokenConsumers("has other required fields", diff.PulumiTypeScript)
	case name == hasState && before == "", strings.HasPrefix(name, requiredInputs), strings.HasPrefix(name, requiredOutputs):
		return f
	default:
		f.withAllConsumersBroken("has another signature")
	}
	return f.withUpgrade("Update the code that uses it.")
}

func hasView(owner *model.Owner, view model.View) bool {
	for _, f := range owner.Body.Fields {
		if _, presence := f.In(view); presence != model.Absent {
			return true
		}
	}
	return false
}

func evaluateMethodChanged(_ *pair, name, before, after string) *finding {
	if before == "" {
		return newFinding(diff.Compatible, 0, "Method %s was added.", diff.Code(name))
	}
	return newFinding(diff.Compatible, diff.Whole, "Method %s %s.", diff.Code(name), describeEdit(before, after)).
		withAllConsumersBroken("no longer has the same method " + diff.Code(name)).withUpgrade("Update each call.")
}

func evaluateImportChanged(p *pair, id, before, _ string) *finding {
	switch {
	case p.old.owner.Page == nil || p.new.owner.Page == nil:
		return newFinding(diff.Docs, diff.Whole, "Only one release documents the import ID %s.", diff.Code(id)).markFromDocs(true)
	case before == "" && hasImportForm(p.old.owner, id):
		return nil
	case before != "" && hasImportForm(p.new.owner, id):
		return newFinding(diff.Docs, diff.Whole, "The sample import ID %s was reworded.", diff.Code(id)).markFromDocs(true)
	case before == "":
		return p.newFinding(diff.Compatible, 0, "can now be imported as %s.", diff.Code(id)).markFromDocs(true)
	}
	return p.newFinding(diff.Risky, diff.Whole, "is no longer said to be importable as %s.", diff.Code(id)).markFromDocs(true).
		withUpgrade("Use another form of ID in %s blocks and scripts.", diff.Code("import"))
}

var importPlaceholder = lazy.Regexp(`\{\{[^}]*\}\}`)

// getImportForm returns a template without the names of its placeholders, or the separators of a sample.
func getImportForm(id string) string {
	if strings.Contains(id, "{{") {
		return importPlaceholder().ReplaceAllString(id, "{}")
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("/:,|;#", r) {
			return r
		}
		return -1
	}, id)
}

func hasImportForm(owner *model.Owner, id string) bool {
	form := getImportForm(id)
	return slices.ContainsFunc(owner.Page.ImportIDs, func(other string) bool { return getImportForm(other) == form })
}

func evaluateTimeoutChanged(_ *pair, operation, before, after string) *finding {
	if before == "" || after == "" {
		return newFinding(diff.Docs, diff.Whole, "Only one release says that the %s timeout is %s.", diff.Code(operation), diff.Code(before+after)).markFromDocs(true)
	}
	return newFinding(diff.Compatible, diff.Whole, "The default %s timeout is now %s, not %s.", diff.Code(operation), diff.Code(after), diff.Code(before)).markFromDocs(true)
}

func evaluateAnyExampleChanged(p *pair) *finding {
	if p.level == entryLevel {
		return newTopicEvaluator(exampleTopic, evaluateExampleChanged)(p)
	}
	if p.old.facts.Description == p.new.facts.Description {
		return nil
	}
	before, after := extractExamples(p.old.facts.Description), extractExamples(p.new.facts.Description)
	if before == after {
		return nil
	}
	f := newFinding(diff.Docs, p.getExistenceConcerns(), "An example of %s %s.", p.formatObject(), describeEdit(before, after))
	f.Prose = before != "" && after != ""
	return f.withValues(qualifyMemberValues(p, before, after))
}

// extractExamples returns the fenced code blocks of description.
func extractExamples(description string) string {
	_, blocks := markdown.SplitCodeBlocks(description)
	var examples strings.Builder
	for _, block := range blocks {
		examples.WriteString("```" + block.Info + "\n" + block.Code + "```\n")
	}
	return examples.String()
}

func evaluateExampleChanged(_ *pair, title, before, after string) *finding {
	f := newFinding(diff.Docs, diff.Whole, "An example %s.", describeEdit(before, after))
	if f.Prose = before != "" && after != ""; title != "" {
		f.Message = "The example " + diff.Code(title) + " " + describeEdit(before, after) + "."
	}
	return f
}

func evaluateDocsChanged(p *pair, name, before, after string) *finding {
	if before == after {
		return nil
	}
	f := newFinding(diff.Docs, p.getExistenceConcerns(), "The text %s of %s %s.", diff.Code(name), p.formatObject(), describeEdit(before, after))
	f.Prose = true
	return f
}
