// Package model holds everything that a provider schema can express, whatever its source.
//
// A loader builds a [Package] and nothing changes it afterwards, so every
// stage may share its values across goroutines.
package model

import (
	"cmp"
	"slices"
	"strings"
)

// Host specifies whose provider protocol runs a package.
type Host uint8

// The hosts.
const (
	TerraformHost Host = iota
	PulumiHost
)

// Package is one release of one provider.
type Package struct {
	// Name names the generated SDKs. It equals ProviderName unless the user renamed the package.
	Name string
	// ProviderName is what the provider calls itself: "google" for google_compute_network.
	ProviderName string
	// Version has no leading "v". It is empty when nothing states it.
	Version string
	// VersionOrigin describes where Version came from.
	VersionOrigin VersionOrigin
	// Source is a Terraform provider's address as the schema gives it: [HOST/]NAMESPACE/NAME.
	Source      string
	Host        Host
	Description string
	// Modules are the name prefixes that become SDK modules, sorted. Only Terraform packages have them.
	Modules    []string
	Publishing Publishing

	// Owners is sorted by [CompareOwners]. It holds at most one owner of kind [Provider].
	Owners []*Owner
	// RemovedOwners are owners that the release lacks and whose override states a successor, sorted by
	// [CompareOwners]. Each has only a kind, a name and annotations. See [Package.FindSuccessor].
	RemovedOwners []*Owner
	// Types are a Pulumi package's named objects and enums, used or not, sorted by token.
	Types []*Type
	// ShapeNames holds the shapes that a canonical schema declares once and uses by name.
	ShapeNames map[*Shape]string
	// Pulumi is set when Host is [PulumiHost].
	Pulumi *PulumiPackage
	// DependencySchemas are the supplied schemas of other packages. See [Package.FindDependencySchema].
	DependencySchemas []*Package

	// Documents are the guides and page templates of the docs.
	Documents Documents

	// Pos is where the package is declared.
	Pos Position
}

// Publishing is what package registries need. An empty value takes the target's default.
type Publishing struct {
	GoModule   string
	NPMName    string
	PythonName string
	License    string
	Repository string
	// PluginVersion is the release of Pulumi's terraform-provider plugin that runs a Terraform package.
	PluginVersion string
}

// CompareOwners orders owners by kind, then by name.
func CompareOwners(a, b *Owner) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Name, b.Name))
}

// Find returns the owner of that kind and name, or nil.
func (p *Package) Find(kind OwnerKind, name string) *Owner {
	return findOwner(p.Owners, kind, name)
}

func findOwner(owners []*Owner, kind OwnerKind, name string) *Owner {
	i, found := slices.BinarySearchFunc(owners, name, func(owner *Owner, name string) int {
		return cmp.Or(cmp.Compare(owner.Kind, kind), strings.Compare(owner.Name, name))
	})
	if !found {
		return nil
	}
	return owners[i]
}

// FindSuccessor returns the successor that an override states for the field at fieldPath, or for the
// owner itself when fieldPath is empty. Neither has to exist in this release. It returns nil when none is stated.
func (p *Package) FindSuccessor(kind OwnerKind, name, fieldPath string) *Successor {
	owner := cmp.Or(findOwner(p.RemovedOwners, kind, name), p.Find(kind, name))
	if owner == nil || owner.Annotations[fieldPath] == nil {
		return nil
	}
	return owner.Annotations[fieldPath].Override.Successor
}

// FindType returns the named type of that token, or nil.
func (p *Package) FindType(token string) *Type {
	i, found := slices.BinarySearchFunc(p.Types, token, func(t *Type, token string) int { return strings.Compare(t.Token, token) })
	if !found {
		return nil
	}
	return p.Types[i]
}

// OfKind returns the owners of one kind, sorted by name.
func (p *Package) OfKind(kind OwnerKind) []*Owner {
	start, _ := slices.BinarySearchFunc(p.Owners, &Owner{Kind: kind}, CompareOwners)
	end, _ := slices.BinarySearchFunc(p.Owners, &Owner{Kind: kind + 1}, CompareOwners)
	return p.Owners[start:end]
}

// Provider returns the provider's configuration, which is empty when the schema has none.
func (p *Package) Provider() *Owner {
	if owner := p.Find(Provider, ""); owner != nil {
		return owner
	}
	return &Owner{Kind: Provider, Body: &Shape{}}
}

// Address splits Source, filling in what Terraform assumes for a short address.
func (p *Package) Address() (host, namespace, name string) {
	parts := []string{"registry.terraform.io", "hashicorp", p.ProviderName}
	if given := strings.SplitN(p.Source, "/", len(parts)); p.Source != "" {
		copy(parts[len(parts)-len(given):], given)
	}
	return parts[0], parts[1], parts[2]
}

// RequireVersion returns an error that names the flag when the package has no version.
// The purpose completes "... needs the provider's version".
func (p *Package) RequireVersion(purpose string) error {
	if p.Version != "" {
		return nil
	}
	return Errorf(p.Pos, "%s needs the provider's version, and the schema has none", purpose).
		WithFix("pass --package-version, or set version in the package block")
}
