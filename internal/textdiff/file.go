package textdiff

import "strings"

// Mode is a file's kind, as git formats it.
type Mode string

// The modes. The content of a link is its target.
const (
	Regular    Mode = "100644"
	Executable Mode = "100755"
	Link       Mode = "120000"
)

// Version is a file in one release. The zero value means that the file is absent.
type Version struct {
	Path string
	Mode Mode
	Text string
}

// File is a file that differs between two releases.
type File struct {
	Old, New Version
	// IsDerived marks a file that a tool computes from the others, such as a source map.
	IsDerived bool
	// IsChurn marks a file in which nothing changed but what a generator repeats.
	IsChurn bool
	// IsCompiled marks a generated file that repeats another, which only a patch needs.
	IsCompiled bool
}

// Path returns the new path, or the old one of a removed file.
func (f File) Path() string {
	if f.New.Path == "" {
		return f.Old.Path
	}
	return f.New.Path
}

// Binary reports whether git would take either version for binary.
func (f File) Binary() bool {
	hasNUL := func(text string) bool { return strings.IndexByte(text[:min(len(text), 8000)], 0) >= 0 }
	return hasNUL(f.Old.Text) || hasNUL(f.New.Text)
}
