package packagediff

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/text"
)

// finding is one change to one symbol. Many findings make one entry of the changelog.
type finding struct {
	rule     string
	severity diff.Severity
	node     *symbolNode
	old, new string
}

func (p *symbolNode) reportFinding(rule string, severity diff.Severity, before, after string) {
	p.file.findings = append(p.file.findings, finding{rule, severity, p, before, after})
}

// compareSides scans both sides, unless they differ only in version numbers that many files share.
func (f *changedFile) compareSides(versionEdits recurringEdits) {
	if f.onlyVersionEdits && versionEdits.containsAll(f.editStats) || f.before == f.after {
		return
	}
	f.editStats = nil
	texts := [2]string{f.before, f.after}
	if f.language != "" {
		texts = [2]string{decodeText(f.before), decodeText(f.after)}
	}
	packages := []*archive.Package{f.old, f.new}
	for side, pkg := range packages {
		f.scannedFiles[side] = scan.Scan(f.Path(), texts[side])
		if f.language != "" && (f.scannedFiles[side].IsOpaque || f.scannedFiles[side].IsMalformed) {
			f.unparsedPackage = pkg
		}
	}
	// What one side hides must not look removed.
	if f.scannedFiles[0].IsOpaque || f.scannedFiles[1].IsOpaque {
		f.scannedFiles = [2]*scan.File{scan.NewOpaqueFile(f.Path(), texts[0]), scan.NewOpaqueFile(f.Path(), texts[1])}
	}
	var roots [2]*symbolNode
	f.outputTypes = map[string]bool{}
	for side := range roots {
		maps.Copy(f.outputTypes, f.hideUnpublishedSymbols(packages[side], f.getExportedPath(), f.scannedFiles[side]))
		f.hideShardAliases(f.scannedFiles[side], texts[side])
		roots[side] = &symbolNode{Symbol: &f.scannedFiles[side].Symbol, file: f, source: f.scannedFiles[side]}
	}
	f.exposePrivateTypes()
	if f.Old.Path == "" || f.New.Path == "" || f.Binary() && f.language == "" {
		compareMembers(roots[0], roots[1])
	} else {
		compareSymbols(roots[0], roots[1])
	}
	f.compareCommonJSExports(roots)
	f.compareSecrets(roots[1])
}

// decodeText copies a text only when it may have a byte-order mark or CRLF, since a file can be very large.
func decodeText(saved string) string {
	if saved == "" || saved[0] < utf8.RuneSelf && !strings.Contains(saved, "\r") {
		return saved
	}
	return string(text.Decode([]byte(saved)))
}

func compareSymbols(before, after *symbolNode) {
	if after.parent != nil && after.isPublic() {
		compareSignatures(before, after)
	}
	compareTexts(before, after)
	compareMembers(before, after)
}

func compareMembers(before, after *symbolNode) {
	if len(before.Members)+len(after.Members) == 0 {
		return
	}
	left := make(map[string]*scan.Symbol, len(before.Members))
	for _, member := range before.Members {
		left[member.Key] = member
	}
	for _, member := range after.Members {
		if counterpart := left[member.Key]; counterpart != nil && (counterpart.IsPublic == member.IsPublic || !after.isPublic()) {
			delete(left, member.Key)
			compareSymbols(before.newChild(counterpart), after.newChild(member))
		} else {
			after.newChild(member).recordUnpairedSymbol(1)
			reportReusedName(before, after.newChild(member))
		}
	}
	for _, member := range before.Members {
		if left[member.Key] != nil {
			before.newChild(member).recordUnpairedSymbol(0)
		}
	}
}

// recordUnpairedSymbol reports a symbol that only one side has, unless it may have moved to another file.
func (p *symbolNode) recordUnpairedSymbol(side int) {
	if p.parent.parent == nil {
		p.file.unpairedNodes[side] = append(p.file.unpairedNodes[side], p)
	} else {
		p.reportPresence(side)
	}
}

func (p *symbolNode) reportPresence(side int) {
	switch {
	case !p.isPublic() || side == 0 && p.overridesDictMethod():
		p.recordPrivateChange(side)
	case p.Kind == scan.Namespace:
		for _, member := range p.Members {
			p.newChild(member).reportPresence(side)
		}
	case side == 0:
		p.reportFinding(symbolRemovedRule, diff.Breaking, p.formatType(), "")
	case p.IsRequired && p.inferDirection() != outputFlow && !p.isSealed():
		p.reportFinding(symbolAddedRule, diff.Breaking, "", p.formatType())
	default:
		p.reportFinding(symbolAddedRule, diff.Compatible, "", p.formatType())
	}
}

var dictMethods = []string{"__getitem__", "__setitem__", "__contains__", "__iter__", "__len__", "get", "items", "keys", "values"}

