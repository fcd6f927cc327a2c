package archive

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/schemagen/schemagen/internal/outtree"
)

var derivedSuffixes = []string{
	".js.map", ".mjs.map", ".cjs.map", ".ts.map", ".mts.map", ".cts.map", ".css.map", ".tsbuildinfo",
	"/.jsii", "/.jsii.gz", "/.jsii.tabl.json", "/.jsii.tabl.json.gz", ".jsii.tgz",
	".dist-info/RECORD", ".dist-info/WHEEL", ".egg-info/SOURCES.txt", ".egg-info/PKG-INFO",
	"/go.sum", "/package-lock.json", "/" + outtree.ManifestName, "/" + outtree.IdentityName,
}

// IsDerived reports whether a tool computes the file from the rest of the package.
func IsDerived(name string) bool {
	name = "/" + name
	return path.Base(path.Dir(name)) == "__pycache__" ||
		slices.ContainsFunc(derivedSuffixes, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// compiledDirectories maps where schemagen puts compiled TypeScript to where its source is.
var compiledDirectories = map[string]string{"dist": "", "lib": "src/"}

// IsCompiledCopy reports whether the package is schemagen's output, and holds the file as it was written
// and the source that it was compiled from. An edited copy is code in its own right.
func (p *Package) IsCompiledCopy(name, content string) bool {
	return p.HasSourceOf(name) && p.listManifestEntries()[outtree.FormatManifestEntry(name, []byte(content))]
}

// HasSourceOf reports whether the package holds the TypeScript that schemagen compiles to the path name.
func (p *Package) HasSourceOf(name string) bool {
	directory, rest, _ := strings.Cut(name, "/")
	sourceDirectory, isCompiled := compiledDirectories[directory]
	_, hasSource := p.Find(sourceDirectory + strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), ".d") + ".ts")
	return isCompiled && hasSource
}

func (p *Package) readManifestEntries() map[string]bool {
	entries := map[string]bool{}
	if manifest, found := p.Find(outtree.ManifestName); found {
		content, _ := manifest.Read() // Without a manifest, every file is compared.
		for line := range strings.Lines(content) {
			entries[line] = true
		}
	}
	return entries
}

const sourceMapPrefix = "//# sourceMappingURL=data:"

// CutSourceMap splits off a source map that is inlined as the last line of a file.
func CutSourceMap(text string) (code, sourceMap string) {
	// Searching forwards is many times faster, and a map's own line is most of its file.
	start := strings.Index(text, sourceMapPrefix[2:]) - 2
	if start < 0 || start > 0 && text[start-1] != '\n' {
		return text, ""
	}
	last := strings.TrimRight(text[start:], "\r\n")
	if !strings.HasPrefix(last, sourceMapPrefix) {
		return text, ""
	}
	// JavaScript ends a comment at any of these, and code could follow.
	for _, lineEnd := range []string{"\n", "\r", "\u2028", "\u2029"} {
		if strings.Contains(last, lineEnd) {
			return text, ""
		}
	}
	return text[:start], text[start:]
}

func shortenSourceMap(text string) string {
	code, sourceMap := CutSourceMap(text)
	if sourceMap == "" {
		return text
	}
	return code + sourceMapPrefix + formatDigest(xxhash.Sum64String(sourceMap))
}

func computeDigest(reader io.Reader, buffer []byte) (string, error) {
	hash := xxhash.New()
	_, err := io.CopyBuffer(hash, reader, buffer)
	return formatDigest(hash.Sum64()), err
}

func formatDigest(sum uint64) string { return fmt.Sprintf("(derived content %016x)\n", sum) }
