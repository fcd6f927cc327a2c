package doccomment

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

var (
	// refMark finds {{% ref TARGET %}}. It matches code spans too, so that a mark inside one is passed over.
	refMark = lazy.Regexp("`[^`]*`" + `|\{\{%\s*ref\s+(\S+?)\s*%\}\}`)
	// refTarget splits a target into another package's path, a section, a token and a property.
	refTarget = lazy.Regexp(`^([^#]*)#/(?:provider|(resources|functions|types)/(.+?))(?:/(?:inputProperties|(?:inputs/|outputs/)?properties)/([^/]+))?$`)
)

// resolveRefs replaces each mark by which a Pulumi description names a part of its schema.
func (w *Writer) resolveRefs(text string, within *model.Owner) string {
	return markdown.MapLines(text, func(line string) string {
		return refMark().ReplaceAllStringFunc(line, func(mark string) string {
			if mark[0] == '`' {
				return mark
			}
			return w.resolveRefName(refMark().FindStringSubmatch(mark)[1], within)
		})
	})
}

// resolveRefName formats a target as the SDK does, and one that the SDK lacks as the mark does.
func (w *Writer) resolveRefName(target string, within *model.Owner) string {
	parts := refTarget().FindStringSubmatch(target)
	if parts == nil {
		return target
	}
	token, at := unescapeText(parts[3]), FieldPath{Path: unescapeText(parts[4])}
	name, property := cmp.Or(token[strings.LastIndexByte(token, ':')+1:], "Provider"), at.Path
	if parts[1] == "" {
		at.Owner, at.Type = findDeclaration(w.job.Package, parts[2], token)
	}
	if at.Owner != nil {
		name = cmp.Or(w.Names().Owner(at.Owner), name)
	}
	if property == "" {
		return name
	}
	if at.Owner != nil || at.Type != nil {
		property = cmp.Or(w.Names().Field(at), property)
	}
	if within != nil && at.Owner == within {
		return property
	}
	return name + "." + property
}

// findDeclaration returns the owner or the type that has a token, or neither.
func findDeclaration(pkg *model.Package, section, token string) (*model.Owner, *model.Type) {
	switch section {
	case "resources":
		return pkg.Find(model.Resource, token), nil
	case "functions":
		return pkg.Find(model.PulumiFunction, token), nil
	case "types":
		return nil, pkg.FindType(token)
	}
	return pkg.Find(model.Provider, ""), nil
}

func unescapeText(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
