package pulumi

import (
	"slices"
	"strings"

	"encoding/json/jsontext"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// reader turns the JSON of one member after another into the model.
type reader struct {
	jsonscan.Scanner
	*schema
	// views and merged are scratch space, so that a field reaches the heap once and not once a view.
	views           [3]properties
	mergedFields    []model.Field
	internedStrings map[string]string
	depth           int
	// dependsOnDocument reports that reading the present member used or changed more of the schema than its tokens.
	dependsOnDocument bool
}

// properties is one list of properties while it is being read.
type properties struct {
	fields        []model.Field
	requiredNames []string
	// The offsets are where errors point.
	fieldsOffset, requiredOffset int
	// isDeclared indicates that the source has the list, even if it is empty.
	isDeclared bool
}

// resetView returns the emptied scratch space of a view.
func (r *reader) resetView(view model.View) *properties {
	p := &r.views[view]
	*p = properties{fields: p.fields[:0], requiredNames: p.requiredNames[:0]}
	return p
}

func (r *reader) readProperties(into *properties) {
	into.fieldsOffset, into.isDeclared = r.Offset(), r.Peek() == '{'
	r.ScanObject(func(name []byte) {
		into.fields = append(into.fields, model.Field{Name: r.internVerbatimString(name), Optional: true})
		r.readProperty(&into.fields[len(into.fields)-1])
	})
}

func (r *reader) readRequiredNames(into *properties) {
	into.requiredOffset = r.Offset()
	r.ScanArray(func() { into.requiredNames = append(into.requiredNames, r.internVerbatimString(r.Bytes())) })
}

func (r *reader) readProperty(f *model.Field) {
	var (
		spec typeSpec
		own  model.PulumiField
	)
	at := r.Offset()
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "description":
			f.Description = r.readString()
		case "deprecationMessage":
			f.Deprecation = r.readDeprecation()
		case "secret":
			f.Sensitive = r.Bool()
		case "willReplaceOnChanges":
			if r.Bool() {
				f.Replaces = model.Yes
			}
		case "replaceOnChanges":
			own.ReplaceOnChanges = r.Bool()
		case "default":
			f.Default = r.readValue()
		case "const":
			own.Const = r.readValue()
		case "defaultInfo":
			f.Environment = r.readEnvironment()
		case "language":
			own.Language = r.readLanguage()
		default:
			r.readTypeKey(&spec, key)
		}
	})
	f.Type = r.resolveType(&spec, at)
	r.checkValue(f.Default, f.Type, at)
	r.checkValue(own.Const, f.Type, at)
	if own.Const != "" || own.ReplaceOnChanges || own.Language != nil {
		f.Pulumi = new(own)
	}
}

func (r *reader) readEnvironment() (variables []string) {
	r.readSpecObject(func(key []byte) {
		if string(key) == "environment" {
			variables = r.readStrings()
		} else {
			r.skipMember(append([]byte("defaultInfo."), key...))
		}
	})
	return variables
}

// resolveProperties sorts the fields and marks the required ones.
func (r *reader) resolveProperties(p *properties) {
	order := func(a, b model.Field) int { return strings.Compare(a.Name, b.Name) }
	slices.SortFunc(p.fields, order)
	for i := 1; i < len(p.fields); i++ {
		if name := p.fields[i].Name; name == p.fields[i-1].Name {
			r.reportError(p.fieldsOffset, "remove or rename one of them", "two properties here are named %q", name)
		}
	}
	for _, name := range p.requiredNames {
		if i, found := slices.BinarySearchFunc(p.fields, model.Field{Name: name}, order); found {
			p.fields[i].Required, p.fields[i].Optional = true, false
		} else {
			r.reportError(p.requiredOffset, "add the property, or take it out of this list", "%q is required, but is not a property", name)
		}
	}
}

// buildShape returns the fields of something that has one view.
func (r *reader) buildShape(p *properties) *model.Shape {
	r.resolveProperties(p)
	return newShape(p.fields)
}

func newShape(sorted []model.Field) *model.Shape {
	kept := slices.Clone(sorted)
	shape := &model.Shape{Fields: make([]*model.Field, len(kept))}
	for i := range kept {
		shape.Fields[i] = &kept[i]
	}
	return shape
}

func (r *reader) readDeprecation() model.Deprecation {
	message := r.readString()
	return model.Deprecation{Deprecated: message != "", Message: message}
}

func (r *reader) readLanguage() (settings model.Language) {
	r.ScanObject(func(key []byte) {
		name := r.internType(key)
		if value := model.Value(text.Normalize(string(r.readValue()))); value != "" {
			if settings == nil {
				settings = model.Language{}
			}
			settings[name] = value
		}
	})
	return settings
}

var canonicalForm = []jsontext.Options{
	jsontext.ReorderRawObjects(true), jsontext.CanonicalizeRawFloats(true), jsontext.AllowDuplicateNames(true),
}

// readValue reads a constant, which goes on the wire and so is not normalised. A null counts as none.
func (r *reader) readValue() model.Value {
	raw := r.Raw().Clone()
	if raw.Kind() == 'n' || raw.Format(canonicalForm...) != nil {
		return ""
	}
	return model.Value(r.internVerbatimString(raw))
}

func (r *reader) readStrings() (all []string) {
	r.ScanArray(func() { all = append(all, r.internVerbatimString(r.Bytes())) })
	return all
}

func (r *reader) readString() string { return r.internType(r.Bytes()) }

// internType returns the one copy of a name or a description; a schema repeats both for every view.
func (r *reader) internType(raw []byte) string {
	if s, seen := r.internedStrings[string(raw)]; seen {
		return s
	}
	if r.internedStrings == nil {
		r.internedStrings = map[string]string{}
	}
	given := string(raw)
	s := text.Normalize(given)
	r.internedStrings[given] = s
	return s
}

// internVerbatimString is intern for a string that goes on the wire: it keeps every code point.
func (r *reader) internVerbatimString(raw []byte) string {
	if s := r.internType(raw); s == string(raw) {
		return s
	}
	return string(raw)
}

func (r *reader) skipMember(key []byte) {
	r.dependsOnDocument = true
	r.skippedKeys.Add(string(key))
	r.Skip()
}
