package model

import (
	"path"
	"slices"
	"strings"
)

// Document is a docs file that belongs to no one owner: a guide, a page template, or a file that a template includes.
type Document struct {
	// Path starts with "guides/" for a guide. Any other is from the root of the provider's repository.
	Path string
	// Text has no newline at its end.
	Text string
}

// OverviewPath is the path of the [Document] that introduces a Pulumi package.
const OverviewPath = "docs/_index.md"

// Documents are sorted by path.
type Documents []Document

func (d Documents) findIndex(filePath string) (int, bool) {
	return slices.BinarySearchFunc(d, filePath, func(document Document, filePath string) int { return strings.Compare(document.Path, filePath) })
}

// Read returns the text at a path, and whether there is such a document.
func (d Documents) Read(filePath string) (string, bool) {
	if i, found := d.findIndex(filePath); found {
		return d[i].Text, true
	}
	return "", false
}

// List returns the paths of the documents directly in a directory.
func (d Documents) List(directory string) (paths []string) {
	for i, _ := d.findIndex(directory + "/"); i < len(d) && strings.HasPrefix(d[i].Path, directory+"/"); i++ {
		if path.Dir(d[i].Path) == directory {
			paths = append(paths, d[i].Path)
		}
	}
	return paths
}

// Sort orders the documents by path.
func (d Documents) Sort() {
	slices.SortFunc(d, func(a, b Document) int { return strings.Compare(a.Path, b.Path) })
}
