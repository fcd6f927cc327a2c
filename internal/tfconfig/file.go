// Package tfconfig is the one reader of Terraform and OpenTofu configuration.
//
// [Parse] returns the native syntax tree of a file in either syntax, with source ranges.
// [Load] reads directory trees into modules, and follows their calls. Neither depends on a provider's schema.
package tfconfig

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/hclscan"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// FileKind specifies what a file holds, by its name.
type FileKind uint8

// The kinds of file.
const (
	NotConfiguration FileKind = iota
	ModuleFile
	OverrideFile
	TestFile
	QueryFile
	// ComponentFile declares the components of a Terraform stack.
	ComponentFile
	TerragruntFile
)

var kindsByExtension = map[string]FileKind{
	".tf": ModuleFile, ".tofu": ModuleFile,
	".tftest": TestFile, ".tofutest": TestFile, ".tfmock": TestFile,
	".tfquery": QueryFile, ".tfcomponent": ComponentFile, ".tfstack": ComponentFile,
}

// ClassifyFile returns the kind of the file with that name, in any letter case.
func ClassifyFile(name string) FileKind {
	name = strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
	stem := strings.TrimSuffix(strings.TrimSuffix(name, ".json"), ".hcl")
	kind := kindsByExtension[path.Ext(stem)]
	switch label := strings.TrimSuffix(stem, path.Ext(stem)); {
	case strings.HasPrefix(name, "."):
		return NotConfiguration
	case strings.Contains(name, ".hcl") && (stem == "terragrunt" || stem == "terragrunt.stack"):
		return TerragruntFile
	case kind == ModuleFile && strings.Contains(name[len(stem):], ".hcl"), kind != ModuleFile && name == stem:
		return NotConfiguration
	case kind == ModuleFile && (label == "override" || strings.HasSuffix(label, "_override")):
		return OverrideFile
	}
	return kind
}

// File is one parsed file.
type File struct {
	// Name is the file name in every range of Body.
	Name string
	Kind FileKind
	// Data is the text that the ranges index.
	Data []byte
	// Body is in native syntax. In a JSON file only the blocks that the language itself defines,
	// and those that hold a dynamic block, are blocks: any other is an attribute that holds an object.
	Body   *hclsyntax.Body
	IsJSON bool
	// IsVerbatim indicates that Data is the content of the file Name, so that an edit to Data can be written back.
	IsVerbatim bool
}

// Parse parses the content of a file. A name that ends in ".json" selects JSON syntax.
// The error is a [model.Diagnostic].
func Parse(name string, content []byte) (*File, error) {
	return parseAtPosition(name, content, hcl.InitialPos)
}

func parseAtPosition(name string, content []byte, start hcl.Pos) (*File, error) {
	if len(content) > MaxFileBytes {
		return nil, newSizeError(name)
	}
	file := &File{Name: name, Kind: ClassifyFile(name), Data: content, IsJSON: strings.EqualFold(path.Ext(name), ".json")}
	// The native parser reads a UTF-8 byte-order mark and CRLF itself.
	file.IsVerbatim = !file.IsJSON && utf8.Valid(content) && bytes.Count(content, []byte("\r")) == bytes.Count(content, []byte("\r\n"))
	if !file.IsVerbatim {
		file.Data = text.Decode(content)
	}
	if file.IsJSON {
		var err error
		file.Body, err = parseJSON(file)
		return file, err
	}
	if err := checkNesting(file.Data, name, start, hclsyntax.LexConfig); err != nil {
		return nil, err
	}
	if start == hcl.InitialPos {
		if file.Body = hclscan.ParseBody(string(file.Data), name); file.Body != nil {
			return file, nil
		}
	}
	parsed, diagnostics := hclsyntax.ParseConfig(file.Data, name, start)
	if diagnostics.HasErrors() {
		return nil, convertDiagnostic(name, diagnostics[0])
	}
	file.Body = parsed.Body.(*hclsyntax.Body)
	return file, nil
}

func convertDiagnostic(name string, diagnostic *hcl.Diagnostic) error {
	position := model.Position{File: name}
	if diagnostic.Subject != nil {
		position = GetPosition(*diagnostic.Subject)
	}
	return model.Errorf(position, "%s", diagnostic.Summary).WithFix("%s", diagnostic.Detail)
}

