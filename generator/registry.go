// Package generator is the registry of targets. It plans their files, and leaves writing them to the caller.
package generator

import (
	"slices"
	"strings"

	cdktfgo "github.com/schemagen/schemagen/generator/internal/cdktf/golang"
	cdktfpython "github.com/schemagen/schemagen/generator/internal/cdktf/python"
	cdktftypescript "github.com/schemagen/schemagen/generator/internal/cdktf/typescript"
	"github.com/schemagen/schemagen/generator/internal/docs"
	pulumigo "github.com/schemagen/schemagen/generator/internal/pulumi/golang"
	pulumipython "github.com/schemagen/schemagen/generator/internal/pulumi/python"
	pulumischema "github.com/schemagen/schemagen/generator/internal/pulumi/schema"
	pulumitypescript "github.com/schemagen/schemagen/generator/internal/pulumi/typescript"
	"github.com/schemagen/schemagen/generator/internal/site"
	"github.com/schemagen/schemagen/generator/internal/target"
	terraformprovider "github.com/schemagen/schemagen/generator/internal/terraform/provider"
	terraformschema "github.com/schemagen/schemagen/generator/internal/terraform/schema"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// registry lists the targets. The SDKs among them are the consumers of [diff.Consumers], in the same order.
var registry = []*target.Target{
	pulumipython.Target(),
	pulumitypescript.Target(),
	pulumigo.Target(),
	{ID: "pulumi-schema", Label: "Pulumi schema", Plan: pulumischema.Plan},
	cdktftypescript.Target(),
	cdktfpython.Target(),
	cdktfgo.Target(),
	{ID: "terraform-provider", Label: "Terraform provider", Plan: terraformprovider.Plan, TerraformOnly: true, NamedOnly: true},
	{ID: "terraform-schema", Label: "Terraform schema", Plan: terraformschema.Plan, TerraformOnly: true, NamedOnly: true},
	{ID: "docs", Label: "Markdown docs", Plan: docs.Plan},
	{ID: "site", Label: "Reference site", Plan: site.Plan},
}

// IDs returns the id of every target.
func IDs() []string { return listIDs(registry) }

// DefaultIDs returns the ids of the targets that are generated for pkg when none is named.
func DefaultIDs(pkg *model.Package) []string {
	selected, _ := selectTargets(pkg, nil) // Only a named target can be invalid.
	return listIDs(selected)
}

func listIDs(entries []*target.Target) []string {
	return xslices.Map(entries, func(e *target.Target) string { return e.ID })
}

// ValidateIDs returns an error for the first of ids that no target has.
func ValidateIDs(ids []string) error {
	for _, id := range ids {
		if all := IDs(); !slices.Contains(all, id) {
			return model.Errorf(model.Position{}, "unknown target %q", id).
				WithFix("%s", text.FormatSuggestion(id, all, "choose from "+strings.Join(all, ", ")))
		}
	}
	return nil
}

// selectTargets resolves ids, each once. Empty ids select every target that supports pkg and need not be named.
func selectTargets(pkg *model.Package, ids []string) ([]*target.Target, error) {
	if err := ValidateIDs(ids); err != nil {
		return nil, err
	}
	var selected []*target.Target
	for _, e := range registry {
		supported, named := e.SupportsHost(pkg.Host), slices.Contains(ids, e.ID)
		if named && !supported {
			return nil, model.Errorf(pkg.Pos, "%s needs a Terraform provider, and a Pulumi provider runs this package", e.ID).
				WithFix("generate it from the Terraform provider's schema")
		}
		if named || supported && len(ids) == 0 && !e.NamedOnly {
			selected = append(selected, e)
		}
	}
	return selected, nil
}

// filterByRuntime omits the targets that cannot build on runtime, with a note for each.
func filterByRuntime(selected []*target.Target, runtime string) (supported []*target.Target, notes model.Diagnostics) {
	for _, e := range selected {
		if !e.SupportsRuntime(runtime) {
			notes = append(notes, model.Notef("left out %s: it builds only on the cdktf runtime", e.ID).
				WithFix("generate it in a run without --runtime"))
		} else {
			supported = append(supported, e)
		}
	}
	return supported, notes
}
