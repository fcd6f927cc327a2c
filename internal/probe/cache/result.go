package cache

import (
	"bytes"
	"encoding/gob"

	"github.com/schemagen/schemagen/model"
)

// Result is what a provider's binary gave.
type Result struct {
	Owners []*model.Owner
	// ConfigureError and Failed are as in the result of discovery.
	ConfigureError string
	Failed         []string
}

// resultRecord is a Result with each distinct type once. A type refers to earlier types by their index.
type resultRecord struct {
	Result Result
	Types  []typeRecord
	// OwnerTypes holds, for each owner, its body as an object, then its signature's types.
	OwnerTypes [][]int
}

type typeRecord struct {
	Kind model.Kind
	// Parts are the types of the element, the members or the fields.
	Parts []int
	// Fields have no Type.
	Fields []model.Field
}

// listSignatureTypes returns the location of each type in a signature.
func listSignatureTypes(s *model.Signature) (types []**model.Type) {
	if s == nil {
		return nil
	}
	for i := range s.Parameters {
		types = append(types, &s.Parameters[i].Type)
	}
	if s.Variadic != nil {
		types = append(types, &s.Variadic.Type)
	}
	return append(types, &s.Returns)
}

// Store saves result under key.
func Store(key string, result *Result) {
	e := typeEncoder{indexes: map[typeKey]int{}}
	record := resultRecord{Result: *result}
	record.Result.Owners = nil
	for _, owner := range result.Owners {
		indexes := []int{e.addType(&model.Type{Kind: model.Object, Shape: owner.Body})}
		for _, t := range listSignatureTypes(owner.Signature) {
			indexes = append(indexes, e.addType(*t))
		}
		saved := *owner
		saved.Body = nil
		record.Result.Owners, record.OwnerTypes = append(record.Result.Owners, &saved), append(record.OwnerTypes, indexes)
	}
	record.Types = e.records
	var buffer bytes.Buffer
	if gob.NewEncoder(&buffer).Encode(record) == nil {
		writeEntry(key, buffer.Bytes())
	}
}

type typeKey struct {
	kind         model.Kind
	elementIndex int
	digest       model.Digest
	tuple        *model.Type
}

type typeEncoder struct {
	records []typeRecord
	indexes map[typeKey]int
}

func (e *typeEncoder) addType(t *model.Type) int {
	key, record := typeKey{kind: t.Kind}, typeRecord{Kind: t.Kind}
	switch {
	case t.IsCollection():
		key.elementIndex = e.addType(t.Elem)
		record.Parts = []int{key.elementIndex}
	case t.Kind == model.Object:
		key.digest = t.Shape.Digest
	case t.Kind == model.Tuple:
		key.tuple = t
	}
	if index, found := e.indexes[key]; found {
		return index
	}
	for _, member := range t.Members {
		record.Parts = append(record.Parts, e.addType(member))
	}
	if t.Kind == model.Object {
		for _, f := range t.Shape.Fields {
			saved := *f
			saved.Type = nil
			record.Parts, record.Fields = append(record.Parts, e.addType(f.Type)), append(record.Fields, saved)
		}
	}
	e.indexes[key], e.records = len(e.records), append(e.records, record)
	return len(e.records) - 1
}

// Load returns the result that was saved under key, or nil.
func Load(key string) *Result {
	var record resultRecord
	if gob.NewDecoder(bytes.NewReader(readEntry(key))).Decode(&record) != nil {
		return nil
	}
	var interner model.Interner
	types := make([]*model.Type, len(record.Types))
	for i, saved := range record.Types {
		types[i] = decodeType(saved, types, &interner)
	}
	for i, owner := range record.Result.Owners {
		owner.Body = types[record.OwnerTypes[i][0]].Shape
		for j, t := range listSignatureTypes(owner.Signature) {
			*t = types[record.OwnerTypes[i][j+1]]
		}
	}
	return &record.Result
}

func decodeType(saved typeRecord, earlier []*model.Type, interner *model.Interner) *model.Type {
	t := &model.Type{Kind: saved.Kind}
	switch {
	case t.IsCollection():
		t.Elem = earlier[saved.Parts[0]]
	case t.Kind == model.Tuple:
		for _, part := range saved.Parts {
			t.Members = append(t.Members, earlier[part])
		}
	case t.Kind == model.Object:
		for i, part := range saved.Parts {
			saved.Fields[i].Type = earlier[part]
		}
		t.Shape = interner.Shape(saved.Fields)
	case t.Kind == model.String:
		return model.StringType
	case t.Kind == model.Number:
		return model.NumberType
	case t.Kind == model.Bool:
		return model.BoolType
	default:
		return model.DynamicType
	}
	return t
}
