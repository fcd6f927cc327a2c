package golang

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
)

// GoMember names a property in Go.
type GoMember struct {
	// Field is its name in every struct.
	Field string
	// Accessor is its method on an Output, and PtrAccessor on a PtrOutput.
	Accessor, PtrAccessor string
}

// Members names the properties of one view of the declaration, or of one of its methods.
func (d *GoDecl) Members(properties []*pulumi.Property) []GoMember {
	members := make([]GoMember, len(properties))
	d.fillMemberNames(members, properties, toGoTitleCase)
	return members
}

// fillMemberNames writes the result of [GoDecl.Members] to members. toTitleCase is [toGoTitleCase] or a cache of it.
func (d *GoDecl) fillMemberNames(members []GoMember, properties []*pulumi.Property, toTitleCase func(string) string) {
	regular := true
	for i, p := range properties {
		members[i] = d.buildMember(toTitleCase(p.Name))
		regular = regular && isRegularGoName(p.Name, members[i])
	}
	if regular {
		return
	}
	// A regular name keeps its form whatever its siblings are called.
	var fields, accessors, ptrAccessors casing.Set
	preferred := slices.Clone(members)
	for _, isRegular := range []bool{true, false} {
		for i, p := range properties {
			if m := preferred[i]; isRegularGoName(p.Name, m) == isRegular {
				members[i] = GoMember{fields.ReserveUnique(m.Field), accessors.ReserveUnique(m.Accessor), ptrAccessors.ReserveUnique(m.PtrAccessor)}
			}
		}
	}
}

// goView is one list of a declaration's properties, by its first element.
type goView struct {
	decl          *GoDecl
	firstProperty **pulumi.Property
}

// Member names one property of a declaration's view. It caches the view, whose names are resolved together.
func (g *Go) Member(decl *GoDecl, view []*pulumi.Property, p *pulumi.Property) GoMember {
	return g.memberNames.Get(goView{decl, &view[0]}, func() map[*pulumi.Property]GoMember {
		named := make(map[*pulumi.Property]GoMember, len(view))
		for i, member := range decl.Members(view) {
			named[view[i]] = member
		}
		return named
	})[p]
}

// isRegularGoName reports whether Go only raises the first letter, so that no other regular name can be the same.
func isRegularGoName(wire string, m GoMember) bool {
	return wire != "" && wire[0] == m.Field[0]+'a'-'A' && wire[1:] == m.Field[1:] && m.Accessor == m.Field && m.PtrAccessor == m.Field
}

// buildMember steers a name clear of the members that Pulumi's types already have.
func (d *GoDecl) buildMember(name string) GoMember {
	m := GoMember{name, name, name}
	if d.hasMember(name) {
		m.Field += "_"
		m.Accessor = m.Field
	}
	switch {
	case name == "ElementType" || name == "IsSecret":
		m.Accessor, m.PtrAccessor = "Get"+m.Field, name+"Prop"
	case strings.EqualFold(name, "ElementType") || strings.EqualFold(name, "IsSecret"):
		m.Accessor = "Get" + m.Field
	case name == "ApplyT" || name == "ApplyTWithContext" || name == "OutputState" || d.isConversion(name):
		m.Accessor, m.PtrAccessor = name+"_", name+"_"
	case name == "Elem":
		m.PtrAccessor += "_"
	}
	return m
}

// hasMember reports whether a resource or Args struct already has a member of that name.
func (d *GoDecl) hasMember(name string) bool {
	switch name {
	case "ID", "URN", "GetProvider", "ElementType", "PulumiResourceName", "PulumiResourceType",
		"CustomResourceState", "ProviderResourceState":
		return true
	case "ResourceState":
		return d.Resource != nil && d.Resource.IsComponent
	}
	return d.isConversion(name)
}

// isConversion reports whether a name is ToNameOutput or one of its variants.
func (d *GoDecl) isConversion(name string) bool {
	if name == "ToOutput" {
		return d.Package.hasToOutput
	}
	rest, found := strings.CutPrefix(name, "To")
	if !found || !strings.HasPrefix(rest, d.Name) {
		return false
	}
	return slices.Contains([]string{"Output", "PtrOutput", "ResultOutput"}, strings.TrimSuffix(rest[len(d.Name):], "WithContext"))
}
