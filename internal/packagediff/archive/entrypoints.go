package archive

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
)

// ResolveEntryPoints returns the existing file behind each entry point of the package.json at manifestPath.
// The keys are "main", "types", and "exports ./subpath". It returns nil when there is no such manifest.
func (p *Package) ResolveEntryPoints(manifestPath string) (map[string]string, error) {
	file, found := p.Find(manifestPath)
	if !found {
		return nil, nil
	}
	content, err := file.Read()
	if err != nil {
		return nil, err
	}
	var manifest map[string]any
	// A manifest that does not parse has no entry point, which is also how Node.js treats it.
	isValid := json.Unmarshal(text.Decode([]byte(content)), &manifest, jsontext.AllowDuplicateNames(true)) == nil
	if !isValid {
		return map[string]string{}, nil
	}
	files := map[string]string{}
	resolve := func(name string, target any, suffixes ...string) {
		if resolved := p.resolveTarget(path.Dir(manifestPath), target, suffixes); resolved != "" && files[name] == "" {
			files[name] = resolved
		}
	}
	switch exports := manifest["exports"].(type) {
	case nil:
		resolve("main", manifest["main"], "", ".js", ".json", ".node", "/index.js")
		resolve("main", "index.js", "")
	case map[string]any:
		for key, target := range exports {
			switch {
			case key == ".":
				resolve("main", target, "")
			case strings.HasPrefix(key, "."):
				resolve("exports "+key, target, "")
			default:
				resolve("main", exports, "")
			}
		}
	default:
		resolve("main", exports, "")
	}
	resolve("types", manifest["types"], "", ".d.ts")
	resolve("types", manifest["typings"], "", ".d.ts")
	if main := files["main"]; main != "" {
		resolve("types", strings.TrimPrefix(strings.TrimSuffix(main, path.Ext(main)), path.Dir(manifestPath)+"/"), ".d.ts", ".d.mts", ".d.cts")
	}
	return files, nil
}

// resolveTarget returns the first existing file that target names: a path, a list of fallbacks or a map of conditions.
func (p *Package) resolveTarget(directory string, target any, suffixes []string) string {
	var alternatives []any
	switch target := target.(type) {
	case string:
		for _, suffix := range suffixes {
			name := path.Join(directory, target+suffix)
			if _, found := p.Find(name); found || strings.Contains(name, "*") {
				return name
			}
		}
	case []any:
		alternatives = target
	case map[string]any:
		for _, condition := range slices.Sorted(maps.Keys(target)) {
			if condition != "types" {
				alternatives = append(alternatives, target[condition])
			}
		}
	}
	for _, alternative := range alternatives {
		if name := p.resolveTarget(directory, alternative, suffixes); name != "" {
			return name
		}
	}
	return ""
}
