package pulumi

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// The plugin that runs a Terraform provider for Pulumi, and the oldest release whose schema is matched, which is the default.
const (
	PluginName           = "terraform-provider"
	DefaultPluginVersion = "1.3.0"
)

// bindTerraform gives a Terraform package the tokens, names and types that the plugin serves for it.
func bindTerraform(p *Package) {
	source := p.Model
	p.Parameterization, p.Notes = buildParameterization(source), reportUnsupportedKinds(source)
	p.Provider = &Resource{
		Token: FormatProviderToken(p.Name), Name: "Provider", Owner: source.Provider(), IsProvider: true,
		Methods: []*Method{newTerraformConfigMethod(p.Name)},
	}
	p.Provider.Description = p.Provider.Owner.Summary()
	prefix := getResourcePrefix(source)
	resources := newOwnerNamer(source, prefix, model.Resource)
	for _, owner := range source.OfKind(model.Resource) {
		r := &Resource{Symbol: resources.buildSymbol(owner), Owner: owner, HasState: true}
		for _, alias := range owner.Aliases {
			r.Aliases = append(r.Aliases, formatMemberToken(p.Name, formatOwnerName(model.Resource, resources.deriveStem(alias))))
		}
		p.Resources, p.resources[owner] = append(p.Resources, r), r
	}
	functions := newOwnerNamer(source, prefix, model.DataSource, model.Function)
	for _, owner := range source.OfKind(model.DataSource) {
		f := &Function{Symbol: functions.buildSymbol(owner), Owner: owner}
		p.Functions, p.functions[owner] = append(p.Functions, f), f
	}
	for _, owner := range source.OfKind(model.Function) {
		f := &Function{Symbol: functions.nameProviderFunction(owner), Owner: owner}
		p.Functions, p.functions[owner] = append(p.Functions, f), f
	}

	declared := make([][]*declaration, len(p.Resources)+len(p.Functions)+1)
	parallel.For(len(declared), func(i int) {
		b := ownerBinder{pkg: p.Name}
		switch j := i - len(p.Resources); {
		case j < 0:
			b.bindResource(p.Resources[i], prefix)
		case j < len(p.Functions) && p.Functions[j].Owner.Kind == model.Function:
			signature := signatureBinder{pkg: p.Name}
			signature.bindFunction(p.Functions[j])
			b.declarations = signature.declarations
		case j < len(p.Functions):
			b.bindFunction(p.Functions[j])
		default:
			p.Config = b.bindProvider(p.Provider)
		}
		declared[i] = b.declarations
	})
	p.Objects = resolveObjectNames(slices.Concat(declared...))
	p.Rejections = p.findRejections(prefix)
	p.Notes = append(p.Notes, reportRejections(p.Rejections)...)
}

func buildParameterization(source *model.Package) *model.Parameterization {
	if source.Version == "" {
		return nil
	}
	host, namespace, name := source.Address()
	value := `{"remote":{"url":` + strconv.Quote(host+"/"+namespace+"/"+name) + `,"version":` + strconv.Quote(source.Version) + "}"
	// The plugin names a package for the last part of its address, unless it is told otherwise.
	if source.Name != name {
		value += `,"providerName":` + strconv.Quote(source.Name)
	}
	return &model.Parameterization{
		BaseName:    PluginName,
		BaseVersion: cmp.Or(source.Publishing.PluginVersion, DefaultPluginVersion),
		Parameter:   base64.StdEncoding.EncodeToString([]byte(value + "}")),
	}
}

func reportUnsupportedKinds(source *model.Package) (notes model.Diagnostics) {
	for _, kind := range []model.OwnerKind{model.Ephemeral, model.Action, model.ListResource, model.Identity, model.StateStore} {
		kindLabel := kind.String()
		if kind == model.Identity {
			kindLabel = "resource identity schema"
		}
		switch owners := source.OfKind(kind); len(owners) {
		case 0:
		case 1:
			notes = append(notes, model.Notef("Pulumi has no %ss, so its targets leave out %s", kindLabel, owners[0].Name))
		default:
			notes = append(notes, model.Notef("Pulumi has no %ss, so its targets leave out %s and %d more", kindLabel, owners[0].Name, len(owners)-1))
		}
	}
	return notes
}

func newTerraformConfigMethod(pkg string) *Method {
	const name = "terraformConfig"
	return &Method{Name: name, Function: &Function{
		Token: FormatProviderToken(pkg) + "/" + name, Name: name,
		Description: "Returns this provider's configuration under its Terraform names, as a Terraform module expects it.",
		Outputs:     []*Property{{Name: "result", Type: &Type{Kind: model.Map, Elem: anyType}, Required: true}},
	}}
}

// getResourcePrefix returns the first word of all the resources' names where they agree on one, and else the provider's name.
func getResourcePrefix(source *model.Package) string {
	prefix := ""
	for _, owner := range source.OfKind(model.Resource) {
		word, _, found := strings.Cut(owner.Name, "_")
		if found && prefix != "" && word != prefix {
			return source.ProviderName
		} else if found {
			prefix = word
		}
	}
	return cmp.Or(prefix, source.ProviderName)
}

