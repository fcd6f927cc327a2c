package golang

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/example/goexample"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/model"
)

// getSDKType is a value's type as the SDK has it. The object is the type of any schema's objects inside it.
func (l *exampleWriter) getSDKType(t *program.Type, object *pulumi.Object) *pulumi.Type {
	switch {
	case t.IsSequence():
		return &pulumi.Type{Kind: model.List, Elem: l.getSDKType(t.Elem, object)}
	case t.Kind == model.Map:
		return &pulumi.Type{Kind: model.Map, Elem: l.getSDKType(t.Elem, object)}
	case t.IsRecord():
		return &pulumi.Type{Kind: model.Map, Elem: &pulumi.Type{Kind: model.Dynamic}}
	case t.Kind != model.Object:
		return &pulumi.Type{Kind: t.Kind}
	case object == nil:
		l.RejectExample("it computes with whole resources")
		return &pulumi.Type{Kind: model.Dynamic}
	}
	return &pulumi.Type{Kind: model.Object, Object: object}
}

func (l *exampleWriter) getTypeName(t *program.Type, object *pulumi.Object) string {
	sdkType := l.getSDKType(t, object)
	resolved := l.sdkNames.Type(sdkType)
	if resolved.Collections != formatGoCollections(sdkType) {
		l.RejectExample("Pulumi's Go library has no type for collections that nest so deep")
	}
	return resolved.FormatPlain(l.importPackage, false)
}

// getValueTypeName names the type of an output's value, which for a flattened list is its item.
func (l *exampleWriter) getValueTypeName(e *program.Expr) string {
	if l.IsFlattened(e) {
		return l.getTypeName(e.Type.Elem, l.FindObject(e))
	}
	return l.getTypeName(e.Type, l.FindObject(e))
}

func (l *exampleWriter) getResultTypeName(t example.ResultType, asInterface bool) string {
	switch {
	case t.Plain != nil:
		return l.getTypeName(t.Plain.Type, l.FindObject(t.Plain))
	case asInterface:
		return l.sdkNames.Type(t.Input).FormatInput(l.importPackage, t.IsOptional)
	}
	return l.getLiteralTypeName(t.Input)
}

func (l *exampleWriter) getLiteralTypeName(t *pulumi.Type) string {
	return l.sdkNames.Type(t).FormatLiteral(l.importPackage)
}

func (l *exampleWriter) getMemberNames(p example.Property) GoMember {
	if p.Declarer == nil {
		return GoMember{}
	}
	return l.sdkNames.Member(l.sdkNames.Decl(p.Declarer.Head()), p.Properties, p.Property)
}

// FormatConstant gives a whole number a point where it must be a float64.
func (l *exampleWriter) FormatConstant(e *program.Expr) string {
	if e.Type.Kind == model.Number && !strings.Contains(e.Text, ".") {
		return e.Text + ".0"
	}
	return l.FormatLiteral(e)
}

func (l *exampleWriter) FormatTemplate(e *program.Expr) string {
	return goexample.FormatSprintf(l.Printer, "fmt.Sprintf", e, l.FormatPlainValue)
}
func (l *exampleWriter) FormatOperator(symbol string) string { return symbol }
func (l *exampleWriter) FormatMapKey(e *program.Expr) string { return l.FormatPlainValue(e) }
func (l *exampleWriter) FormatArgumentName(p example.Property) string {
	return l.getMemberNames(p).Field
}
func (l *exampleWriter) FormatConcatenation(lists []string) string {
	return l.JoinInline(l.RequireNames("slices.Concat("), lists, ")")
}

func (l *exampleWriter) GatherOutputs(t *pulumi.Type, collection string) string {
	return collection + ".To" + strings.TrimPrefix(l.getLiteralTypeName(t), "pulumi.") + "Output()"
}

func (l *exampleWriter) EncodeOutputs(value string) string {
	return "pulumi.ToOutput(" + value + l.RequireNames(").ApplyT(jsonencode).(pulumi.StringOutput)")
}

func (l *exampleWriter) FormatComparand(_ *program.Expr, code string) string { return code }
func (l *exampleWriter) MarkSecret(value string) string                      { return "pulumi.ToSecret(" + value + ")" }

func (l *exampleWriter) InterpolateOutputs(e *program.Expr, format func(*program.Expr) string) string {
	return goexample.FormatSprintf(l.Printer, "pulumi.Sprintf", e, format)
}

