package upgrades

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
)

// listBlocks returns the top-level blocks of one type in a directory of a case.
func listBlocks(each Case, directory, blockType string) (blocks []*hclsyntax.Block) {
	for _, name := range slices.Sorted(maps.Keys(each.Files)) {
		if filepath.Dir(name) != directory || !strings.HasSuffix(name, ".tf") || !strings.Contains(each.Files[name], blockType) {
			continue
		}
		// The oracle reports a file that does not parse.
		if file, err := tfconfig.Parse(name, []byte(each.Files[name])); err == nil {
			blocks = append(blocks, tfconfig.FindBlocks(file.Body, blockType)...)
		}
	}
	return slices.DeleteFunc(blocks, func(block *hclsyntax.Block) bool { return len(block.Labels) != 1 })
}

// formatUnknownArguments passes an unknown value for each variable, as validation does for a root module.
func formatUnknownArguments(each Case) string {
	arguments := map[string]bool{}
	for _, variable := range listBlocks(each, each.Entry, "variable") {
		if name := variable.Labels[0]; hclsyntax.ValidIdentifier(name) && !slices.Contains([]string{"source", "version", "count", "for_each", "providers", "depends_on"}, name) {
			arguments[" "+name+" = var.unknown\n"] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(arguments)), "")
}

// findModuleIndex returns the case whose module block is at a line of the root module, or -1.
func findModuleIndex(cases []Case, line int) int {
	lastLine := 1
	for i, each := range cases {
		if lastLine += 3 + strings.Count(formatUnknownArguments(each), "\n"); line <= lastLine {
			return i
		}
	}
	return -1
}

// listModuleRecords returns the entries of Terraform's module manifest for a module and its local callees.
// Writing them avoids a run of "tofu get", which stops at the first case that does not load.
func listModuleRecords(each Case, key, source, caseDirectory, directory string) []map[string]string {
	records := []map[string]string{{"Key": key, "Source": source, "Dir": filepath.Join(caseDirectory, directory)}}
	for _, call := range listBlocks(each, directory, "module") {
		source := tfconfig.GetString(tfconfig.FindExpression(call.Body, "source"))
		if callee := filepath.Join(directory, source); strings.HasPrefix(source, ".") && callee != directory {
			// Terraform compares the normalized source.
			if source = filepath.Clean(source); source == ".." {
				source = "../"
			} else if !strings.HasPrefix(source, "../") {
				source = "./" + source
			}
			records = append(records, listModuleRecords(each, key+"."+call.Labels[0], source, caseDirectory, callee)...)
		}
	}
	return records
}