// ownerNamer names the owners of one kind, in order.
type ownerNamer struct {
	pkg           *model.Package
	prefix        string
	tokens, names variantSet
	pinnedNames   map[*model.Owner]string
}

// newOwnerNamer reserves the pinned names first, so that no other name is in their way.
func newOwnerNamer(pkg *model.Package, prefix string, kinds ...model.OwnerKind) *ownerNamer {
	n := &ownerNamer{pkg: pkg, prefix: prefix, pinnedNames: map[*model.Owner]string{}}
	for _, kind := range kinds {
		for _, owner := range pkg.OfKind(kind) {
			if pin := owner.Pin(PinKey, ""); pin != "" {
				module, _ := n.findModule(owner)
				n.pinnedNames[owner] = n.names.reserveName(module, pin)
			}
		}
	}
	return n
}

// reserveName returns the owner's pinned name, or else reserves name in module.
func (n *ownerNamer) reserveName(owner *model.Owner, module, name string) string {
	if pinned := n.pinnedNames[owner]; pinned != "" {
		return pinned
	}
	return n.names.reserveName(module, name)
}

// findModule returns the owner's module, and its stem without that module. A provider function is in the root.
func (n *ownerNamer) findModule(owner *model.Owner) (module, rest string) {
	if owner.Kind == model.Function {
		return "", ""
	}
	return splitModule(n.pkg.Modules, n.deriveOwnerStem(owner))
}

func (n *ownerNamer) deriveOwnerStem(owner *model.Owner) string {
	if owner.Kind == model.Resource && owner.Name == n.prefix+"_provider" {
		return n.pkg.Name + "_provider"
	}
	return n.deriveStem(owner.Name)
}

// deriveStem drops the provider's prefix from a Terraform name.
func (n *ownerNamer) deriveStem(name string) string {
	return cmp.Or(strings.TrimLeft(strings.TrimPrefix(name, n.prefix), "_"), name)
}

func (n *ownerNamer) buildSymbol(owner *model.Owner) Symbol {
	served := n.tokens.reserveName("", formatOwnerName(owner.Kind, n.deriveOwnerStem(owner)))
	s := Symbol{Token: formatMemberToken(n.pkg.Name, served), Name: served, Description: owner.Summary(), Deprecation: owner.Deprecation}
	if module, rest := n.findModule(owner); module != "" {
		s.Module, s.Name = module, formatOwnerName(owner.Kind, rest)
	}
	s.Name = n.reserveName(owner, s.Module, s.Name)
	return s
}

// nameProviderFunction puts a provider function in the root module, since its name has no prefix.
func (n *ownerNamer) nameProviderFunction(owner *model.Owner) Symbol {
	served := formatFunctionName(owner.Name)
	return Symbol{
		Token: formatMemberToken(n.pkg.Name, served), Name: n.reserveName(owner, "", served),
		Description: strings.TrimSpace(owner.Signature.Summary + "\n\n" + owner.Summary()), Deprecation: owner.Deprecation,
	}
}

// splitModule returns the longest of modules that is a prefix of stem, and the rest. If stem equals that module, rest is stem.
func splitModule(modules []string, stem string) (module, rest string) {
	for _, candidate := range modules {
		after, found := strings.CutPrefix(stem, candidate)
		if found && (after == "" || after[0] == '_') && len(candidate) > len(module) {
			module, rest = candidate, cmp.Or(strings.TrimLeft(after, "_"), stem)
		}
	}
	if module == ConfigModule {
		// That name is taken by the provider's configuration. Pulumi's own AWS SDK makes the same choice.
		module = "cfg"
	}
	return module, rest
}

func formatMemberToken(pkg, name string) string {
	return pkg + ":index/" + casing.LowerFirst(name) + ":" + name
}

// getTokenName returns the last part of a token.
func getTokenName(token string) string { return token[strings.LastIndexByte(token, ':')+1:] }

// DigitWords are the English names of the digits, for identifiers that would start with one.
var DigitWords = [...]string{"Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"}

func formatOwnerName(kind model.OwnerKind, stem string) string {
	name := casing.Pascal(stem)
	switch {
	case kind == model.DataSource:
		return "get" + name
	case name != "" && name[0] >= '0' && name[0] <= '9':
		return DigitWords[name[0]-'0'] + casing.UpperFirst(name[1:])
	}
	return cmp.Or(name, "Resource")
}

// variantSet keeps names distinct, ignoring case, as the plugin does: Name, NameV2, NameV3.
type variantSet map[string]int

func (set *variantSet) reserveName(scope, name string) string {
	if *set == nil {
		*set = variantSet{}
	}
	key, free := strings.ToLower(scope+":"+name), name
	for (*set)[strings.ToLower(scope+":"+free)] > 0 {
		(*set)[key]++
		free = name + "V" + strconv.Itoa((*set)[key])
	}
	(*set)[strings.ToLower(scope+":"+free)] = 1
	return free
}
