package archive

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
)

var (
	// pythonRequirementsPattern matches a line of a wheel's metadata, or the list in a pyproject.toml.
	pythonRequirementsPattern = lazy.Regexp(`(?m)^Requires-Dist:.*|^\s*dependencies\s*=\s*\[(?:"[^"]*"|[^\]"])*`)
	requirementNamePattern    = lazy.Regexp(`(?:^Requires-Dist:\s*|[\[,]\s*["'])([A-Za-z][\w.-]*)`)
)

// ListDependencies returns the npm or Python packages that a manifest requires, under the names that code would import.
func ListDependencies(name, content string) (names []string) {
	decoded := text.Decode([]byte(content))
	if path.Base(name) != "package.json" {
		for _, requirements := range pythonRequirementsPattern().FindAll(decoded, -1) {
			for _, match := range requirementNamePattern().FindAllSubmatch(requirements, -1) {
				names = append(names, pythonSeparators().ReplaceAllString(strings.ToLower(string(match[1])), "_"))
			}
		}
		return names
	}
	var manifest struct{ Dependencies, PeerDependencies, OptionalDependencies map[string]any }
	// A broken manifest requires nothing.
	_ = json.Unmarshal(decoded, &manifest, json.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true))
	for _, section := range []map[string]any{manifest.Dependencies, manifest.PeerDependencies, manifest.OptionalDependencies} {
		names = append(names, slices.Sorted(maps.Keys(section))...)
	}
	return names
}
