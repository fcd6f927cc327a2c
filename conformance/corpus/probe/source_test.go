package probe

import (
	"encoding/json/v2"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/model"
)

// downloadModule returns the directory of a Go module, given as PATH@VERSION.
func downloadModule(t *testing.T, module string) string {
	t.Helper()
	var download struct{ Dir string }
	harness.Must(t, json.Unmarshal([]byte(harness.ReadOutput(t, harness.NewCommand(t.TempDir(), "go", "mod", "download", "-json", module))), &download))
	return download.Dir
}

// cloneTag returns a checkout of a repository's tag among the pinned tools. It clones the tag if that is missing.
func cloneTag(t *testing.T, repository, tag string) string {
	t.Helper()
	directory := harness.GetToolPath("sources", repository+"@"+tag)
	if _, err := os.Stat(directory); err != nil {
		harness.Run(t, "", "git", "clone", "--quiet", "--depth", "1", "--branch", tag, "https://"+repository, directory)
	}
	return directory
}

// compareFields pairs the probed triggers and defaults of shape with those that the code of definition declares.
func (s *providerSource) compareFields(path string, shape *model.Shape, definition ast.Node) (comparisons []comparison) {
	declarations := s.findFields(definition)
	for _, f := range shape.Fields {
		// Several declarations of one name may override each other.
		if len(declarations[f.Name]) != 1 || !f.IsInput() {
			continue
		}
		declaration, fieldPath := declarations[f.Name][0], path+"."+f.Name
		members := s.getLiteralMembers(declaration)
		if members == nil {
			continue
		}
		if f.Probed.Has(model.ReplacesFact) {
			comparisons = append(comparisons, comparison{fieldPath + " replaces", formatFact(&f.Facts, model.ReplacesFact), fmt.Sprint(declaresTrigger(members))})
		}
		if f.Shape() != nil {
			comparisons = append(comparisons, s.compareFields(fieldPath, f.Shape(), declaration)...)
			continue
		}
		if expected, isLiteral := formatDefault(members); isLiteral && f.Optional && f.Probed.Has(model.DefaultFact) {
			comparisons = append(comparisons, comparison{fieldPath + " default", formatFact(&f.Facts, model.DefaultFact), expected})
		}
	}
	return comparisons
}

// declaresTrigger reports whether a field has the SDK's ForceNew or the framework's RequiresReplace.
func declaresTrigger(members map[string]ast.Expr) bool {
	if modifiers, isLiteral := members["PlanModifiers"].(*ast.CompositeLit); isLiteral {
		return slices.ContainsFunc(modifiers.Elts, func(modifier ast.Expr) bool { return strings.Contains(types.ExprString(modifier), "RequiresReplace") })
	}
	return members["ForceNew"] != nil && types.ExprString(members["ForceNew"]) == "true"
}

// formatDefault returns the default that a field declares, which is empty if it has none.
func formatDefault(members map[string]ast.Expr) (text string, isLiteral bool) {
	value := members["Default"]
	if value == nil {
		return "", members["DefaultFunc"] == nil
	}
	if call, isCall := value.(*ast.CallExpr); isCall && strings.HasPrefix(getName(call.Fun), "Static") {
		value = call.Args[0]
	}
	text = types.ExprString(value)
	_, isLiteral = value.(*ast.BasicLit)
	return strings.Trim(text, `"`), isLiteral || text == "true" || text == "false"
}

// The docs of these providers state too few facts for a sample, and their source declares them in literals.
func TestSampledFactsAgreeWithTheSource(t *testing.T) {
	for release, getDirectory := range map[string]func(*testing.T) string{
		"github-5.45.0": func(t *testing.T) string {
			return downloadModule(t, "github.com/integrations/terraform-provider-github/v5@v5.45.0")
		},
		// The module's path has no major version, so this tag is not a Go module version.
		"vault-5.9.0": func(t *testing.T) string {
			return cloneTag(t, "github.com/hashicorp/terraform-provider-vault", "v5.9.0")
		},
	} {
		t.Run(release, func(t *testing.T) {
			pkg := probeSample(t, release, 1)
			source := parseProviderSource(t, getDirectory(t), pkg.ProviderName)
			var comparisons []comparison
			for _, owner := range pkg.OfKind(model.Resource) {
				if definition := source.resources[owner.Name]; definition != nil {
					comparisons = append(comparisons, source.compareFields(owner.Name, owner.Body, definition)...)
				}
			}
			t.Logf("the source defines %d of %d resources", len(source.resources), len(pkg.OfKind(model.Resource)))
			checkSample(t, comparisons)
		})
	}
}
