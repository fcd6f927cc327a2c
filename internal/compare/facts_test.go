package compare

import (
	"reflect"
	"testing"

	"github.com/schemagen/schemagen/model"
)

// sampleMembers holds a non-zero value for each type of member, for use on a field with a sibling named "other".
var sampleMembers = []any{
	"other", model.Value("1"), 1, true, model.Yes, model.DefaultFact, []model.Value{"1"}, []string{"../other"}, [][]string{{"inner"}},
	[]model.ValueMapping{{Old: "1", New: "2"}},
}

// visitMemberEdits sets each member beneath value in turn, calls visit, and restores the member.
func visitMemberEdits(t *testing.T, value reflect.Value, visit func(name string)) {
	for field, member := range value.Fields() {
		if member.Kind() == reflect.Pointer {
			visitMemberEdits(t, member.Elem(), visit)
			continue
		}
		original := reflect.ValueOf(member.Interface())
		for _, sample := range sampleMembers {
			if reflect.TypeOf(sample) == field.Type {
				member.Set(reflect.ValueOf(sample))
			}
		}
		if member.IsZero() {
			t.Errorf("sampleMembers has no value for %s", field.Name)
		}
		visit(field.Name)
		member.Set(original)
	}
}

func TestEveryFactChangesHashAndReport(t *testing.T) {
	facts := model.Facts{Constraints: &model.Constraints{}, Successor: &model.Successor{Path: "base"}}
	build := func() *model.Package {
		interner := new(model.Interner)
		newObject := func(fields ...model.Field) *model.Type {
			return &model.Type{Kind: model.Object, Shape: interner.Shape(fields)}
		}
		newLeaf := func(name string) model.Field { return model.Field{Name: name, Type: model.StringType, Optional: true} }
		edited := model.Field{Name: "edited", Type: newObject(newLeaf("inner")), Syntax: model.NestedAttribute, Optional: true, Facts: facts}
		edited.Constraints, edited.Successor = new(*facts.Constraints), new(*facts.Successor)
		parent := model.Field{Name: "block", Type: newObject(edited), Syntax: model.Block, Optional: true}
		owner := &model.Owner{Kind: model.Resource, Name: "test_box", Body: newObject(parent, newLeaf("other")).Shape}
		return &model.Package{Name: "test", ProviderName: "test", Owners: []*model.Owner{owner}}
	}
	before := build()
	visitMemberEdits(t, reflect.ValueOf(&facts).Elem(), func(name string) {
		after := build()
		if before.Owners[0].Body.Digest == after.Owners[0].Body.Digest {
			t.Errorf("%s does not change the digest", name)
		}
		if len(comparePackages(t, before, after).Changes) == 0 {
			t.Errorf("%s does not change the report", name)
		}
	})
}
