package terraform

import (
	"slices"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// reader turns the JSON of one owner after another into the model.
type reader struct {
	jsonscan.Scanner
	interner    *model.Interner
	skippedKeys *jsonscan.SkippedKeys
	// hasSkipped reports whether the present owner added to skipped.
	hasSkipped bool
	// fieldStack holds the fields of every shape that is being read, innermost last.
	// Most shapes repeat an earlier one, so fields reach the heap only when the pool keeps them.
	fieldStack []model.Field
	depth      int
	names      map[string]string
}

func (r *reader) readOwner(o *model.Owner) {
	r.fieldStack, r.depth, o.Body = r.fieldStack[:0], 0, r.interner.Shape(nil)
	if o.Kind == model.Function {
		r.readFunction(o)
		return
	}
	r.ScanObject(func(key []byte) {
		switch string(key) {
		case "version":
			o.SchemaVersion = int64(r.Count())
		case "block":
			var attributes model.Field
			o.Body = r.readBlock(&attributes)
			o.Description, o.Deprecation = attributes.Description, attributes.Deprecation
		case "attributes": // An identity has no enclosing block.
			start := r.openShape()
			r.ScanObject(r.readAttribute)
			o.Body = r.closeShape(start)
		default:
			r.skipMember(key)
		}
	})
}

func (r *reader) readFunction(o *model.Owner) {
	signature := &model.Signature{Returns: model.DynamicType}
	o.Signature = signature
	r.ScanObject(func(key []byte) {
		switch string(key) {
		case "summary":
			signature.Summary = r.Text()
		case "return_type":
			signature.Returns = r.readType()
		case "parameters":
			r.ScanArray(func() { signature.Parameters = append(signature.Parameters, r.readParameter()) })
		case "variadic_parameter":
			if r.Peek() == 'n' {
				r.Skip()
			} else {
				signature.Variadic = new(r.readParameter())
			}
		default:
			r.readDocumentationKey(key, &o.Description, &o.Deprecation)
		}
	})
}

func (r *reader) readParameter() model.Parameter {
	p := model.Parameter{Type: model.DynamicType}
	r.ScanObject(func(key []byte) {
		switch string(key) {
		case "name":
			p.Name = r.Text()
		case "type":
			p.Type = r.readType()
		case "is_nullable":
			p.Nullable = r.Bool()
		case "description":
			p.Description = r.Text()
		default:
			r.skipMember(key)
		}
	})
	return p
}

// readBlock reads a block's fields, and stores its own description and deprecation in about.
func (r *reader) readBlock(attributes *model.Field) *model.Shape {
	start := r.openShape()
	r.ScanObject(func(key []byte) {
		switch string(key) {
		case "attributes":
			r.ScanObject(r.readAttribute)
		case "block_types":
			r.ScanObject(r.readNestedBlock)
		default:
			r.readDocumentationKey(key, &attributes.Description, &attributes.Deprecation)
		}
	})
	return r.closeShape(start)
}

func (r *reader) readAttribute(name []byte) {
	f := model.Field{Name: r.readName(name)}
	r.ScanObject(func(key []byte) {
		switch string(key) {
		case "type":
			f.Type = r.readType()
		case "nested_type":
			r.readNestedType(&f)
		case "required", "required_for_import":
			f.Required = r.Bool()
		case "optional", "optional_for_import":
			f.Optional = r.Bool()
		case "computed":
			f.Computed = r.Bool()
		case "sensitive":
			f.Sensitive = r.Bool()
		case "write_only":
			f.WriteOnly = r.Bool()
		default:
			r.readDocumentationKey(key, &f.Description, &f.Deprecation)
		}
	})
	switch {
	case f.Type == nil:
		r.ReportError(repeatDumpFix, `attribute %q has neither "type" nor "nested_type"`, f.Name)
	case f.Required && f.Optional:
		r.ReportError(repeatDumpFix, "attribute %q is both required and optional", f.Name)
	case !f.IsInput() && !f.Computed:
		r.ReportError(repeatDumpFix, "attribute %q is none of required, optional and computed", f.Name)
	}
	r.fieldStack = append(r.fieldStack, f)
}

func (r *reader) readNestedType(f *model.Field) {
	f.Syntax = model.NestedAttribute
	start := r.openShape()
	mode := r.readNesting(f, "attributes", func() { r.ScanObject(r.readAttribute) })
	r.wrapNestedType(f, mode, r.closeShape(start))
}

func (r *reader) readNestedBlock(name []byte) {
	f := model.Field{Name: r.readName(name), Syntax: model.Block}
	var shape *model.Shape
	mode := r.readNesting(&f, "block", func() { shape = r.readBlock(&f) })
	if shape == nil {
		shape = r.interner.Shape(nil)
	}
	if mode == "group" {
		f.Syntax, mode = model.GroupBlock, "single"
	}
	f.Required, f.Optional = f.MinItems > 0, f.MinItems == 0
	r.wrapNestedType(&f, mode, shape)
	r.fieldStack = append(r.fieldStack, f)
}

// readNesting reads what blocks and nested attributes have in common, and returns the mode.
func (r *reader) readNesting(f *model.Field, contentKey string, content func()) (mode string) {
	r.ScanObject(func(key []byte) {
		switch string(key) {
		case contentKey:
			content()
		case "nesting_mode":
			mode = r.readName(r.Bytes())
		case "min_items":
			f.MinItems = r.Count()
		case "max_items":
			f.MaxItems = r.Count()
		default:
			r.skipMember(key)
		}
	})
	return mode
}

func (r *reader) wrapNestedType(f *model.Field, mode string, shape *model.Shape) {
	f.Type = &model.Type{Kind: model.Object, Shape: shape}
	if kind, ok := collectionKinds[mode]; ok {
		f.Type = &model.Type{Kind: kind, Elem: f.Type}
	} else if mode != "single" {
		r.ReportError("use single, list, set or map; a block may also be a group", "%q has the unknown nesting_mode %q", f.Name, mode)
	}
}

// readDocumentationKey reads a member that describes its parent.
func (r *reader) readDocumentationKey(key []byte, description *string, deprecation *model.Deprecation) {
	switch string(key) {
	case "description":
		*description = r.Text()
	case "description_kind":
		r.Skip() // Providers write Markdown under either kind.
	case "deprecated":
		deprecation.Deprecated = r.Bool() || deprecation.Message != ""
	case "deprecation_message":
		deprecation.Message = r.Text()
		deprecation.Deprecated = deprecation.Deprecated || deprecation.Message != ""
	default:
		r.skipMember(key)
	}
}

// skipMember skips a member that the model cannot represent, and counts it unless it is empty.
func (r *reader) skipMember(key []byte) {
	name := string(key)
	if value := string(r.Raw()); value != "{}" && value != "[]" && value != "null" {
		r.skippedKeys.Add(name)
		r.hasSkipped = true
	}
}

// readName returns the one copy of a name that a dump repeats thousands of times.
func (r *reader) readName(raw []byte) string {
	name, seen := r.names[string(raw)]
	if !seen {
		if r.names == nil {
			r.names = map[string]string{}
		}
		name = text.Normalize(string(raw))
		r.names[string(raw)] = name
	}
	return name
}

// enterLevel counts one level of nesting, which the caller undoes.
func (r *reader) enterLevel() {
	if r.depth++; r.depth > 2*model.MaxDepth {
		r.ReportError("flatten the schema", "fields and types nest deeper than the limit of %d levels", model.MaxDepth)
	}
}

func (r *reader) openShape() (start int) {
	r.enterLevel()
	return len(r.fieldStack)
}

func (r *reader) closeShape(start int) *model.Shape {
	r.depth--
	fields := r.fieldStack[start:]
	r.fieldStack = r.fieldStack[:start]
	if r.Err() != nil {
		return r.interner.Shape(nil)
	}
	shape := r.interner.Shape(fields)
	for i := 1; i < len(shape.Fields); i++ {
		if name := shape.Fields[i].Name; name == shape.Fields[i-1].Name {
			r.ReportError(repeatDumpFix, "two fields here are named %q", name)
		}
	}
	return shape
}

var (
	primitiveTypes = map[string]*model.Type{
		"string": model.StringType, "number": model.NumberType, "bool": model.BoolType, "dynamic": model.DynamicType,
	}
	collectionKinds = map[string]model.Kind{"list": model.List, "set": model.Set, "map": model.Map}
)

// readType reads a type in cty's JSON form: "string", ["list", T], ["object", {...}, [optional...]] or ["tuple", [...]].
func (r *reader) readType() *model.Type {
	const fix = "use string, number, bool, dynamic, or an array that starts with list, set, map, object or tuple"
	if r.Peek() != '[' {
		keyword := r.Bytes()
		if t, ok := primitiveTypes[string(keyword)]; ok {
			return t
		}
		r.ReportError(fix, "%q is not a type", keyword)
		return model.DynamicType
	}
	r.EnterContainer('[')
	defer r.LeaveContainer()
	keyword := r.readName(r.Bytes())
	if keyword == "object" {
		return r.readObjectType()
	}
	r.enterLevel()
	defer func() { r.depth-- }()
	if kind, ok := collectionKinds[keyword]; ok {
		return &model.Type{Kind: kind, Elem: r.readType()}
	}
	if keyword != "tuple" {
		r.ReportError(fix, "%q is not a type", keyword)
	}
	tuple := &model.Type{Kind: model.Tuple}
	r.ScanArray(func() { tuple.Members = append(tuple.Members, r.readType()) })
	return tuple
}

func (r *reader) readObjectType() *model.Type {
	start := r.openShape()
	r.ScanObject(func(name []byte) {
		f := model.Field{Name: r.readName(name), Required: true}
		f.Type = r.readType()
		r.fieldStack = append(r.fieldStack, f)
	})
	if r.HasMore() {
		fields := r.fieldStack[start:]
		r.ScanArray(func() {
			name := r.readName(r.Bytes())
			if i := slices.IndexFunc(fields, func(f model.Field) bool { return f.Name == name }); i >= 0 {
				fields[i].Required, fields[i].Optional = false, true
			} else {
				r.ReportError(repeatDumpFix, "the object has no attribute %q to make optional", name)
			}
		})
	}
	return &model.Type{Kind: model.Object, Shape: r.closeShape(start)}
}
