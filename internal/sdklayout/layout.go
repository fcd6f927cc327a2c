// Package sdklayout assigns planned targets to their directories in a repository.
package sdklayout

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Layout is the selected targets, and the directories of those that name one.
type Layout struct {
	// IDs is empty when every target is selected.
	IDs         []string
	directories map[string]string
}

// Parse reads targets of the form NAME or NAME=DIR.
func Parse(targets []string) (*Layout, error) {
	layout := &Layout{directories: map[string]string{}}
	for _, target := range targets {
		id, directory, hasDirectory := strings.Cut(target, "=")
		if hasDirectory && directory == "" {
			return nil, model.Errorf(model.Position{}, "target %q has an empty directory", target).WithFix("write %s=DIR, with . for the current directory", id)
		}
		if previous, isRepeated := layout.directories[id]; isRepeated && previous != directory {
			return nil, model.Errorf(model.Position{}, "target %q is given two directories", id).WithFix("name each target once")
		}
		layout.IDs, layout.directories[id] = append(layout.IDs, id), directory
	}
	return layout, nil
}

// NeedsDependencySchemas reports whether a selected target imports from other Pulumi packages.
func (l *Layout) NeedsDependencySchemas() bool {
	return l.IDs == nil || slices.ContainsFunc(l.IDs, func(id string) bool { return strings.HasPrefix(id, "pulumi-") && id != "pulumi-schema" })
}

// Apply moves each tree from OUT/ID to its directory, and gives it its identity and the README at readmePath, which may be empty.
func (l *Layout) Apply(trees []outtree.Tree, packageName, readmePath string) error {
	readme, err := readReadme(readmePath)
	if err != nil {
		return err
	}
	for i := range trees {
		tree, id := &trees[i], filepath.Base(trees[i].Dir)
		tree.Identity = id + " for " + packageName
		if directory := l.directories[id]; directory != "" {
			if tree.Dir, err = outtree.ResolveLink(filepath.Clean(directory)); err != nil {
				return err
			}
		}
		hasReadme := readmePath != "" && (strings.HasSuffix(id, "-python") || strings.HasSuffix(id, "-typescript"))
		if hasReadme {
			tree.Files = slices.DeleteFunc(slices.Clone(tree.Files), func(file outtree.File) bool { return file.Path == "README.md" })
			tree.Files = append(tree.Files, outtree.NewFixedFile("README.md", readme))
		}
		tree.Optional = func(name string) bool {
			return name == ".gitignore" || path.Base(name) == "doc.go" || name == "README.md" && !hasReadme
		}
		if l.directories[id] != "" {
			if err := validateGoModule(tree, id); err != nil {
				return err
			}
		}
	}
	return rejectOverlap(trees)
}

func readReadme(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	if name == "-" {
		return "", model.Errorf(model.Position{}, "--readme cannot read standard input").WithFix("name a file")
	}
	src, err := source.ReadFile(name, nil, "--readme takes a file", "name a Markdown file")
	if err != nil {
		return "", err
	}
	return string(text.Decode(src.Data)), nil
}

// rejectOverlap allows one tree inside another, as sdk/python is inside sdk, unless the outer one has files there.
func rejectOverlap(trees []outtree.Tree) error {
	directories := xslices.Map(trees, func(tree outtree.Tree) string { return strings.ToLower(getRealPath(tree.Dir)) })
	for i, outer := range trees {
		for j, inner := range trees {
			relative, err := filepath.Rel(directories[i], directories[j])
			if i == j || err != nil || !filepath.IsLocal(relative) {
				continue
			}
			prefix := filepath.ToSlash(relative) + "/"
			if relative == "." || slices.ContainsFunc(outer.Files, func(file outtree.File) bool { return strings.HasPrefix(strings.ToLower(file.Path)+"/", prefix) }) {
				return model.Errorf(model.Position{File: inner.Dir}, "both %s and %s would write to this directory", outer.Identity, inner.Identity).
					WithFix("give each target its own directory")
			}
		}
	}
	return nil
}

// getRealPath returns an absolute path in which the part that exists has no links.
func getRealPath(name string) string {
	absolute, err := filepath.Abs(name)
	if err != nil || filepath.Dir(absolute) == absolute {
		return name
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return filepath.Join(getRealPath(filepath.Dir(absolute)), filepath.Base(absolute))
}

// NamesPulumiTarget reports whether a Pulumi target is selected by name.
func (l *Layout) NamesPulumiTarget() bool {
	return slices.ContainsFunc(l.IDs, func(id string) bool { return strings.HasPrefix(id, "pulumi-") })
}
