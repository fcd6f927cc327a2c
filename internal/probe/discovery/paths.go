package discovery

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/probe/plugin"
)

// truncatedSuffix ends a diagnostic's path whose last steps were removed.
const truncatedSuffix = ".*"

// getReliableDepth returns how many names of an SDK diagnostic's path can be trusted. The SDK appends to a slice that
// sibling fields share, so the steps after the slice last grew, at depths 1, 2, 3, 5, 9 and 17, are those of a random sibling.
func getReliableDepth(depth int) int {
	if depth < 2 {
		return depth
	}
	return 1<<(bits.Len(uint(depth-1))-1) + 1
}

// detectUnreliablePaths sets [node.reportedAt] on the deep fields of an owner that is not on the plugin framework.
func (p *prober) detectUnreliablePaths() {
	affected := filterNodes(p.nodes, func(n *node) bool {
		return getReliableDepth(n.depth) < n.depth && (n.enclosingSet == nil || getReliableDepth(n.enclosingSet.depth) < n.enclosingSet.depth)
	})
	if affected == nil || p.usesFramework {
		return
	}
	p.hasUnreliablePaths = true
	for _, n := range affected {
		reported := n
		if n.enclosingSet != nil {
			reported = n.enclosingSet
		}
		for depth := getReliableDepth(reported.depth); reported.depth > depth; {
			reported = reported.parent
		}
		n.reportedAt = reported
	}
}

// detectFramework recognizes the plugin framework by its error for an empty configuration value.
// It makes no call for an owner without containers and collections, which is probed in the same way on both.
func (p *prober) detectFramework() {
	if !slices.ContainsFunc(p.nodes, func(n *node) bool { return n.isContainer() || n.field.Type.IsCollection() }) {
		return
	}
	reply := p.callProvider(func(ctx context.Context, client *plugin.Client) (*plugin.Reply, error) {
		return client.Validate(ctx, p.owner, nil)
	})
	p.usesFramework = reply != nil && strings.Contains(reply.ErrorText(), "Unable to Convert")
}

// normalizeDiagnostics removes what differs between runs: the order, the unreliable steps of each path, and restated errors.
func (p *prober) normalizeDiagnostics(reported []plugin.Diagnostic) []plugin.Diagnostic {
	diagnostics := slices.DeleteFunc(slices.Clone(reported), func(d plugin.Diagnostic) bool { return isRestatement(d, reported) })
	for i, d := range diagnostics {
		steps := strings.Split(d.Path, ".")
		if depth := getReliableDepth(len(steps)); p.hasUnreliablePaths && depth < len(steps) {
			diagnostics[i].Path = strings.Join(steps[:depth], ".") + truncatedSuffix
		}
	}
	slices.SortFunc(diagnostics, func(a, b plugin.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Detail, b.Detail), strings.Compare(a.Summary, b.Summary))
	})
	return diagnostics
}

// isRestatement reports whether d has no path and quotes the error of a field. A resource that decodes its whole
// configuration to validate it reports the first invalid field again, and the framework decodes fields in random order.
func isRestatement(d plugin.Diagnostic, all []plugin.Diagnostic) bool {
	return d.IsError && d.Path == "" && slices.ContainsFunc(all, func(other plugin.Diagnostic) bool {
		// An earlier line may hold the field's path, which the restatement gives from inside the field's block.
		lastLine := other.Detail[strings.LastIndexByte(other.Detail, '\n')+1:]
		return other.IsError && other.Path != "" && lastLine != "" && strings.Contains(d.Detail, lastLine)
	})
}

// getReportedPath returns the path of the diagnostics about n, without [truncatedSuffix].
func (n *node) getReportedPath() string {
	if n.reportedAt != nil {
		return n.reportedAt.path
	}
	return n.path
}
