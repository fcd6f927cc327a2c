package archive

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xslices"
)

// goZipRoot matches the directory that holds every file of a Go module zip.
var goZipRoot = lazy.Regexp(`^([^@]+)@(v\d[^/]*)/`)

// readIdentity removes an archive's wrapping directory from the paths, and reads the name and the version.
func (p *Package) readIdentity(isDirectory bool) error {
	if len(p.Files) == 0 {
		return nil
	}
	if !isDirectory {
		p.stripTopDirectory()
	} else if at := goZipRoot().FindStringSubmatch(path.Base(p.Source) + "/"); at != nil {
		p.Version = at[2] // A directory in Go's module cache.
	}
	manifests := xslices.Filter(p.Files, func(file File) bool { return selectManifestReader(file.Path) != nil })
	slices.SortStableFunc(manifests, func(a, b File) int { return strings.Count(a.Path, "/") - strings.Count(b.Path, "/") })
	for _, manifest := range manifests {
		saved, err := manifest.Read()
		if err != nil {
			return err
		}
		name, version := selectManifestReader(manifest.Path)(text.Decode([]byte(saved)))
		p.Name, p.Version = cmp.Or(p.Name, name), cmp.Or(p.Version, version)
		if wheel, found := p.Find(path.Dir(manifest.Path) + "/WHEEL"); found && !isDirectory {
			if saved, err = wheel.Read(); err != nil {
				return err
			}
			p.BuildTag = formatWheelBuild(saved)
		}
	}
	return nil
}

func (p *Package) stripTopDirectory() {
	first, last := p.Files[0].Path, p.Files[len(p.Files)-1].Path
	root := first[:strings.IndexByte(first, '/')+1]
	if module := goZipRoot().FindStringSubmatch(first); module != nil && strings.HasPrefix(last, module[0]) {
		root, p.Name, p.Version = module[0], module[1], module[2]
	}
	if strings.HasPrefix(last, root) && !strings.HasSuffix(root, ".dist-info/") {
		for i := range p.Files {
			p.Files[i].Path = p.Files[i].Path[len(root):]
		}
	}
}

// IsManifest reports whether a file states a package's name, version or dependencies.
func IsManifest(name string) bool {
	return selectManifestReader(name) != nil || path.Base(name) == "pulumi-plugin.json"
}

var digitsPattern = lazy.Regexp(`\d+`)

// ExtractRuntimeTerms returns the part of a manifest that describes where a package runs, what can be imported from it, and what installing it runs.
func ExtractRuntimeTerms(name, content string) string {
	if path.Base(name) == "go.mod" {
		return findSubmatch(`(?m)^go\s+(\S+)`, []byte(content))
	}
	if path.Base(name) != "package.json" {
		return findSubmatch(`(?mi)^\s*requires-python\s*[:=]\s*(.*\S)`, []byte(content))
	}
	var terms struct {
		Main, Module, Type, Types, Typings, Exports, Bin, Engines any
		Scripts                                                   struct{ Preinstall, Install, Postinstall string }
	}
	// The edits to a broken manifest are still listed.
	_ = json.Unmarshal(text.Decode([]byte(content)), &terms, json.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true))
	// A script often names the package's own version.
	for _, script := range []*string{&terms.Scripts.Preinstall, &terms.Scripts.Install, &terms.Scripts.Postinstall} {
		*script = digitsPattern().ReplaceAllString(*script, "")
	}
	return fmt.Sprint(terms)
}

// selectManifestReader returns nil unless the file is a manifest, at the top of the package or one directory down.
func selectManifestReader(name string) func(content []byte) (name, version string) {
	if strings.Count(name, "/") > 1 {
		return nil
	}
	switch base := path.Base(name); {
	case base == "PKG-INFO" || strings.HasSuffix(name, ".dist-info/METADATA"):
		return readPythonFields(`(?m)^Name: *(\S+)`, `(?m)^Version: *(\S+)`)
	case base == "pyproject.toml":
		return readPythonFields(`(?m)^\s*name *= *["']([^"']+)`, `(?m)^\s*version *= *["']([^"']+)`)
	case base == "package.json":
		return readJSONFields
	case base == "go.mod":
		return func(content []byte) (string, string) { return findSubmatch(`(?m)^module\s+"?([^\s"]+)`, content), "" }
	}
	return nil
}

var pythonSeparators = lazy.Regexp(`[-_.]+`)

// readPythonFields formats the name as package indexes do, which take "a_b" and "A-b" for one name.
func readPythonFields(name, version string) func([]byte) (string, string) {
	return func(content []byte) (string, string) {
		return strings.ToLower(pythonSeparators().ReplaceAllString(findSubmatch(name, content), "-")), findSubmatch(version, content)
	}
}

func readJSONFields(content []byte) (name, version string) {
	var fields struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	}
	// A broken manifest only leaves the name unknown; its edits are still listed.
	_ = json.Unmarshal(content, &fields, jsontext.AllowDuplicateNames(true))
	return fields.Name, fields.Version
}

func findSubmatch(pattern string, content []byte) string {
	if found := regexp.MustCompile(pattern).FindSubmatch(content); found != nil {
		return string(found[1])
	}
	return ""
}

var wheelTag = lazy.Regexp(`(?m)^Tag: *([\w.]+)-([\w.]+)-([\w.]+)`)

// formatWheelBuild joins a wheel's tags as its file name does.
func formatWheelBuild(wheelFile string) string {
	var parts [3][]string
	for _, tag := range wheelTag().FindAllStringSubmatch(wheelFile, 64) {
		for i := range parts {
			if !slices.Contains(parts[i], tag[i+1]) {
				parts[i] = append(parts[i], tag[i+1])
			}
		}
	}
	if parts[0] == nil {
		return ""
	}
	return strings.Join(parts[0], ".") + "-" + strings.Join(parts[1], ".") + "-" + strings.Join(parts[2], ".") + ".whl"
}
