package packagediff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/model"
)

func (g *findingGroup) buildChange() diff.Change {
	lead := g.getPrimaryFinding()
	change := diff.Change{
		Rule: lead.rule, Severity: lead.severity, Path: lead.node.getPath(), Group: lead.node.getHeading(), Pos: model.Position{File: lead.node.file.Path()},
		Old: lead.old, New: lead.new, Message: lead.formatMessage(), FromDocs: lead.rule == docValueAdded || lead.rule == docValueRemoved,
	}
	if line := lead.node.getLine(); lead.rule == symbolRemovedRule {
		change.OldLine = line
	} else {
		change.Pos.Line = line
	}
	if g.isPresence() && !lead.node.isMember() {
		change.Group = cmp.Or(lead.node.getContainerPath(), change.Group)
	}
	if change.Prose = lead.rule == docTextChanged; change.Prose && len(lead.old)+len(lead.new) > maxTextBytes {
		change.Old, change.New, change.Prose = truncateText(lead.old), truncateText(lead.new), false
	}
	if lead.rule == symbolDeprecatedRule {
		if tag := deprecationTag().FindStringSubmatch(lead.node.source.ExtractDocs(lead.node.Symbol)); tag != nil {
			change.Detail = tag[1]
		}
	}
	for _, f := range slices.Concat(g.findings[1:], g.dependents) {
		change.Severity = max(change.Severity, f.severity)
		if at := f.node.getPath(); at != change.Path && (f.node.Receiver == "" || lead.node.isMember()) {
			change.AlsoAt = append(change.AlsoAt, at)
		}
	}
	slices.Sort(change.AlsoAt)
	change.AlsoAt = slices.Compact(change.AlsoAt)
	if g.identicalCount > 0 {
		change.Count = g.identicalCount + 1
		change.Message += " The same goes for " + diff.Plural(g.identicalCount, "other symbol") + "."
	}
	if change.Severity == diff.Breaking {
		change.Breaks, change.Upgrade = []string{lead.node.file.consumers[lead.node.file.language]}, upgradeSteps[lead.rule]
	} else if lead.rule == secretRemovedRule {
		change.Upgrade = upgradeSteps[lead.rule]
	}
	maskFinding(&change, lead.node)
	return change
}

var upgradeSteps = map[string]string{
	symbolAddedRule:    "Supply it.",
	symbolRequiredRule: "Supply it.",
	symbolRemovedRule:  "Stop using it.",
	nameReusedRule:     "Use the new name.",
	secretRemovedRule:  "Mark it yourself if its value must stay out of previews and the state.",
	tokenChangedRule:   "Read the preview: without an alias for the old token, existing resources are replaced.",
	symbolRetypedRule:  "Adapt the code that uses it to the new type.",
}

func (f *finding) formatMessage() string {
	subjectLabel := string(f.node.Kind) + " " + formatShortCode(f.node.Name)
	switch {
	case f.node.parent == nil:
		subjectLabel = "file " + diff.Code(f.node.file.Path())
	case f.node.isMethodArgument():
		subjectLabel += " of " + formatShortCode(f.node.parent.Name)
	case f.severity == diff.Docs && f.node.Name == "__init__":
		subjectLabel = "class " + formatShortCode(f.node.getOwnerName())
	}
	subject, example := casing.UpperFirst(subjectLabel), "An example"
	if title := cmp.Or(f.new, f.old); title != "" {
		example = "The example " + formatShortCode(title)
	}
	switch f.rule {
	case symbolAddedRule:
		return f.formatAddedMessage(subjectLabel)
	case symbolRemovedRule:
		return subject + " was removed."
	case symbolRetypedRule:
		if strings.HasPrefix(f.old, positionPrefix) {
			return subject + " moved from " + f.old + " to " + f.new + "."
		}
		return f.formatTypeSubject(subjectLabel) + f.formatTransition()
	case symbolRequiredRule:
		return subject + " is now required."
	case symbolOptionalRule:
		if f.severity == diff.Breaking {
			return subject + " is now optional, and its type is " + formatOptionalCode(f.new) + "."
		}
		return subject + " is now optional."
	case symbolValueChangedRule:
		if f.node.Kind == scan.Argument {
			return "The default of " + subjectLabel + f.formatTransition()
		}
		return "The value of " + subjectLabel + f.formatTransition()
	case symbolDeprecatedRule:
		return subject + " is now deprecated."
	case nameReusedRule:
		return subject + " appears to be renamed to " + formatShortCode(f.new) + ", and its name to stand for a new field."
	case secretRemovedRule:
		return subject + " is no longer a secret."
	case tokenChangedRule:
		return "The type token" + f.formatTransition()
	case docValueAdded:
		return subject + " now allows " + f.new + "."
	case docValueRemoved:
		return subject + " no longer lists " + f.old + " as allowed."
	case docExampleAdded:
		return example + " was added."
	case docExampleRemoved:
		return example + " was removed."
	case docExampleChanged:
		return example + " changed."
	}
	if f.node.parent == nil {
		return "The text of " + subjectLabel + " changed."
	}
	return "The description of " + subjectLabel + " changed."
}

