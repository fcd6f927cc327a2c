package folding

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/model"
)

// newFirewallOwner has a statement that is unrolled to some depth, and any extra fields at its top.
func newFirewallOwner(depth int, extra ...string) *model.Owner {
	var interner model.Interner
	block := func(name string, fields ...model.Field) model.Field {
		return model.Field{Name: name, Syntax: model.Block, Optional: true, Type: &model.Type{Kind: model.Object, Shape: interner.Shape(fields)}}
	}
	match := block("match", model.Field{Name: "text", Type: model.StringType, Required: true})
	statement := block("statement", match)
	for range depth {
		statement = block("statement", match, block("and", statement), block("or", statement))
	}
	top := []model.Field{block("rule", statement)}
	for _, name := range extra {
		top = append(top, block(name, match))
	}
	return &model.Owner{Body: interner.Shape(top)}
}

func listFoldedNames(owner *model.Owner) map[string]string {
	folds, names := FoldShapes(owner), map[string]string{}
	owner.Body.Walk("", func(path string, f *model.Field) bool {
		names[path] = strings.Join(folds.Name(f), "_")
		return true
	})
	return names
}

func TestSmallOwnersAreNotFolded(t *testing.T) {
	if folds := FoldShapes(newFirewallOwner(3)); folds != nil {
		t.Errorf("folded %v", folds)
	}
}

func TestRepeatedShapesShareOneName(t *testing.T) {
	owner := newFirewallOwner(7)
	names := listFoldedNames(owner)
	for path, expected := range map[string]string{
		"rule": "", "rule.statement": "", "rule.statement.and": "",
		"rule.statement.match": "match", "rule.statement.or.statement.match": "match",
		"rule.statement.and.statement": "statement", "rule.statement.or.statement": "statement",
		"rule.statement.or.statement.or.statement": "and_statement",
	} {
		if names[path] != expected {
			t.Errorf("%s is named %q, expected %q", path, names[path], expected)
		}
	}
	distinct := map[string]bool{}
	for _, words := range FoldShapes(owner) {
		distinct[fmt.Sprint(words)] = true
	}
	if len(distinct) != len(FoldShapes(owner)) || len(distinct) > 25 {
		t.Errorf("%d names for %d types", len(distinct), len(FoldShapes(owner)))
	}
}

func TestFoldedNamesAreStableWhenSiblingsAreAdded(t *testing.T) {
	after := listFoldedNames(newFirewallOwner(7, "aaa", "zzz"))
	for path, name := range listFoldedNames(newFirewallOwner(7)) {
		if after[path] != name {
			t.Fatalf("%s went from %q to %q", path, name, after[path])
		}
	}
}
