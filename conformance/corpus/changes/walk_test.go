// Package changes checks schemadiff against external oracles and real releases.
package changes

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/editedcopy"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/schemaedit"
)

type object = map[string]any

type change struct {
	Rule, Path, Type, New, Message string
	Breaks                         []string
	AlsoAt                         []string `json:"also_at"`
}

func listChanges(t *testing.T, before, after string) []change {
	t.Helper()
	var report struct{ Changes []change }
	harness.Must(t, json.Unmarshal([]byte(harness.Run(t, "", harness.BuildSchemadiff(t), before, after, "--format", "json")), &report))
	return report.Changes
}

func getMembers(value any, keys ...string) object {
	found, _ := value.(object)
	for _, key := range keys {
		found, _ = found[key].(object)
	}
	return found
}

// tree maps the path of every owner and field in a file to the path of what holds it.
type tree map[string]string

func readTree(t *testing.T, file string) tree {
	content, err := os.ReadFile(file)
	harness.Must(t, err)
	var document object
	harness.Must(t, json.Unmarshal(content, &document))
	paths := tree{}
	for _, provider := range getMembers(document, "provider_schemas") {
		paths.addBlock("provider", getMembers(provider, "provider", "block"))
		for section, prefix := range map[string]string{
			"resource_schemas": "", "data_source_schemas": "data.", "ephemeral_resource_schemas": "ephemeral.", "functions": "function.",
		} {
			for name, owner := range getMembers(provider, section) {
				paths[prefix+name] = ""
				paths.addBlock(prefix+name, getMembers(owner, "block"))
			}
		}
	}
	paths.addProperties(document, "provider", getMembers(document, "provider"))
	paths.addProperties(document, "provider", object{"properties": getMembers(document, "config", "variables")})
	for _, section := range []string{"resources", "functions"} {
		for token, owner := range getMembers(document, section) {
			paths[token] = ""
			for _, parent := range []any{owner, getMembers(owner, "stateInputs"), getMembers(owner, "inputs"), getMembers(owner, "outputs")} {
				paths.addProperties(document, token, parent)
			}
		}
	}
	return paths
}

func (paths tree) addPath(parent, name string) string {
	paths[parent+"."+name] = parent
	return parent + "." + name
}

func (paths tree) addBlock(path string, block object) {
	for name, attribute := range getMembers(block, "attributes") {
		at := paths.addPath(path, name)
		paths.addBlock(at, getMembers(attribute, "nested_type"))
		paths.addCtyType(at, getMembers(attribute)["type"])
	}
	for name, nested := range getMembers(block, "block_types") {
		paths.addBlock(paths.addPath(path, name), getMembers(nested, "block"))
	}
}

func (paths tree) addCtyType(path string, spec any) {
	if parts, _ := spec.([]any); len(parts) > 1 && parts[0] == "object" {
		for name, inner := range getMembers(parts[1]) {
			paths.addCtyType(paths.addPath(path, name), inner)
		}
	} else if len(parts) > 1 {
		paths.addCtyType(path, parts[1])
	}
}

// addProperties follows references blindly, so it is for schemas without recursive types.
func (paths tree) addProperties(document object, path string, parent any) {
	for _, key := range []string{"properties", "inputProperties"} {
		for name, property := range getMembers(parent, key) {
			at := paths.addPath(path, name)
			for _, spec := range []object{getMembers(property), getMembers(property, "items"), getMembers(property, "additionalProperties")} {
				if reference, _ := spec["$ref"].(string); reference != "" {
					paths.addProperties(document, at, getMembers(document, "types", strings.ReplaceAll(strings.TrimPrefix(reference, "#/types/"), "%2F", "/")))
				}
			}
		}
	}
}

// listMissingPaths returns the outermost paths that the other tree lacks.
func (paths tree) listMissingPaths(other tree) (found []string) {
	for path, parent := range paths {
		_, kept := other[path]
		if _, parentKept := other[parent]; !kept && (parentKept || parent == "" || parent == "provider") {
			found = append(found, path)
		}
	}
	return found
}

func TestIndependentTraversalFindsSameChanges(t *testing.T) {
	for _, pair := range [][2]string{
		{"terraform/aws-5.100.0", "terraform/aws-6.24.0"}, {"terraform/google-6.49.2", "terraform/google-7.33.0"},
		{"terraform/helm-2.17.0", "terraform/helm-3.1.2"}, {"pulumi/tls-4.11.1", "pulumi/tls-5.0.0"},
	} {
		t.Run(filepath.Base(pair[1]), func(t *testing.T) {
			oldFile, newFile := harness.GetCorpusPath(t, pair[0]+".json"), harness.GetCorpusPath(t, pair[1]+".json")
			reported, renames := map[string]map[string]bool{"added": {}, "removed": {}}, 0
			for _, c := range listChanges(t, oldFile, newFile) {
				for _, path := range append(c.AlsoAt, c.Path) {
					switch c.Rule {
					case "owner-added", "field-added", "required-field-added":
						reported["added"][path] = true
					case "owner-removed", "field-removed":
						reported["removed"][path] = true
					case "owner-renamed", "field-renamed":
						reported["removed"][path], reported["added"][c.New] = true, true
						renames++
					}
				}
			}
			before, after := readTree(t, oldFile), readTree(t, newFile)
			for operation, paths := range map[string][]string{"added": after.listMissingPaths(before), "removed": before.listMissingPaths(after)} {
				for _, path := range paths {
					if !reported[operation][path] {
						t.Errorf("%s was %s, and is not reported", path, operation)
					}
				}
				t.Logf("%s: the walk finds %d, and the changelog has %d (%d as renames)", operation, len(paths), len(reported[operation]), renames)
			}
		})
	}
}

func TestSeededEditsOfARealSchema(t *testing.T) {
	original, edited := harness.GetCorpusPath(t, "bridge", "aws-6.46.0.json"), filepath.Join(t.TempDir(), "edited.json")
	edits := editedcopy.Write(t, original, edited)
	changes := listChanges(t, original, edited)
	for _, e := range edits {
		if !slices.ContainsFunc(changes, func(c change) bool { return c.hasPath(e) }) {
			t.Errorf("%q at %s is not reported", e.Kind, e.Path())
		}
	}
	t.Logf("%d edits, %d changes", len(edits), len(changes))
}

func (c change) hasPath(e schemaedit.Edit) bool {
	return c.Path == e.Path() || c.Type == e.Subject && (e.Field == "" || strings.HasSuffix(c.Path, "."+e.Field))
}
