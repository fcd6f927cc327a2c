// Package tsapi compares the public APIs of two TypeScript packages.
package tsapi

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// API maps each declaration, as "path/of/module:Namespace.Type.member", to its signatures, one a line.
// A setter's key ends in "=". Unions are sorted, and arrays have one notation.
type API map[string]string

// ReadSources returns the API of a directory of .ts files, which may import the pinned Node packages.
func ReadSources(t harness.T, sources string) API {
	t.Helper()
	dir := harness.CreateNodeProject(t)
	harness.Must(t, os.CopyFS(filepath.Join(dir, "src"), os.DirFS(sources)))
	harness.WriteFile(t, filepath.Join(dir, "tsconfig.json"), `{"include": ["src"], "compilerOptions": {
		"target": "es2022", "module": "node16", "strict": true, "types": [], "noCheck": true,
		"declaration": true, "emitDeclarationOnly": true, "stripInternal": true, "rootDir": "src", "outDir": "declared"}}`)
	harness.RunTSC(t, dir)
	return ReadDeclarations(t, filepath.Join(dir, "declared"))
}

// ReadDeclarations returns the API of a directory of .d.ts files.
func ReadDeclarations(t harness.T, dir string) API {
	t.Helper()
	command := harness.NewCommand("", "node", "--max-old-space-size=4096", harness.GetRootPath("conformance", "internal", "tsapi", "declarations.cts"), dir)
	command.Env = append(command.Env, "NODE_PATH="+harness.GetToolPath("node", "node_modules"))
	var api API
	harness.Must(t, json.Unmarshal([]byte(harness.ReadOutput(t, command)), &api))
	if len(api) == 0 {
		t.Fatalf("%s declares nothing", dir)
	}
	return api
}

// ListMissing lists, in order, each of their signatures that we lack or state differently.
func ListMissing(theirs, ours API) []string {
	var missing []string
	for _, key := range slices.Sorted(maps.Keys(theirs)) {
		for signature := range strings.SplitSeq(theirs[key], "\n") {
			if !slices.ContainsFunc(strings.Split(ours[key], "\n"), func(our string) bool { return coversAPI(key, our, signature) }) {
				missing = append(missing, fmt.Sprintf("%s: theirs is %q, ours is %q", key, signature, ours[key]))
			}
		}
	}
	return missing
}

// coversAPI also lets a CDKTF construct's configuration be optional where theirs is required. The official
// generator demands a single block whose attributes are all required, even when Terraform does not.
func coversAPI(key, ours, theirs string) bool {
	return ours == theirs || strings.Contains(key, "Config.") && ours == "?"+theirs || ours == strings.Replace(theirs, " config:", " config?:", 1)
}