// overridesDictMethod reports whether p is a Python method that its class also inherits from dict.
func (p *symbolNode) overridesDictMethod() bool {
	return p.file.language == scan.Python && p.Kind == scan.Method && slices.Contains(dictMethods, p.Name) &&
		slices.Contains(slices.Collect(iterateWords(p.parent.Type)), "dict")
}

// isSealed reports whether the symbol is in a Go interface that no other package can implement.
func (p *symbolNode) isSealed() bool {
	return p.file.language == scan.Go && p.parent.Kind == scan.Interface && slices.ContainsFunc(p.parent.Members, func(m *scan.Symbol) bool {
		// Only the jsii runtime implements a CDKTF interface.
		return !m.IsPublic || m.Kind == scan.Field && (strings.HasPrefix(m.Type, "cdktf.") || strings.HasPrefix(m.Type, "cdktn."))
	})
}

// formatType returns the type of a value on one line, and "" for anything else.
func (p *symbolNode) formatType() string {
	if p.Kind != scan.Field && p.Kind != scan.Argument && p.Kind != scan.Variable {
		return ""
	}
	return collapseWhitespace(p.Type)
}

func collapseWhitespace(code string) string { return strings.Join(strings.Fields(code), " ") }

func compareSignatures(before, after *symbolNode) {
	if after.IsDeprecated && !before.IsDeprecated {
		after.reportFinding(symbolDeprecatedRule, diff.Deprecated, "", "")
	}
	if before.Value != after.Value && before.IsRequired == after.IsRequired && before.source.NormalizeCode(before.Value) != after.source.NormalizeCode(after.Value) &&
		!after.file.versions.isVersionEdit(before.Value, after.Value) && !after.reportTokenChange(before.Value, after.Value) {
		severity := diff.Risky
		if before.isStringEnumMember() {
			severity = diff.Breaking
		}
		after.reportFinding(symbolValueChangedRule, severity, collapseWhitespace(before.Value), collapseWhitespace(after.Value))
	}
	if isMovedArgument(before, after) {
		after.reportFinding(symbolRetypedRule, diff.Breaking, formatPosition(before.parent, after.Name), formatPosition(after.parent, after.Name))
		return
	}
	if before.Restriction != "" && after.Restriction == "" {
		after.reportFinding(symbolRetypedRule, diff.Compatible, before.formatModifiers(), after.formatModifiers())
	}
	if before.Kind != after.Kind || before.IsWritable && !after.IsWritable || before.Restriction == "" && after.Restriction != "" ||
		before.source.NormalizeCode(before.Modifiers) != after.source.NormalizeCode(after.Modifiers) {
		after.reportFinding(symbolRetypedRule, diff.Breaking, before.formatModifiers(), after.formatModifiers())
		return
	}
	severity, retyped := compareTypes(before, after)
	if before.IsRequired == after.IsRequired || after.inferDirection() == outputFlow || !after.isRequiredComparable() {
		if retyped {
			after.reportFinding(symbolRetypedRule, severity, collapseWhitespace(before.Type), collapseWhitespace(after.Type))
		}
		return
	}
	rule := symbolOptionalRule
	if after.IsRequired {
		rule, severity = symbolRequiredRule, diff.Breaking
	}
	after.reportFinding(rule, severity, collapseWhitespace(before.Type), collapseWhitespace(after.Type))
}

// isStringEnumMember reports whether p names one string value of an enum, which programs send as it is.
func (p *symbolNode) isStringEnumMember() bool {
	isGoMember := p.Modifiers == "constant" && p.Type != "" && strings.HasPrefix(p.Name, p.Type)
	return strings.IndexAny(p.Value, `"'`) == 0 && (isGoMember || p.parent.Kind == scan.Enum || p.parent.Kind == scan.Class && strings.Contains(p.parent.Type, "Enum"))
}

// isMovedArgument reports whether two arguments at one index differ because the old one has another index, and not only another name.
func isMovedArgument(before, after *symbolNode) bool {
	return before.Kind == scan.Argument && before.Name != after.Name && before.Name != "_" && before.Name != "" &&
		findMemberIndex(after.parent, before.Name) >= 0 && findMemberIndex(before.parent, after.Name) >= 0
}

func findMemberIndex(parent *symbolNode, name string) int {
	return slices.IndexFunc(parent.Members, func(member *scan.Symbol) bool { return member.Name == name })
}

const positionPrefix = "position "

func formatPosition(function *symbolNode, argument string) string {
	return positionPrefix + strconv.Itoa(findMemberIndex(function, argument)+1)
}

// formatModifiers returns the kind and the modifiers of a symbol, without its type.
func (p *symbolNode) formatModifiers() string {
	sort := string(p.Kind)
	if p.IsWritable {
		sort = "writable " + sort
	} else if p.Kind == scan.Field {
		sort = "read-only " + sort
	}
	return collapseWhitespace(p.Restriction + " " + p.Modifiers + " " + sort)
}
