package markdown

import "strings"

// OpensCallout reports whether a line or paragraph starts a callout.
func OpensCallout(markdown string) bool {
	markdown = strings.TrimLeft(markdown, " \t")
	return strings.HasPrefix(markdown, "->") || strings.HasPrefix(markdown, "~>") || strings.HasPrefix(markdown, "!>")
}
