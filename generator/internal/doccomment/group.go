package doccomment

import (
	"strings"

	"github.com/schemagen/schemagen/model"
)

// Group words each text for several languages at once, and parses it once for all of them.
// Its writers share a job and [Writer.KeepsCallouts]. Each method returns one text for each writer.
type Group []*Writer

// FormatDescription is [Writer.FormatDescription].
func (g Group) FormatDescription(owner *model.Owner, path string, f *model.Field) []string {
	return g.translateText(g[0].getDescription(owner, path, f))
}

// FormatText is [Writer.FormatText].
func (g Group) FormatText(owner *model.Owner, text string) []string {
	return g.translateText(text, translationContext{owner: owner})
}

func (g Group) translateText(text string, about translationContext) []string {
	texts := make([]string, len(g))
	if hasLanguageMarks(text) || g[0].job.Package.Host == model.PulumiHost && strings.Contains(text, "```") {
		for i, w := range g {
			texts[i] = w.translateText(text, about)
		}
		return texts
	}
	text = g[0].sanitizeText(about.owner, text)
	sdkText, references := g[0].findReferences(text, about)
	for i, w := range g {
		if w.sdk == nil {
			texts[i] = text
		} else {
			texts[i] = w.translateReferences(sdkText, references)
		}
	}
	return texts
}