// GetPosition returns the start of a range.
func GetPosition(source hcl.Range) model.Position {
	return model.Position{File: source.Filename, Line: source.Start.Line, Column: source.Start.Column}
}

// SortAttributes returns the attributes of a body in source order.
func SortAttributes(body *hclsyntax.Body) []*hclsyntax.Attribute {
	attributes := make([]*hclsyntax.Attribute, 0, len(body.Attributes))
	for _, attribute := range body.Attributes {
		attributes = append(attributes, attribute)
	}
	slices.SortFunc(attributes, func(a, b *hclsyntax.Attribute) int {
		return cmp.Or(strings.Compare(a.SrcRange.Filename, b.SrcRange.Filename), a.SrcRange.Start.Byte-b.SrcRange.Start.Byte)
	})
	return attributes
}

// FindExpression returns the value of an attribute, or nil.
func FindExpression(body *hclsyntax.Body, name string) hclsyntax.Expression {
	if attribute := body.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// FindBlocks returns the nested blocks of one type.
func FindBlocks(body *hclsyntax.Body, blockType string) []*hclsyntax.Block {
	return xslices.Filter(body.Blocks, func(block *hclsyntax.Block) bool { return block.Type == blockType })
}

// GetBlockName returns the type of a block, or the type that a dynamic block generates.
func GetBlockName(block *hclsyntax.Block) (name string, isDynamic bool) {
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		return block.Labels[0], true
	}
	return block.Type, false
}

// GetIteratorName returns the name of a dynamic block's iterator.
func GetIteratorName(dynamic *hclsyntax.Block) string {
	if iterator := FindExpression(dynamic.Body, "iterator"); iterator != nil {
		return hcl.ExprAsKeyword(iterator)
	}
	return dynamic.Labels[0]
}

// UnwrapExpression removes parentheses, and the quotes of a template that is one interpolation.
func UnwrapExpression(expression hclsyntax.Expression) hclsyntax.Expression {
	for {
		switch wrapper := expression.(type) {
		case *hclsyntax.ParenthesesExpr:
			expression = wrapper.Expression
		case *hclsyntax.TemplateWrapExpr:
			expression = wrapper.Wrapped
		default:
			return expression
		}
	}
}

// GetLiteral returns the value of a literal string, number, boolean or null. The expression may be nil.
func GetLiteral(expression hclsyntax.Expression) (cty.Value, bool) {
	switch literal := UnwrapExpression(expression).(type) {
	case *hclsyntax.LiteralValueExpr:
		return literal.Val, literal.Val.IsKnown()
	case *hclsyntax.ObjectConsKeyExpr:
		if keyword := hcl.ExprAsKeyword(literal.Wrapped); keyword != "" && !literal.ForceNonLiteral {
			return cty.StringVal(keyword), true
		}
		return GetLiteral(literal.Wrapped)
	case *hclsyntax.UnaryOpExpr:
		if operand, isLiteral := GetLiteral(literal.Val); isLiteral && literal.Op == hclsyntax.OpNegate && operand.Type() == cty.Number {
			return operand.Negate(), true
		}
	case *hclsyntax.TemplateExpr:
		var joined strings.Builder
		for _, part := range literal.Parts {
			value, isLiteral := GetLiteral(part)
			if !isLiteral || value.Type() != cty.String {
				return cty.NilVal, false
			}
			joined.WriteString(value.AsString())
		}
		return cty.StringVal(joined.String()), true
	}
	return cty.NilVal, false
}

// GetString returns the value of a literal string or of an object key, or "".
func GetString(expression hclsyntax.Expression) string {
	if value, isLiteral := GetLiteral(expression); isLiteral && value.Type() == cty.String {
		return value.AsString()
	}
	return ""
}

// IsNull reports whether an expression is the literal null.
func IsNull(expression hclsyntax.Expression) bool {
	value, isLiteral := GetLiteral(expression)
	return isLiteral && value.IsNull()
}

// GetStepName returns the name or the string key of a traversal step, or "".
func GetStepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String && step.Key.IsKnown() {
			return step.Key.AsString()
		}
	}
	return ""
}
