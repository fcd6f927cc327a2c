package discovery

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
)

// probeDeprecations reads the messages that the schema lacks from the warnings of validation.
func (p *prober) probeDeprecations() {
	if p.owner.Deprecation.Deprecated && p.owner.Deprecation.Message == "" {
		p.root.deprecationMessage = getOnlyElement(listDeprecationMessages(p.validateConfig(p.newBatch().config), p.root))
	}
	deprecated := p.selectNodes(func(n *node) bool { return n.field.Deprecation.Deprecated && n.field.Deprecation.Message == "" })
	for _, b := range p.packAllRequests(requestPresence(filterNodes(deprecated, func(n *node) bool { return n.reportedAt == nil }))) {
		o := p.validateConfig(b.config)
		for _, n := range b.subjects {
			n.deprecationMessage = getOnlyElement(listDeprecationMessages(o, n))
		}
	}
	// Warnings with a truncated path look alike, so a field's own is the one that disappears with it.
	truncated := filterNodes(deprecated, func(n *node) bool { return n.reportedAt != nil })
	for _, b := range p.packRequests(requestPresence(truncated[:min(len(truncated), p.getCallBudget())]), 1, false) {
		n := b.subjects[0]
		messages := listDeprecationMessages(p.validateConfig(b.config), n)
		b.config.removeSubtree(n)
		for _, message := range listDeprecationMessages(p.validateConfig(b.config), n) {
			if index := slices.Index(messages, message); index >= 0 {
				messages = slices.Delete(messages, index, index+1)
			}
		}
		n.deprecationMessage = getOnlyElement(messages)
	}
}

func listDeprecationMessages(o *observation, n *node) (messages []string) {
	if o == nil {
		return nil
	}
	for _, d := range o.warnings {
		if strings.TrimSuffix(d.Path, truncatedSuffix) == n.getReportedPath() && d.Detail != "" && strings.Contains(strings.ToLower(d.Summary), "deprecated") {
			messages = append(messages, text.Normalize(d.Detail))
		}
	}
	return messages
}

// getOnlyElement returns the one distinct message, or "".
func getOnlyElement(messages []string) string {
	if messages = slices.Compact(messages); len(messages) == 1 {
		return messages[0]
	}
	return ""
}
