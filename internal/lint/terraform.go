package lint

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/model"
)

var metaArguments = []string{"count", "depends_on", "for_each", "lifecycle", "provider", "provisioner"}

// checkTerraform warns of what SDKs can express and no Terraform provider can serve.
func checkTerraform(pkg *model.Package) (found model.Diagnostics) {
	if pkg.Host != model.TerraformHost {
		return nil
	}
	const identifier = "use a letter, then letters, digits and _"
	seen := map[*model.Field]bool{}
	for _, owner := range pkg.Owners {
		warn := func(path, message, fix string) {
			found = append(found, model.Warningf(owner.Pos, "%q %s", path, message).WithFix("%s", fix))
		}
		if owner.Kind != model.Provider && !hclsyntax.ValidIdentifier(owner.Name) {
			warn(owner.Path(), "is not a name that Terraform accepts", identifier)
		}
		for _, f := range owner.Body.Fields {
			if owner.Kind != model.Provider && f.IsInput() && slices.Contains(metaArguments, f.Name) {
				warn(owner.Path()+"."+f.Name, "cannot be set, since Terraform reserves that name", "rename it")
			}
		}
		owner.Body.Walk(owner.Path(), func(path string, f *model.Field) bool {
			if seen[f] {
				return false
			}
			switch seen[f] = true; {
			case !hclsyntax.ValidIdentifier(f.Name):
				warn(path, "is not a name that Terraform accepts", identifier)
			case f.Required && f.Computed:
				warn(path, "is both required and computed", "make it optional and computed, or only required")
			case f.Required && f.Default != "" && f.Default != "null":
				warn(path, "is required, so its default is never used", "make it optional, or remove the default")
			case f.MaxItems > 1 && !f.Type.IsCollection():
				warn(path, "has max_items, and is not a collection", "make it a list or a set, or remove the limit")
			}
			// The members of an object type may have any name.
			return f.IsBlock() || f.Syntax == model.NestedAttribute
		})
	}
	return found
}
