package pulumi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/inflection"
	"github.com/schemagen/schemagen/model"
)

func isSequence(f *model.Field) bool { return f.Type.Kind == model.List || f.Type.Kind == model.Set }

// isFlattened reports whether the plugin shows a field as its one item. It reads the limits of blocks only.
func isFlattened(f *model.Field) bool { return f.IsBlock() && f.MaxItems == 1 && isSequence(f) }

func isUnflattenedSequence(f *model.Field) bool { return isSequence(f) && !isFlattened(f) }

// formatWireName camel-cases a field's name. A list becomes plural, unless a sibling has that name.
func formatWireName(f *model.Field, siblings *model.Shape) string {
	name := strings.TrimSuffix(f.Name, ":")
	if isUnflattenedSequence(f) {
		if many := inflection.Pluralize(name); siblings.Field(many) == nil {
			name = many
		}
	}
	return toWireCamelCase(name)
}

// toWireCamelCase drops inner underscores and raises the letter after them. Leading ones stay, and one trailing.
func toWireCamelCase(name string) string {
	lead := len(name) - len(strings.TrimLeft(name, "_"))
	if !strings.Contains(name[lead:], "_") {
		return name
	}
	var buf [96]byte
	camel := append(buf[:0], name[:lead]...)
	for i := lead; i < len(name); i++ {
		switch c := name[i]; {
		case c == '_' && i < len(name)-1:
		case i > lead && name[i-1] == '_' && c >= 'a' && c <= 'z':
			camel = append(camel, c-'a'+'A')
		default:
			camel = append(camel, c)
		}
	}
	return string(camel)
}

// ToTitleCase raises the first letter of each hyphenated part, even after digits.
func ToTitleCase(name string) string {
	raised, atStart := []byte(name), true
	for i, c := range raised {
		isLower := c >= 'a' && c <= 'z'
		if atStart && isLower {
			raised[i] = c - 'a' + 'A'
		}
		atStart = c == '-' || atStart && !isLower && (c < 'A' || c > 'Z')
	}
	return string(raised)
}

// listReservedNames renames the fields of a resource that would collide with what Pulumi gives every resource.
func listReservedNames(owner *model.Owner, pkg, prefix string) map[string]string {
	body, renamed := owner.Body, map[string]string{}
	rename := func(name string, candidates ...string) {
		if body.Field(name) == nil {
			return
		}
		for n := 2; !slices.ContainsFunc(candidates, func(c string) bool { return body.Field(c) == nil }); n++ {
			candidates = []string{name + "_" + strconv.Itoa(n)}
		}
		renamed[name] = toWireCamelCase(candidates[slices.IndexFunc(candidates, func(c string) bool { return body.Field(c) == nil })])
	}
	if id := body.Field("id"); id != nil && (id.IsInput() || id.Type.Kind != model.String) {
		resource := strings.TrimLeft(cmp.Or(strings.TrimPrefix(owner.Name, prefix), owner.Name), "_")
		provider := strings.ReplaceAll(pkg, "-", "_")
		rename("id", resource+"_id", provider+"_"+resource+"_id", "resource_id", provider+"_id")
	}
	rename("urn", pkg+"_urn")
	rename("pulumi", "pulumi_info")
	return renamed
}

// disambiguateNames sorts properties. Where fields such as a_1 and a1 collide in one name they keep
// their Terraform form, which the plugin passes through.
func disambiguateNames(properties []*Property) {
	sortProperties(properties)
	var clashing []*Property
	for i, p := range properties {
		if i > 0 && properties[i-1].Name == p.Name || i+1 < len(properties) && properties[i+1].Name == p.Name {
			clashing = append(clashing, p)
		}
	}
	if clashing == nil {
		return
	}
	var taken casing.Set
	for _, p := range clashing {
		p.Name = ""
	}
	for _, p := range properties {
		taken.Add(p.Name)
	}
	slices.SortFunc(clashing, func(a, b *Property) int { return strings.Compare(a.Field.Name, b.Field.Name) })
	for _, p := range clashing {
		p.Name = taken.ReserveUnique(p.Field.Name)
	}
	sortProperties(properties)
}
