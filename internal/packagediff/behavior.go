package packagediff

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

var (
	importLine = lazy.Regexp(`^(?:import\s|from\s+[\w.]+\s+import\s|(?:const|var|let)\s+\w+\s*=\s*(?:\w+\()?require\(|(?:[\w.]+\s+)?"[\w./@-]+"$|\)$)`)
	// localImportLine matches an import of the package's own module, or a Go import, which the compiler requires to be used.
	localImportLine = lazy.Regexp(`^(?:from\s+\.|import\s.*["']\.\.?/|(?:const|var|let)\s.*require\(["']\.\.?/|(?:import\s+)?(?:[a-zA-Z]\w*\s+)?"[\w./@-]+"$|import \($|\)$)`)
	// redundantSyntax matches what a formatter or a generator can add to code without changing its meaning.
	redundantSyntax = lazy.Regexp(`\b_?builtins\.|\btyping\.|,\s*$|;\s*$|\s+`)
	warningLine     = lazy.Regexp(`^(?:warnings|pulumi\.log)\.warn\(f?""".*"""(?:, DeprecationWarning)?\)$`)
	literalPattern  = lazy.Regexp(`=\s*(?:"[^"]*"|'[^']*'|[-\w.]+)`)
	providerVersion = lazy.Regexp(`(?i)provider_?version`)
)

// preservesBehavior reports whether the edit e of t is known to leave the program's meaning unchanged.
func (t *textChange) preservesBehavior(e lineEdit) bool {
	switch {
	case t.part != codePart:
		return true
	case t.isSignature:
		return slices.Equal(literalPattern().FindAllString(e.old, -1), literalPattern().FindAllString(e.new, -1))
	case e.wordEdits != nil && !slices.ContainsFunc(e.wordEdits, func(w wordEdit) bool { return matchVersion(w.old) == "" || matchVersion(w.new) == "" }):
		return t.node.file.isVersionMetadata(e.old, e.new, strings.Index(e.old, e.wordEdits[0].old))
	}
	return t.normalizeCode(e.old) == t.normalizeCode(e.new)
}

// normalizeCode removes comments, warnings, module-level imports and redundant syntax from code.
func (t *textChange) normalizeCode(code string) string {
	var normalized strings.Builder
	for line := range strings.Lines(code) {
		line = strings.TrimSpace(line)
		if t.node.source.IsComment(line) || warningLine().MatchString(line) || t.node.parent == nil && importLine().MatchString(line) && t.node.file.keepsImports() {
			continue
		}
		// Whitespace inside a string literal is significant.
		for i, piece := range strings.Split(strings.ReplaceAll(line, "'", `"`), `"`) {
			if i%2 == 0 {
				piece = redundantSyntax().ReplaceAllString(piece, "")
			}
			normalized.WriteString(piece)
		}
	}
	return normalized.String()
}

// isVersionMetadata reports whether the version at offset in oldLine describes the release. Any
// other version that starts a string literal or follows an operator is a value that the program uses.
func (f *changedFile) isVersionMetadata(oldLine, newLine string, offset int) bool {
	prefix := strings.TrimRight(oldLine[:max(0, offset)], " ~^<>")
	return prefix == "" || !strings.ContainsAny(prefix[len(prefix)-1:], `"'=`) ||
		providerVersion().MatchString(oldLine) || f.versions.isVersionEdit(oldLine, newLine)
}

// isImportForAPIChange reports whether e only adds or removes local imports in a file whose API changed.
func (t *textChange) isImportForAPIChange(e lineEdit) bool {
	if t.node.parent != nil || len(t.node.file.findings) == 0 || t.node.file.language == "" {
		return false
	}
	for line := range strings.Lines(e.old + e.new) {
		if !localImportLine().MatchString(strings.TrimSpace(line)) {
			return false
		}
	}
	return e.old == "" || t.node.file.keepsImports()
}