func (f *finding) formatTransition() string {
	return " changed from " + formatOptionalCode(f.old) + " to " + formatOptionalCode(f.new) + "."
}

func (f *finding) formatAddedMessage(subjectLabel string) string {
	if f.severity == diff.Breaking {
		subjectLabel = "required " + subjectLabel
	}
	if f.new != "" {
		subjectLabel += " (" + formatShortCode(f.new) + ")"
	}
	return casing.UpperFirst(subjectLabel) + " was added."
}

func (f *finding) formatTypeSubject(subjectLabel string) string {
	switch kind := f.node.Kind; {
	case f.new == f.node.formatModifiers():
		return "The symbol " + formatShortCode(f.node.Name)
	case kind == scan.Function || kind == scan.Method:
		return "The result of " + subjectLabel
	case kind == scan.Class || kind == scan.Interface:
		return "The base of " + subjectLabel
	case kind == scan.Type:
		return casing.UpperFirst(subjectLabel)
	}
	return "The type of " + subjectLabel
}

// findNameChange reports a package that is published under another name, as a Go module is at each major version.
func (c *comparison) findNameChange(consumers []string) []diff.Change {
	before, after := c.old.PublishedName, c.new.PublishedName
	if before == after || before == "" || after == "" {
		return nil
	}
	return []diff.Change{{
		Rule: nameChanged, Severity: diff.Breaking, Path: "package", Breaks: consumers, Old: before, New: after,
		Message: "The package is published as " + formatShortCode(after) + ", not " + formatShortCode(before) + ".", Upgrade: "Update your dependencies and imports.",
	}}
}

// listFileChanges lists what no symbol accounts for: a file an entry for code, and one entry each for the remaining compatible changes.
func (c *comparison) listFileChanges() (changes []diff.Change) {
	var derived, reformatted []string
	for _, f := range c.files {
		if f.IsDerived || f.mapChanged || f.hasOwnVersion {
			derived = append(derived, f.Path())
		}
		if f.IsDerived {
			continue
		}
		for _, t := range f.reformattedChanges {
			reformatted = append(reformatted, t.node.getPath())
		}
		covered := f.isExplained || f.hasOwnVersion || len(f.findings)+len(f.reformattedChanges) > 0 || f.onlyVersionEdits && f.scannedFiles[0] == nil && f.Old.Path != "" && f.New.Path != ""
		change, found := f.buildChange(covered)
		f.IsChurn = !found && !f.hasRiskyRepeat && len(f.findings) == 0 && f.Old.Path != "" && f.New.Path != ""
		if found {
			changes = append(changes, change)
		} else if !covered {
			reformatted = append(reformatted, f.Path())
		}
	}
	if len(derived) > 0 {
		changes = append(changes, diff.Change{
			Rule: derivedChanged, Severity: diff.Churn, Path: "package", Count: len(derived),
			Message: fmt.Sprintf("Source maps, checksums, version stamps or other derived content changed in %s, such as %s.",
				diff.Plural(len(derived), "file"), diff.Code(derived[0])),
		})
	}
	if slices.Sort(reformatted); len(reformatted) > 0 {
		reformatted = slices.Compact(reformatted)
		changes = append(changes, diff.Change{
			Rule: layoutChanged, Severity: diff.Churn, Path: "package", AlsoAt: reformatted, Count: len(reformatted),
			Message: "Declarations were moved, reordered or reformatted with the same meaning, in " + diff.Plural(len(reformatted), "location") + ".",
		})
	}
	return changes
}

