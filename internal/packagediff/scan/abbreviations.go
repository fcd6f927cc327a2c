package scan

import (
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

// abbreviationPattern captures the name and the type of a local alias at the end of a declaration file of our Pulumi SDKs.
var abbreviationPattern = lazy.Regexp(`^type (\$\w+) = \[(.+)\]\[0\];\r?\n$`)

// expandAbbreviations returns text without those aliases, and with their types where properties name them.
func expandAbbreviations(name, text string) string {
	start := strings.Index(text, "\ntype $") + 1
	if start == 0 || !strings.HasSuffix(name, ".d.ts") {
		return text
	}
	var replacements []string
	for line := range strings.Lines(text[start:]) {
		match := abbreviationPattern().FindStringSubmatch(line)
		if match == nil {
			return text
		}
		replacements = append(replacements, ": "+match[1]+";", ": "+match[2]+";")
	}
	return strings.NewReplacer(replacements...).Replace(text[:start])
}