var (
	// secretMarker captures the property names that generated Pulumi code marks as secret.
	secretMarker = lazy.Regexp(`[sS]ecret_?(?:[iI]n|[oO]ut)puts["']?\s*[:=(]\s*(?:\[\]string\{|\[)([^\[\]}]*)|pulumi:"(\w+)[^"]*" sdk:"[^"]*secret`)
	// secretRuleList matches the rules of one resource or function in our TypeScript SDKs.
	secretRuleList = lazy.Regexp(`secretInputs: \[\[.*`)
	// pulumiToken captures a string literal of the form PACKAGE:MODULE:NAME.
	pulumiToken = lazy.Regexp(`["']([a-z][\w-]*:[\w./-]*:([A-Za-z]\w*))["']`)
	// objectTableEntry matches a token in an SDK's table of object types, which the engine never receives.
	objectTableEntry = lazy.Regexp(`\d, ["'][\w-]+:[\w./-]*:\w+["']|["'][\w-]+:[\w./-]*:\w+["']: [\[{]`)
)

// extractSecretMarkers returns the lines of code that may mark secrets, which avoids the regular expressions for the rest.
// A list that such a line opens is kept to its end.
func extractSecretMarkers(code string) string {
	var markers strings.Builder
	for {
		index := strings.Index(code, "ecret")
		if index < 0 {
			return markers.String()
		}
		start := strings.LastIndexByte(code[:index], '\n') + 1
		line, _, _ := strings.Cut(code[start:], "\n")
		end, isList := start+len(line), strings.Contains(line, "puts")
		if trimmed := strings.TrimSpace(line); isList && strings.IndexByte("[{", trimmed[len(trimmed)-1]) >= 0 {
			end += strings.IndexAny(code[end:], "]}") + 1
		}
		if isList || strings.Contains(line, "ecret(") || strings.Contains(line, `sdk:"`) {
			markers.WriteString(code[start:end] + "\n")
		}
		code = code[end:]
	}
}

func findSecrets(code string) map[string]bool {
	secrets := map[string]bool{}
	code = extractSecretMarkers(code)
	for _, match := range secretMarker().FindAllStringSubmatch(code, -1) {
		for name := range iterateWords(match[1] + match[2]) {
			secrets[normalizeName(name)] = true
		}
	}
	for _, rules := range secretRuleList().FindAllString(code, -1) {
		for _, match := range secretTableRow().FindAllStringSubmatch(rules, -1) {
			secrets[normalizeName(match[1]+match[2])] = true
		}
	}
	return secrets
}

// compareSecrets reports each property of the file that remains and is no longer marked as secret.
func (f *changedFile) compareSecrets(newRoot *symbolNode) {
	if f.getExportedPath() != f.Path() {
		f.compareShardSecrets(newRoot)
		return
	}
	lost := findSecrets(f.before)
	if len(lost) == 0 {
		return
	}
	for name := range findSecrets(f.after) {
		delete(lost, name)
	}
	var visit func(node *symbolNode)
	visit = func(node *symbolNode) {
		if (node.Kind == scan.Field || node.Kind == scan.Argument) && node.isPublic() && lost[normalizeName(node.Name)] {
			node.reportFinding(secretRemovedRule, diff.Risky, "", "")
		}
		for _, member := range node.Members {
			visit(node.newChild(member))
		}
	}
	if len(lost) > 0 {
		visit(newRoot)
	}
}

// extractTokenChange reports whether e only replaces a Pulumi token, and records that as a finding.
func (t *textChange) extractTokenChange(e lineEdit) bool {
	return t.part == codePart && t.node.reportTokenChange(e.old, e.new)
}

// reportTokenChange records a finding, and returns true, when oldCode and newCode differ only in a token.
// A token with another name stands for another resource, except in the file of the resource itself.
func (p *symbolNode) reportTokenChange(oldCode, newCode string) bool {
	if strings.Count(oldCode, ":") < 2 || objectTableEntry().MatchString(oldCode) || isExcludedPath(p.file.getExportedPath()) {
		return false
	}
	before, after := pulumiToken().FindStringSubmatch(oldCode), pulumiToken().FindStringSubmatch(newCode)
	if before == nil || after == nil || before[1] == after[1] || strings.ReplaceAll(oldCode, before[1], after[1]) != newCode ||
		before[2] != after[2] && normalizeName(before[2]) != p.file.getNormalizedStem() {
		return false
	}
	p.reportFinding(tokenChangedRule, diff.Breaking, before[1], after[1])
	return true
}