func (l *exampleWriter) FormatPlainList(e *program.Expr, items []string) string {
	return l.JoinInline(l.getTypeName(e.Type, l.FindObject(e))+"{", items, "}")
}

func (l *exampleWriter) FormatPlainMap(e *program.Expr, entries []example.Entry) string {
	return l.JoinLines(l.getTypeName(e.Type, l.FindObject(e))+"{", l.FormatEntries(entries, ""), "}")
}

func (l *exampleWriter) FormatInputMap(t *pulumi.Type, entries []example.Entry) string {
	return l.JoinLines(l.getLiteralTypeName(t)+"{", l.FormatEntries(entries, ""), "}")
}

func (l *exampleWriter) FormatObject(t *pulumi.Type, entries []example.Entry) string {
	return "&" + l.FormatInputMap(t, entries)
}

func (l *exampleWriter) FormatInputList(t *pulumi.Type, items []string) string {
	if t.Elem.Object != nil {
		return l.JoinLines(l.getLiteralTypeName(t)+"{", items, "}")
	}
	return l.JoinInline(l.getLiteralTypeName(t)+"{", items, "}")
}

func (l *exampleWriter) FormatMember(object string, p example.Property) string {
	code := object + "." + l.getMemberNames(p).Field
	if !p.Required && p.Type.Elem == nil && p.Type.Kind != model.Dynamic {
		return "(*" + code + ")"
	}
	return code
}

func (l *exampleWriter) FormatIndex(e *program.Expr, collection string) string {
	code := collection + "[" + l.FormatPlainValue(e.Args[1]) + "]"
	if e.Args[0].Type.IsRecord() && e.Type.Kind != model.Dynamic {
		return code + ".(" + l.getTypeName(e.Type, l.FindObject(e)) + ")"
	}
	return code
}

func (l *exampleWriter) WrapInput(t *pulumi.Type, e *program.Expr) string {
	switch name := l.getLiteralTypeName(t); {
	case t.Kind == model.Dynamic:
		return l.wrapDynamic(e, l.FormatDynamicValue(e))
	case t.Elem != nil:
		return strings.Replace(name, "pulumi.", "pulumi.To", 1) + "(" + l.FormatPlainValue(e) + ")"
	case e.Op == program.Literal:
		return name + "(" + l.FormatLiteral(e) + ")"
	default:
		return name + "(" + l.FormatPlainValue(e) + ")"
	}
}

// wrapDynamic turns what [example.PulumiWriter.FormatDynamicValue] gave into an input.
func (l *exampleWriter) wrapDynamic(e *program.Expr, code string) string {
	switch e = l.ExpandExpr(e); {
	case e.Type.Instance != nil, l.IsDeferred(e) && e.Op != program.List && e.Op != program.Map && !l.IsKnownLoop(e):
		return code
	case e.Type.IsString():
		return "pulumi.String(" + code + ")"
	}
	return "pulumi.Any(" + code + ")"
}

// LiftProperty marks as optional just the outputs of pointers. A missing list or map is an empty one.
func (l *exampleWriter) LiftProperty(from example.OutputCode, isResource bool, p example.Property) (example.OutputCode, bool) {
	names, isPointer := l.getMemberNames(p), p.Type.Elem == nil && p.Type.Kind != model.Dynamic
	switch {
	case p.Property == example.ResourceID:
		return example.OutputCode{Code: from.Code + ".ID()"}, true
	case isResource:
		return example.OutputCode{Code: from.Code + "." + names.Field, IsOptional: isPointer && !p.Required}, true
	case from.IsOptional:
		return example.OutputCode{Code: from.Code + "." + names.PtrAccessor + "()", IsOptional: isPointer}, true
	}
	return example.OutputCode{Code: from.Code + "." + names.Accessor + "()", IsOptional: isPointer && !p.Required}, true
}

func (l *exampleWriter) LiftIndex(from example.OutputCode, e *program.Expr) (example.OutputCode, bool) {
	if e.Args[1].Type.IsString() {
		return example.OutputCode{Code: from.Code + ".MapIndex(pulumi.String(" + l.FormatPlainValue(e.Args[1]) + "))"}, true
	}
	return example.OutputCode{Code: from.Code + ".Index(pulumi.Int(" + l.FormatPlainValue(e.Args[1]) + "))"}, true
}

func (l *exampleWriter) AssertPresent(from example.OutputCode) string {
	if from.IsOptional {
		return from.Code + ".Elem()"
	}
	return from.Code
}
