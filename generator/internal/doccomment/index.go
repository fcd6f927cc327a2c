package doccomment

import (
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/lazy"

	"github.com/schemagen/schemagen/model"
)

// indexCache holds the index of each owner that has needed one. A job's languages share it.
type indexCache struct {
	byOwner           sync.Map
	getSensitiveTypes func() sensitiveTypes
	secretsByField    lazy.Map[fieldKey, []model.Value]
	getSecrets        func() *secretIndex
}

// index holds the nearest path of each field name and of each kind of block in an owner.
type index struct {
	fields map[string]string
	blocks map[model.FoldKey]string
}

func (all *indexCache) getIndex(owner *model.Owner) *index {
	if found, ok := all.byOwner.Load(owner); ok {
		return found.(*index)
	}
	type block struct {
		path  string
		shape *model.Shape
	}
	made := &index{fields: map[string]string{}, blocks: map[model.FoldKey]string{}}
	for queue := []block{{"", owner.Body}}; len(queue) > 0; queue = queue[1:] {
		for _, f := range queue[0].shape.Fields {
			if made.fields[f.Name] == "" {
				made.fields[f.Name] = model.JoinPath(queue[0].path, f.Name)
			}
			if f.Shape() != nil && made.blocks[f.FoldKey()] == "" {
				path := model.JoinPath(queue[0].path, f.Name)
				made.blocks[f.FoldKey()], queue = path, append(queue, block{path, f.Shape()})
			}
		}
	}
	all.byOwner.Store(owner, made)
	return made
}

// findDocumentedPath returns the path that holds a field's docs. Those of a folded type are kept at its nearest use only.
func (all *indexCache) findDocumentedPath(owner *model.Owner, path string) string {
	if !owner.Folded() || len(owner.Annotations) == 0 || owner.Annotations[path] != nil {
		return path
	}
	parent, name := splitPath(path)
	if parent := owner.Body.FieldAt(parent); parent != nil && parent.Shape() != nil {
		return model.JoinPath(all.getIndex(owner).blocks[parent.FoldKey()], name)
	}
	return path
}

func splitPath(path string) (parent, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(0, dot)], path[dot+1:]
}
