package packagediff

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// secretIndex holds what either release marks as secret. Names are normalized.
type secretIndex struct {
	// sharedNames holds the properties that are secret in every file: those that a table or a doc comment marks.
	sharedNames map[string]bool
	// providerNames holds the provider's secret inputs, which the config module repeats without a mark.
	providerNames map[string]bool
	// getTypes returns the base name of each type that a secret property contains, at any depth.
	getTypes func() map[string]bool
}

var (
	// secretArgument captures the property that generated Pulumi code wraps in a secret, or assigns one to.
	secretArgument = lazy.Regexp(`\["(\w+)"\] = .*\.secret\(|[sS]ecret\((?:[\w.]+\()?(?:\w+\??\.)?(\w+)`)
	// secretTableRow captures a secret property in the tables of our Go, Python and TypeScript SDKs.
	secretTableRow = lazy.Regexp(`"(\w+)", \d+, (?:""|None)|[\[ ]\["(\w+)"\]`)
	secretTables   = []string{"secrets.go", "_secrets.py", "utilities.ts", "utilities.js"}
)

// findMarkedNames returns the properties that a file marks as secret inputs or outputs, or describes as secret.
func findMarkedNames(name, code string) map[string]bool {
	names := findDocumentedNames(name, code, secretPhrases...)
	code = extractSecretMarkers(code)
	maps.Copy(names, findSecrets(code))
	for line := range strings.Lines(code) {
		if !strings.Contains(line, "ecret(") {
			continue
		}
		for _, match := range secretArgument().FindAllStringSubmatch(line, -1) {
			names[normalizeName(match[1]+match[2])] = true
		}
	}
	return names
}

// findCompanionNames returns the result of findMarkedNames for the declaration file of a script, or the reverse, in both releases.
// The script has the marks and the defaults, and the declaration file the types and the descriptions.
func (c *comparison) findCompanionNames(name string) map[string]bool {
	stem, names := trimExtension(name), map[string]bool{}
	companion := map[string]string{stem + ".js": stem + ".d.ts", stem + ".d.ts": stem + ".js"}[name]
	for _, pkg := range []*archive.Package{c.old, c.new} {
		if file, found := pkg.Find(companion); found {
			maps.Copy(names, findMarkedNames(companion, readText(file)))
		}
	}
	return names
}

// forEachSource calls visit in parallel for each file of both releases that isSelected accepts, and then its result under a lock.
func (c *comparison) forEachSource(isSelected func(name string) bool, visit func(name, code string) (merge func())) {
	var lock sync.Mutex
	files := slices.DeleteFunc(slices.Concat(c.old.Files, c.new.Files), func(file archive.File) bool {
		return !isSelected(file.Path)
	})
	parallel.For(len(files), func(i int) {
		merge := visit(files[i].Path, readText(files[i]))
		lock.Lock()
		defer lock.Unlock()
		merge()
	})
}

func isSource(name string) bool { return scan.DetectLanguage(name) != "" }

// indexSecrets reads the files that mark secrets for other files.
func (c *comparison) indexSecrets() *secretIndex {
	index := &secretIndex{sharedNames: map[string]bool{}, providerNames: map[string]bool{}}
	index.getTypes = sync.OnceValue(func() map[string]bool { return c.findSecretTypes(index.sharedNames) })
	isProvider := func(name string) bool { return path.Base(trimExtension(name)) == "provider" }
	// Any file of ours can have a doc comment that marks a secret.
	isOurs := slices.ContainsFunc(c.files, func(f *changedFile) bool { return f.isGenerated() })
	c.forEachSource(func(name string) bool {
		return isBundledSchema(name) || isSource(name) && (isOurs || isProvider(name) || slices.Contains(secretTables, path.Base(name)))
	}, func(name, code string) func() {
		shared := findSharedNames(name, code)
		return func() {
			maps.Copy(index.sharedNames, shared)
			if isProvider(name) {
				maps.Copy(index.providerNames, findMarkedNames(name, code))
			}
		}
	})
	return index
}

// findSecretTypes reads both releases whole, since a type can be in another file than the secret property that has it.
func (c *comparison) findSecretTypes(sharedNames map[string]bool) map[string]bool {
	memberTypes := map[string][]string{}
	c.forEachSource(isSource, func(name, code string) func() {
		marked := findMarkedNames(name, code)
		if strings.HasSuffix(name, ".d.ts") {
			maps.Copy(marked, c.findCompanionNames(name))
		}
		edges := findMemberTypes(name, code, func(member string) bool { return sharedNames[member] || marked[member] })
		return func() {
			for edge := range edges {
				memberTypes[edge.container] = append(memberTypes[edge.container], edge.member)
			}
		}
	})
	types := map[string]bool{}
	for queue := memberTypes[secretRootType]; len(queue) > 0; queue = queue[1:] {
		if !types[queue[0]] {
			types[queue[0]], queue = true, append(queue, memberTypes[queue[0]]...)
		}
	}
	return types
}

// findSharedNames returns the properties that a table or a bundled schema lists as secret, or whose doc comment has [model.SensitiveDefault].
func findSharedNames(name, code string) map[string]bool {
	if isBundledSchema(name) {
		names, _ := findSchemaSecrets(code)
		return names
	}
	names := findDocumentedNames(name, code, model.SensitiveDefault)
	if slices.Contains(secretTables, path.Base(name)) {
		for _, match := range secretTableRow().FindAllStringSubmatch(code, -1) {
			names[normalizeName(match[1]+match[2])] = true
		}
	}
	return names
}

// secretRootType is the container of the types of secret properties.
const secretRootType = "(secret)"

// typeEdge indicates that one type has a member of another. Both are base names.
type typeEdge struct{ container, member string }

// findMemberTypes returns an edge for each capitalized name in the declaration of a member.
func findMemberTypes(name, code string, isSecret func(member string) bool) map[typeEdge]bool {
	edges, language := map[typeEdge]bool{}, scan.DetectLanguage(name)
	baseNames := map[string]string{}
	getCachedBaseName := func(word string) string {
		if baseNames[word] == "" {
			baseNames[strings.Clone(word)] = strings.Clone(getBaseName(word))
		}
		return baseNames[word]
	}
	for line := range iterateCodeLines(language, code) {
		member, rest := line.splitMember()
		if member == "" || !declaresMember(language, rest) {
			continue
		}
		container, isSecretMember := getCachedBaseName(line.declaration), isSecret(normalizeName(member))
		for word := range iterateWords(rest) {
			if word[0] < 'A' || word[0] > 'Z' {
				continue
			}
			edges[typeEdge{container, getCachedBaseName(word)}] = true
			if isSecretMember {
				edges[typeEdge{secretRootType, getCachedBaseName(word)}] = true
			}
		}
	}
	return edges
}

// declaresMember reports whether the text after a name is the rest of a member's declaration, and not of a statement.
func declaresMember(language scan.Language, rest string) bool {
	switch language {
	case scan.Go:
		declaration, _, _ := strings.Cut(rest, "`")
		return strings.HasPrefix(rest, " ") && !strings.ContainsAny(declaration, "(={")
	case scan.TypeScript:
		return strings.HasPrefix(strings.TrimLeft(rest, "?!"), ": ") && strings.HasSuffix(rest, ";")
	}
	return strings.HasPrefix(rest, ": ") || strings.HasPrefix(rest, "(self) -> ")
}
