package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// blockNode is an owner's body or one use of a nested shape.
type blockNode struct {
	parent   *blockNode
	name     string
	path     string
	shape    *model.Shape
	children map[string]*blockNode

	// mentionIndex orders the bullets that have documented the blocks themselves. It is zero before that.
	mentionIndex int
	// lastPartIndex is the last part of the page in which a group was about the node. It is zero before that.
	lastPartIndex int
	// isExact is set once a group has named the node beyond doubt.
	isExact bool
}

// blockTree indexes the locations in an owner that a group of bullets can be about.
type blockTree struct {
	owner *model.Owner
	// nodes has the body first, and then the nearest first.
	nodes   []*blockNode
	byName  map[string][]*blockNode
	byField map[string][]*blockNode
	// fieldCount counts the fields of all nodes.
	fieldCount int
}

// newTree opens a folded type once, where it is nearest, so a recursive schema does not multiply its docs.
func newTree(owner *model.Owner) *blockTree {
	t := &blockTree{owner: owner, nodes: []*blockNode{{shape: owner.Body}}, byName: map[string][]*blockNode{}, byField: map[string][]*blockNode{}}
	folded := map[model.FoldKey]*blockNode{}
	for i := 0; i < len(t.nodes); i++ {
		n := t.nodes[i]
		t.fieldCount += len(n.shape.Fields)
		for _, f := range n.shape.Fields {
			t.byField[f.Name] = append(t.byField[f.Name], n)
			if f.Shape() == nil || f.Type.Innermost().Token != "" {
				continue
			}
			child := folded[f.FoldKey()]
			if child == nil {
				child = &blockNode{parent: n, name: f.Name, path: model.JoinPath(n.path, f.Name), shape: f.Shape()}
				t.nodes, t.byName[f.Name] = append(t.nodes, child), append(t.byName[f.Name], child)
			}
			if owner.Folded() {
				folded[f.FoldKey()] = child
			}
			if n.children == nil {
				n.children = map[string]*blockNode{}
			}
			n.children[f.Name] = child
		}
	}
	return t
}

func (t *blockTree) getRoot() *blockNode { return t.nodes[0] }

func getLastSegment(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func (t *blockTree) hasBlock(path string) bool { return len(t.byName[getLastSegment(path)]) > 0 }

func (t *blockTree) hasField(path string) bool { return len(t.byField[getLastSegment(path)]) > 0 }

// findDescendant follows a dotted path of blocks, and returns nil where it ends early.
func (n *blockNode) findDescendant(path string) *blockNode {
	for name := range strings.SplitSeq(path, ".") {
		if n = n.children[name]; n == nil {
			return nil
		}
	}
	return n
}

// fieldLocation is one field of one node.
type fieldLocation struct {
	node  *blockNode
	field *model.Field
}

func (p fieldLocation) getPath() string { return model.JoinPath(p.node.path, p.field.Name) }

// findField returns the field at a dotted path beneath the node. Its field is nil when there is none.
func (n *blockNode) findField(path string) fieldLocation {
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		if n, path = n.findDescendant(path[:dot]), path[dot+1:]; n == nil {
			return fieldLocation{}
		}
	}
	return fieldLocation{n, n.shape.Field(path)}
}

// hasAncestors reports whether the node has ancestors of all these names, in order, nearest last.
func (n *blockNode) hasAncestors(names []string) bool {
	for n = n.parent; n != nil && len(names) > 0; n = n.parent {
		if n.name == names[len(names)-1] {
			names = names[:len(names)-1]
		}
	}
	return len(names) == 0
}

// findNodesByName returns the nodes that a subject can mean: those whose path ends with it, or
// failing that those whose path holds its names in order, or at least its last name.
func (t *blockTree) findNodesByName(subject string) []*blockNode {
	names := strings.Split(subject, ".")
	all := t.byName[names[len(names)-1]]
	if len(names) == 1 {
		return all
	}
	for _, keep := range []func(*blockNode) bool{
		func(n *blockNode) bool { return n.path == subject || strings.HasSuffix(n.path, "."+subject) },
		func(n *blockNode) bool { return n.hasAncestors(names[:len(names)-1]) },
	} {
		if kept := filterNodes(all, keep); len(kept) > 0 {
			return kept
		}
	}
	return all
}

func filterNodes(nodes []*blockNode, keep func(*blockNode) bool) []*blockNode {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *blockNode) bool { return !keep(n) })
}