// buildChange returns the entry for a file's unclassified code, or for the file as a whole.
func (f *changedFile) buildChange(covered bool) (change diff.Change, found bool) {
	name := diff.Code(f.Path())
	change = diff.Change{Rule: codeChanged, Severity: diff.Risky, Path: versionInPath().ReplaceAllString(f.Path(), "*"), Group: f.Path(), Pos: model.Position{File: f.Path()}}
	switch {
	case isDocumentation(f.Path()):
		change.Rule, change.Severity = fileChanged, diff.Docs
	case archive.IsManifest(f.Path()) && archive.ExtractRuntimeTerms(f.Path(), f.before) == archive.ExtractRuntimeTerms(f.Path(), f.after), f.before+f.after == "":
		change.Rule, change.Severity = fileChanged, diff.Compatible
	}
	switch whole := f.Old.Path == "" || f.New.Path == ""; {
	case whole && covered && len(f.unclassifiedChanges) == 0:
		return change, false
	case f.Old.Path == "":
		change.Message, change.New = "File "+name+" was added.", formatDigest(f.after)
	case f.New.Path == "":
		change.Message, change.Old = "File "+name+" was removed.", formatDigest(f.before)
	case f.Old.Mode != f.New.Mode && len(f.unclassifiedChanges) == 0:
		change.Old, change.New = string(f.Old.Mode), string(f.New.Mode)
		change.Message = fmt.Sprintf("The mode of %s changed from %s to %s.", name, change.Old, change.New)
	case f.Binary() && f.language == "" && f.before != f.after:
		change.Message, change.Old, change.New = "Binary file "+name+" changed.", formatDigest(f.before), formatDigest(f.after)
	case len(f.unclassifiedChanges) > 0:
		f.describeCode(&change)
	default:
		return change, false
	}
	return change, true
}

func (f *changedFile) describeCode(change *diff.Change) {
	const shownSymbols = 5
	var before, after, symbols []string
	change.Pos.Line = f.unclassifiedChanges[0].node.getLine()
	if t := f.unclassifiedChanges[0]; t.isWhole && t.new == "" {
		change.OldLine, change.Pos.Line = change.Pos.Line, 0
	}
	for _, t := range f.unclassifiedChanges {
		oldText, newText := t.getChangedLines()
		before, after = append(before, oldText), append(after, newText)
		if t.node.parent != nil {
			symbols = append(symbols, formatShortCode(strings.TrimPrefix(t.node.getPath(), getModuleName(f.Path())+".")))
		}
	}
	change.Old, change.New = truncateText(strings.Join(before, "")), truncateText(strings.Join(after, ""))
	change.Example = &diff.Example{Language: string(f.language), Before: change.Old, After: change.New}
	change.Secrets = f.listSecretLiterals(change.Old, change.New)
	change.Message = "File " + diff.Code(f.Path()) + " changed"
	if f.unparsedPackage != nil {
		change.Message += ", and is too large or broken to scan, so its API may have changed too"
	} else if f.language != "" {
		change.Message = "Code outside the public API changed"
	}
	if symbols = slices.Compact(symbols); len(symbols) > 0 {
		change.Message += ", in " + formatTruncatedList(symbols, shownSymbols)
	}
	change.Message += "."
}

const (
	maxTextBytes    = 64 << 10
	maxExcerptBytes = 400
	maxSpanBytes    = 160
	excerptLines    = 4
)

// truncateText shortens a text. The digest that ends it keeps the IDs of different changes distinct.
func truncateText(text string) string {
	text = strings.TrimRight(text, "\n")
	short := text[:min(len(text), maxExcerptBytes)]
	if kept := strings.SplitAfterN(short, "\n", excerptLines+1); len(kept) > excerptLines {
		short = strings.Join(kept[:excerptLines], "")
	}
	if short != text {
		short += "… " + formatDigest(text)
	}
	return strings.ToValidUTF8(short, "\uFFFD")
}

func formatDigest(text string) string {
	if text == "" {
		return ""
	}
	hash := sha256.New()
	for rest := text; rest != ""; rest = rest[min(len(rest), maxTextBytes):] {
		hash.Write([]byte(rest[:min(len(rest), maxTextBytes)]))
	}
	return fmt.Sprintf("(%s, sha256 %x)", diff.Plural(len(text), "byte"), hash.Sum(nil)[:8])
}

func formatShortCode(text string) string {
	if len(text) > maxSpanBytes {
		text = text[:maxSpanBytes] + "…"
	}
	return diff.Code(strings.ToValidUTF8(text, ""))
}

func formatOptionalCode(text string) string {
	if text == "" {
		return "nothing"
	}
	return formatShortCode(text)
}

// formatTruncatedList joins the first few items, and counts the rest.
func formatTruncatedList(items []string, most int) string {
	if len(items) > most {
		items = append(slices.Clone(items[:most]), fmt.Sprintf("%d more", len(items)-most))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return items[0]
}
