package discovery

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// node is one settable field at one path. The root represents the owner.
type node struct {
	index    int
	field    *model.Field
	path     string
	depth    int
	parent   *node
	children []*node
	// enclosingSet is the outermost set of objects above the node.
	enclosingSet *node
	// reportedAt is the ancestor at which the path of the node's diagnostics ends, or nil if that path is complete.
	reportedAt *node
	// representative is the first use of a shape, set on each later use that takes its facts and is not probed.
	representative *node
	// isShared marks a representative that has later uses.
	isShared bool
	// isAuxiliary marks a required field of a later use, which only makes a configuration complete.
	isAuxiliary bool
	// isUnconfigurable marks a field that the schema calls optional and the provider rejects, as the SDK does id.
	isUnconfigurable bool

	// excludes and requires hold every rule that the provider has reported, confirmed or not. They keep configurations valid.
	excludes, requires []*node
	trials             []trial
	// sizeLimits holds the limits on the number of elements that the provider has reported, confirmed or not.
	sizeLimits map[model.FactSet]int
	// acceptedSamples is the result of [node.listAcceptedSamples] for the current trials.
	acceptedSamples []any
	// samplePairs caches [listSamplePairs].
	samplePairs []samplePair
	// allowedStrings caches [listAllowedStrings].
	allowedStrings *allowedStrings

	facts              model.Facts
	deprecationMessage string
}

// isContainer reports whether the node's fields are nodes too.
func (n *node) isContainer() bool { return n.field.Syntax != model.Attribute }

// containsNode reports whether other is n or a descendant of n.
func (n *node) containsNode(other *node) bool {
	for other != nil && other.depth > n.depth {
		other = other.parent
	}
	return other == n
}

func (n *node) findChild(name string) *node {
	index, found := slices.BinarySearchFunc(n.children, name, func(child *node, name string) int { return strings.Compare(child.field.Name, name) })
	if !found {
		return nil
	}
	return n.children[index]
}

// formatRelativePath returns the path of target from inside the container n.
func (n *node) formatRelativePath(target *node) string {
	prefix := ""
	for ; n == target || !n.containsNode(target); n = n.parent {
		prefix += "../"
	}
	return prefix + strings.TrimPrefix(target.path[len(n.path):], ".")
}

// getConstraints returns the node's own constraints, for modification.
func (n *node) getConstraints() *model.Constraints {
	if n.facts.Constraints == nil {
		n.facts.Constraints = &model.Constraints{}
	}
	return n.facts.Constraints
}

func compareNodes(a, b *node) int { return a.index - b.index }

func filterNodes(nodes []*node, keep func(*node) bool) (kept []*node) {
	for _, n := range nodes {
		if keep(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

func getDepth(n *node) int { return n.depth }

// groupByDepth splits nodes into levels, the shallowest first.
func groupByDepth(nodes []*node, getDepth func(*node) int) (levels [][]*node) {
	for _, n := range nodes {
		depth := getDepth(n)
		for len(levels) <= depth {
			levels = append(levels, nil)
		}
		levels[depth] = append(levels[depth], n)
	}
	return slices.DeleteFunc(levels, func(level []*node) bool { return level == nil })
}

// tree holds the settable fields of one owner.
type tree struct {
	root *node
	// nodes is in breadth-first order, without the root.
	nodes  []*node
	byPath map[string]*node
}

// buildTree leaves out the optional fields of each later use of a shape for which isReused is true.
func buildTree(owner *model.Owner, isReused func(container *node) bool) *tree {
	root := &node{field: &model.Field{Syntax: model.Block, Required: true, Type: &model.Type{Kind: model.Object, Shape: owner.Body}}}
	t := &tree{root: root, nodes: []*node{root}, byPath: map[string]*node{"": root}}
	representatives := map[model.FoldKey]*node{}
	for i := 0; i < len(t.nodes); i++ {
		parent := t.nodes[i]
		if !parent.isContainer() {
			continue
		}
		if key := parent.field.FoldKey(); !parent.isAuxiliary {
			if first := representatives[key]; first == nil {
				representatives[key] = parent
			} else if isReused(parent) {
				parent.representative, first.isShared = first, true
			}
		}
		t.addChildren(parent)
	}
	t.nodes = t.nodes[1:]
	return t
}

func (t *tree) addChildren(parent *node) {
	isAuxiliary := parent.isAuxiliary || parent.representative != nil
	enclosingSet := parent.enclosingSet
	if enclosingSet == nil && parent.field.Type.Kind == model.Set {
		enclosingSet = parent
	}
	for _, f := range parent.field.Shape().Fields {
		if !f.IsInput() || isAuxiliary && !f.Required {
			continue
		}
		child := &node{
			index: len(t.nodes), field: f, path: model.JoinPath(parent.path, f.Name), depth: parent.depth + 1,
			parent: parent, enclosingSet: enclosingSet, reportedAt: enclosingSet, isAuxiliary: isAuxiliary,
		}
		parent.children, t.nodes, t.byPath[child.path] = append(parent.children, child), append(t.nodes, child), child
	}
}

// selectNodes returns the nodes to probe that satisfy keep.
func (t *tree) selectNodes(keep func(*node) bool) []*node {
	return filterNodes(t.nodes, func(n *node) bool { return !n.isAuxiliary && !n.isUnconfigurable && keep(n) })
}

func isAnyNode(*node) bool { return true }

func isLeaf(n *node) bool { return !n.isContainer() }
