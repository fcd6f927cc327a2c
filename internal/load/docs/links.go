package docs

import (
	"path"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// linkResolver makes the links of one page work wherever its text is shown.
type linkResolver struct {
	// base is the address of the provider's docs, and directory is the page's own beneath it.
	base, directory string
	// definitions holds the targets of [text][label] links, by lower-case label.
	definitions map[string]string
	// keepsAnchors is set for a page that is published whole, where links within it still work.
	keepsAnchors bool
}

var (
	definitionPattern = lazy.Regexp(`(?m)^ {0,3}\[([^\]\n]+)\]:[ \t]*<?((?:https?://|[./#])[^\s>]*)>?(?:[ \t]+".*")?[ \t]*$\n?`)
	referenceLink     = lazy.Regexp(`\[([^\[\]]+)\](?:\[([^\[\]]*)\])?\(?`)
	brokenLink        = lazy.Regexp(`\]\n *\(http`)
	// pagePath distinguishes a link from a pattern such as [a-z]([-a-z0-9]*).
	pagePath = lazy.Regexp(`^(?:\.{0,2}/[\w./-]+|[\w./-]+\.(?:html|md|markdown)|[a-z][a-z0-9_]+)$`)
)

// newLinker takes the link definitions out of a page's blocks.
func newLinker(pkg *model.Package, directory string, blocks []block) *linkResolver {
	l := &linkResolver{base: pkg.DocsURL(), directory: directory, definitions: map[string]string{}}
	for i, b := range blocks {
		if b.kind == paragraphBlock && strings.Contains(b.text, "]:") {
			for _, match := range definitionPattern().FindAllStringSubmatch(b.text, -1) {
				l.definitions[strings.ToLower(match[1])] = match[2]
			}
			blocks[i].text = definitionPattern().ReplaceAllString(b.text, "")
		}
	}
	return l
}

// resolveLinks makes each link absolute. A link within the page has nowhere to go, so only its text stays.
func (l *linkResolver) resolveLinks(text string) string {
	if len(l.definitions) > 0 {
		text = referenceLink().ReplaceAllStringFunc(text, l.resolveInlineLink)
	}
	if strings.Contains(text, "]\n") {
		text = brokenLink().ReplaceAllString(text, "](http")
	}
	if !strings.Contains(text, "](") {
		return text
	}
	var out strings.Builder
	for inCode := false; ; {
		before, rest, found := strings.Cut(text, "](")
		if !found {
			return out.String() + text
		}
		target, after, closed := strings.Cut(rest, ")")
		if !closed {
			return out.String() + text
		}
		inCode = inCode != (strings.Count(before, "`")%2 == 1)
		switch open := strings.LastIndexByte(before, '['); {
		case inCode || open < 0 || l.keepsAnchors && strings.HasPrefix(target, "#"):
			out.WriteString(before + "](" + target + ")")
		case strings.HasPrefix(target, "#"):
			out.WriteString(before[:open] + before[open+1:])
		default:
			out.WriteString(before + "](" + l.resolveTarget(target) + ")")
		}
		inCode = inCode != (strings.Count(target, "`")%2 == 1)
		text = after
	}
}

func (l *linkResolver) resolveInlineLink(link string) string {
	match := referenceLink().FindStringSubmatch(link)
	label := match[2]
	if label == "" {
		label = match[1]
	}
	if target := l.definitions[strings.ToLower(label)]; target != "" && !strings.HasSuffix(link, "(") {
		return "[" + match[1] + "](" + target + ")"
	}
	return link
}

func (l *linkResolver) resolveTarget(target string) string {
	if strings.HasPrefix(target, "http") {
		return target
	}
	file, fragment, hasFragment := strings.Cut(target, "#")
	if hasFragment {
		fragment = "#" + fragment
	}
	parts := strings.Split(file, "/")
	switch {
	case strings.HasPrefix(file, "//"):
		return "https:" + target
	case !pagePath().MatchString(file):
		return target
	case strings.HasPrefix(file, "/providers/"):
		return "https://registry.terraform.io" + target
	case strings.HasPrefix(file, "/docs/providers/") && len(parts) > 4 && strings.HasSuffix(l.base, "/"+parts[3]+"/latest/docs"):
		parts = parts[4:]
	case strings.HasPrefix(file, "/"):
		return "https://www.terraform.io" + target
	default:
		parts = strings.Split(path.Join("/", l.directory, file), "/")[1:]
	}
	name := trimPageExtension(parts[len(parts)-1])
	if len(parts) == 1 {
		// On the Registry the provider's page is "docs" itself.
		if name == "docs" || name == "" {
			name = "index"
		}
		return strings.TrimSuffix(l.base+"/"+name, "/index") + fragment
	}
	directory := parts[len(parts)-2]
	if kind, known := findDirectoryKind(directory); known {
		directory = kind.DocsDirectory()
	}
	return l.base + "/" + directory + "/" + name + fragment
}

// listAnchorLinks returns the anchors within the page that a text links to.
func listAnchorLinks(text string) []string {
	var anchors []string
	for {
		_, rest, found := strings.Cut(text, "](#")
		anchor, rest, closed := strings.Cut(rest, ")")
		if !found || !closed {
			return anchors
		}
		anchors, text = append(anchors, anchor), rest
	}
}
