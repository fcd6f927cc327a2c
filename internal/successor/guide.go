package successor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

type ownerKey struct {
	kind model.OwnerKind
	name string
}

var (
	upgradeGuidePath = lazy.Regexp(`(?i)^guides/.*(?:upgrad|migrat)`)
	headingLine      = lazy.Regexp(`^(#{1,6})\s+(.*)`)
	ownerName        = lazy.Regexp(`\b[a-z][a-z\d]*_\w+`)
	kindWords        = lazy.Regexp(`(?i)data[ -]?source|ephemeral|resource|provider`)
)

// heading is an open section of a guide. owners are those that it, or its nearest ancestor, names.
type heading struct {
	level  int
	kind   model.OwnerKind
	owners []ownerKey
}

// indexGuides returns the text of the sections about each owner of pkg, from the last upgrade guide to the first.
func indexGuides(pkg *model.Package, documents model.Documents) map[ownerKey][]string {
	sections := map[ownerKey][]string{}
	for _, guide := range slices.Backward(documents) {
		if !upgradeGuidePath().MatchString(guide.Path) {
			continue
		}
		text, _ := markdown.SplitCodeBlocks(guide.Text)
		stack := []heading{{kind: model.Resource}}
		var section strings.Builder
		flush := func() {
			owners := stack[len(stack)-1].owners
			if owners == nil {
				owners = findOnlyOwner(pkg, stack[len(stack)-1].kind, section.String())
			}
			for _, key := range owners {
				sections[key] = append(sections[key], section.String())
			}
			section.Reset()
		}
		for line := range strings.Lines(text) {
			match := headingLine().FindStringSubmatch(line)
			if match == nil {
				section.WriteString(line)
				continue
			}
			flush()
			for stack[len(stack)-1].level >= len(match[1]) {
				stack = stack[:len(stack)-1]
			}
			stack = append(stack, readHeading(pkg, stack[len(stack)-1], len(match[1]), match[2]))
			section.WriteString(match[2] + "\n\n")
		}
		flush()
	}
	return sections
}

// findOnlyOwner returns the owner that text names, provided that it names no other type of the provider.
func findOnlyOwner(pkg *model.Package, kind model.OwnerKind, text string) (owners []ownerKey) {
	for _, name := range ownerName().FindAllString(text, -1) {
		// Prose often joins the kind to the name.
		owner := cmp.Or(pkg.Find(kind, name), pkg.Find(kind, strings.TrimSuffix(name, "_resource")))
		switch {
		case owner == nil && !strings.HasPrefix(name, pkg.ProviderName+"_"):
		case owner == nil || owners != nil && owners[0].name != owner.Name:
			return nil
		default:
			owners = []ownerKey{{kind, owner.Name}}
		}
	}
	return owners
}

func readHeading(pkg *model.Package, parent heading, level int, title string) heading {
	h := heading{level, parent.kind, parent.owners}
	switch word := strings.ToLower(kindWords().FindString(ownerName().ReplaceAllString(title, ""))); {
	case strings.HasPrefix(word, "data"):
		h.kind = model.DataSource
	case word == "ephemeral":
		h.kind = model.Ephemeral
	case word == "resource":
		h.kind = model.Resource
	case word == "provider" && level > 1:
		h.owners = []ownerKey{{kind: model.Provider}}
	}
	var named []ownerKey
	for _, name := range ownerName().FindAllString(title, -1) {
		if owner := findOwner(pkg, h.kind, name); owner != nil && owner.Kind == h.kind {
			named = append(named, ownerKey{owner.Kind, name})
		} else if strings.HasPrefix(name, pkg.ProviderName+"_") {
			h.owners = nil
		}
	}
	if named != nil {
		h.owners = named
	}
	return h
}
