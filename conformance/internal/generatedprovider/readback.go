// Package generatedprovider builds what the terraform-provider target writes, and compares the binary with its schema.
package generatedprovider

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/model"
)

// CompareServedSchema generates, vets and builds a schema's provider, then probes it. Reading the schema makes the framework validate it.
// It returns each difference from the schema, and how many facts it compared. only holds globs, as for --only.
func CompareServedSchema(t harness.T, schema string, only ...string) (differences []string, factCount int) {
	t.Helper()
	declared, _, err := schemagen.Load(schema, schemagen.SourceOptions{})
	harness.Must(t, err)
	output := t.TempDir()
	_, err = schemagen.Generate(declared, schemagen.GenerateOptions{Out: output, Targets: []string{"terraform-provider"}, Only: only})
	harness.Must(t, err)
	directory, binaryName := filepath.Join(output, "terraform-provider"), "terraform-provider-"+declared.ProviderName
	harness.CheckGofmt(t, directory)
	harness.Run(t, directory, "go", "vet", "./...")
	harness.Run(t, directory, "go", "build", "-ldflags=-w", "-o", binaryName)
	served, _, err := schemagen.Load(filepath.Join(directory, binaryName), schemagen.SourceOptions{})
	harness.Must(t, err)

	c := &comparison{}
	for _, owner := range declared.Owners {
		if other := served.Find(owner.Kind, owner.Name); other != nil {
			c.compareOwner(owner, other)
		} else if only == nil && !slices.Contains([]model.OwnerKind{model.Action, model.ListResource, model.StateStore}, owner.Kind) {
			c.compareFact(owner.Path(), "presence", true, false)
		}
	}
	return c.differences, c.factCount
}

type comparison struct {
	differences []string
	factCount   int
}

func (c *comparison) compareFact(path, fact string, declared, served any) {
	c.factCount++
	if a, b := fmt.Sprint(declared), fmt.Sprint(served); a != b {
		c.differences = append(c.differences, fmt.Sprintf("%s: %s is declared as %s and served as %s", path, fact, a, b))
	}
}

func formatType(t *model.Type) string { return strings.ReplaceAll(t.String(), "integer", "number") }

func formatSignature(signature *model.Signature) (parts []string) {
	parameters := slices.Clone(signature.Parameters)
	if signature.Variadic != nil {
		parameters, parts = append(parameters, *signature.Variadic), []string{"variadic"}
	}
	for _, parameter := range parameters {
		parts = append(parts, fmt.Sprint(parameter.Name, formatType(parameter.Type), parameter.Nullable))
	}
	return append(parts, formatType(signature.Returns))
}

func sortGroups(groups [][]string) (sorted []string) {
	for _, group := range groups {
		sorted = append(sorted, strings.Join(slices.Sorted(slices.Values(group)), "+"))
	}
	slices.Sort(sorted)
	return sorted
}

func (c *comparison) compareOwner(declared, served *model.Owner) {
	if declared.Signature != nil {
		c.compareFact(declared.Path(), "signature", formatSignature(declared.Signature), formatSignature(served.Signature))
	}
	c.compareFact(declared.Path(), "field count", declared.Body.Size, served.Body.Size)
	a, b := declared.ResolveSelf(), served.ResolveSelf()
	c.compareConstraints(declared.Path(), &a.Facts, &b.Facts)
	declared.Body.Walk("", func(path string, f *model.Field) bool {
		address, other := declared.Path()+"."+path, served.Body.FieldAt(path)
		if other == nil {
			c.compareFact(address, "presence", true, false)
			return false
		}
		a, b := declared.Resolve(path, f), served.Resolve(path, other)
		a.Assign(&model.Facts{}, a.FromDocs)
		// The framework plans a default only for a computed attribute, and only for a resource.
		isResource := declared.Kind == model.Resource
		hasDefault := isResource && !f.Required && (a.Default != "" && a.Default != model.Null || a.Environment != nil)
		c.compareFact(address, "type", fmt.Sprint(f.Syntax, formatType(f.Type)), fmt.Sprint(other.Syntax, formatType(other.Type)))
		c.compareFact(address, "flags", []bool{f.Required, f.Optional, f.Computed || hasDefault, f.Sensitive, f.WriteOnly, f.Deprecation.Deprecated},
			[]bool{other.Required, other.Optional, other.Computed, other.Sensitive, other.WriteOnly, other.Deprecation.Deprecated})
		if f.IsBlock() {
			c.compareFact(address, "item counts", []int{f.MinItems, f.MaxItems}, []int{other.MinItems, other.MaxItems})
		}
		if isResource && f.IsInput() {
			c.compareFact(address, "default", strings.TrimPrefix(string(a.Default), "null"), strings.TrimPrefix(string(b.Default), "null"))
		}
		// A change beneath a field that forces replacement forces it too, and one inside a set is a change to the set.
		if isResource && f.IsInput() && a.Replaces == model.Yes {
			c.compareFact(address, "replaces", true, b.Replaces == model.Yes)
		} else if isResource && f.Shape() == nil && path == f.Name {
			c.compareFact(address, "replaces", false, b.Replaces == model.Yes)
		}
		addReverseConflicts(declared, path, &a.Facts)
		c.compareConstraints(address, &a.Facts, &b.Facts)
		return true
	})
}

// addReverseConflicts adds the siblings that declare a conflict with the field, since a conflict holds in both directions.
func addReverseConflicts(owner *model.Owner, path string, facts *model.Facts) {
	shape, name := owner.Body, path
	if before, after, ok := strings.CutLast(path, "."); ok {
		shape, name = owner.Body.FieldAt(before).Shape(), after
	}
	constraints := *facts.GetConstraints()
	for _, sibling := range shape.Fields {
		if slices.Contains(sibling.GetConstraints().ConflictsWith, name) && !slices.Contains(constraints.ConflictsWith, sibling.Name) {
			constraints.ConflictsWith = append(slices.Clip(constraints.ConflictsWith), sibling.Name)
		}
	}
	facts.Constraints = &constraints
}

func (c *comparison) compareConstraints(address string, declared, served *model.Facts) {
	a, b := declared.GetConstraints(), served.GetConstraints()
	c.compareFact(address, "one_of", slices.Sorted(slices.Values(declared.OneOf)), slices.Sorted(slices.Values(served.OneOf)))
	c.compareFact(address, "bounds", []any{a.Min, a.Max, a.MinLength, a.MaxLength, a.Pattern}, []any{b.Min, b.Max, b.MinLength, b.MaxLength, b.Pattern})
	c.compareFact(address, "conflicts_with", sortGroups([][]string{a.ConflictsWith}), sortGroups([][]string{b.ConflictsWith}))
	c.compareFact(address, "required_with", sortGroups([][]string{a.RequiredWith}), sortGroups([][]string{b.RequiredWith}))
	c.compareFact(address, "exactly_one_of", sortGroups(a.ExactlyOneOf), sortGroups(b.ExactlyOneOf))
	c.compareFact(address, "at_least_one_of", sortGroups(a.AtLeastOneOf), sortGroups(b.AtLeastOneOf))
}
