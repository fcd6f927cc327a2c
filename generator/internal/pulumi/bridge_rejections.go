package pulumi

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/schemagen/schemagen/model"
)

// Rejection is one cause for which the plugin serves no part of a Terraform provider.
type Rejection struct {
	// Owner and the dotted Path locate the cause. Path is empty when the cause is the owner itself.
	Owner *model.Owner
	Path  string
	// Reason completes a sentence whose subject is the location. It is the same for all rejections of one kind.
	Reason string
}

// Location returns the path of the cause, as a changelog formats it.
func (r Rejection) Location() string {
	if r.Path == "" {
		return r.Owner.Path()
	}
	return r.Owner.Path() + "." + r.Path
}

func (p *Package) findRejections(prefix string) (rejections []Rejection) {
	for _, owner := range slices.Concat(p.Model.OfKind(model.Resource), p.Model.OfKind(model.DataSource)) {
		if !strings.HasPrefix(owner.Name, prefix) {
			rejections = append(rejections, Rejection{owner, "", fmt.Sprintf("does not start with %q", prefix)})
		}
	}
	checkReservedName := func(owner *model.Owner, properties []*Property) {
		if property := p.FindFieldProperty(properties, "pulumi"); property != nil && property.Name == "pulumi" && owner != nil {
			rejections = append(rejections, Rejection{owner, property.Path, `has the name "pulumi", which only a top-level field of a resource may have`})
		}
	}
	checkReservedName(p.Provider.Owner, p.Config)
	for _, o := range p.Objects {
		if o.Module != ConfigModule {
			checkReservedName(o.Owner, o.Properties)
		}
	}
	tokens := map[string]bool{}
	for _, f := range p.Functions {
		checkReservedName(f.Owner, f.Outputs)
		if tokens[f.Token] {
			rejections = append(rejections, Rejection{f.Owner, "", "has the token of another function or data source"})
		}
		tokens[f.Token] = true
		if f.Owner.Signature != nil && hasTupleType(f.Owner.Signature) {
			rejections = append(rejections, Rejection{f.Owner, "", "has a tuple in its signature"})
		}
	}
	return rejections
}

func hasTupleType(signature *model.Signature) bool {
	var containsTuple func(t *model.Type) bool
	containsTuple = func(t *model.Type) bool {
		t = t.Innermost()
		return t.Kind == model.Tuple || t.Shape != nil && slices.ContainsFunc(t.Shape.Fields, func(f *model.Field) bool { return containsTuple(f.Type) })
	}
	return containsTuple(signature.Returns) || signature.Variadic != nil && containsTuple(signature.Variadic.Type) ||
		slices.ContainsFunc(signature.Parameters, func(p model.Parameter) bool { return containsTuple(p.Type) })
}

// reportRejections returns one warning for each kind of rejection.
func reportRejections(rejections []Rejection) (warnings model.Diagnostics) {
	counts := map[string]int{}
	for _, r := range rejections {
		counts[r.Reason]++
	}
	for _, r := range rejections {
		if count := counts[r.Reason]; count > 0 {
			warnings = append(warnings, model.Warningf(r.Owner.Pos,
				"Pulumi's %s plugin rejects this provider, so its Pulumi SDKs cannot run: %q %s (%d in all)", PluginName, r.Location(), r.Reason, count).
				WithFix("change it in the provider, or generate only the other targets"))
			delete(counts, r.Reason)
		}
	}
	return warnings
}

// CheckPluginVersion returns an error if the package requests a plugin that serves another schema than [Bind] computes.
func (p *Package) CheckPluginVersion() error {
	version := p.Model.Publishing.PluginVersion
	if p.Model.Host != model.TerraformHost || version == "" || semver.Compare("v"+version, "v"+DefaultPluginVersion) >= 0 {
		return nil
	}
	return model.Errorf(p.Model.Pos, "plugin version %s is below %s, the oldest %s plugin whose schema the Pulumi targets match", version, DefaultPluginVersion, PluginName).
		WithFix("remove --plugin-version and plugin_version, or set %s or later", DefaultPluginVersion)
}
