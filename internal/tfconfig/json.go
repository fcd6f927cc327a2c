package tfconfig

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"encoding/json/jsontext"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// topLevelLabels holds the label count of each top-level block type that has labels.
var topLevelLabels = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2, "action": 2, "list": 2,
	"provider": 1, "module": 1, "output": 1, "variable": 1, "check": 1, "component": 1,
	"run": 1, "mock_provider": 1, "mock_resource": 1, "mock_data": 1,
	"generate": 1, "unit": 1, "stack": 1, "dependency": 1,
}

// nestedLabels holds, by the type of their parent, the label count of the blocks that the language defines.
var nestedLabels = map[string]map[string]int{
	"resource":      {"lifecycle": 0, "provisioner": 1, "connection": 0},
	"data":          {"lifecycle": 0},
	"ephemeral":     {"lifecycle": 0},
	"removed":       {"lifecycle": 0, "provisioner": 1, "connection": 0},
	"lifecycle":     {"action_trigger": 0},
	"action":        {"config": 0},
	"list":          {"config": 0},
	"check":         {"data": 2},
	"terraform":     {"required_providers": 0, "state_store": 1, "backend": 1},
	"state_store":   {"provider": 1},
	"run":           {"module": 0, "variables": 0, "override_resource": 0, "override_data": 0},
	"mock_provider": {"mock_resource": 1, "mock_data": 1, "override_resource": 0, "override_data": 0},
}

// staticArguments holds, by block type, the arguments whose strings are expressions and not templates.
var staticArguments = map[string][]string{
	"resource": {"provider", "depends_on"}, "data": {"provider", "depends_on"}, "ephemeral": {"provider", "depends_on"},
	"action": {"provider"}, "list": {"provider"}, "module": {"depends_on"}, "output": {"depends_on"}, "variable": {"type"},
	"lifecycle": {"ignore_changes", "replace_triggered_by"}, "action_trigger": {"actions"}, "dynamic": {"iterator"},
	"import": {"to", "provider"}, "moved": {"from", "to"}, "removed": {"from"}, "run": {"expect_failures"},
	"override_resource": {"target"}, "override_data": {"target"},
}

// literalArguments holds, by block type, the arguments whose strings are plain text.
var literalArguments = map[string][]string{"variable": {"default", "description"}, "output": {"description"}}

// stringMode specifies how a JSON string is read.
type stringMode uint8

const (
	templateMode stringMode = iota
	expressionMode
	literalMode
)

// jsonConverter builds a native syntax tree from JSON syntax. It keeps the first error.
type jsonConverter struct {
	file *File
	err  error
}

func parseJSON(file *File) (*hclsyntax.Body, error) {
	if err := checkJSONNesting(file); err != nil {
		return nil, err
	}
	root, diagnostics := hcljson.ParseExpression(file.Data, file.Name)
	if diagnostics.HasErrors() {
		return nil, convertDiagnostic(file.Name, diagnostics[0])
	}
	converter := jsonConverter{file: file}
	body := &hclsyntax.Body{SrcRange: root.Range()}
	for _, pair := range converter.listProperties(root) {
		name := getKey(pair)
		if _, notObject := hcl.ExprMap(pair.Value); name == "//" || notObject != nil && file.Kind == TerragruntFile {
			continue
		}
		labelCount := topLevelLabels[name]
		if name == "provider" && file.Kind == ComponentFile {
			labelCount = 2
		}
		body.Blocks = append(body.Blocks, converter.convertBlocks(name, nil, labelCount, pair)...)
	}
	return body, converter.err
}

func checkJSONNesting(file *File) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(file.Data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		_, err := decoder.ReadToken()
		offset := int(decoder.InputOffset())
		// After a syntax error the HCL parser, which words the diagnostic, still descends into what follows.
		if decoder.StackDepth() > MaxNesting || err != nil && countOpenings(file.Data[offset:]) > 100*MaxNesting {
			return newNestingError(GetPosition(hcl.Range{Filename: file.Name, Start: hcl.Pos{Line: 1 + bytes.Count(file.Data[:offset], []byte("\n"))}}))
		} else if err != nil {
			return nil //nolint:nilerr // The parser reports it.
		}
	}
}

func countOpenings(data []byte) int {
	return bytes.Count(data, []byte("[")) + bytes.Count(data, []byte("{"))
}

func getKey(pair hcl.KeyValuePair) string {
	key, _ := pair.Key.Value(nil) // A JSON key is a string.
	return key.AsString()
}

// listObjects returns an object, or the objects of an array.
func (c *jsonConverter) listObjects(value hcl.Expression) (objects []hcl.Expression) {
	if items, notArray := hcl.ExprList(value); notArray == nil {
		for _, item := range items {
			objects = append(objects, c.listObjects(item)...)
		}
	} else if _, notObject := hcl.ExprMap(value); notObject == nil {
		objects = append(objects, value)
	} else if literal, _ := value.Value(nil); !literal.IsNull() {
		c.reportError(&hcl.Diagnostic{Summary: "expected a JSON object or an array of objects", Detail: "write a block as an object", Subject: value.Range().Ptr()})
	}
	return objects
}

func (c *jsonConverter) listProperties(value hcl.Expression) (pairs []hcl.KeyValuePair) {
	for _, object := range c.listObjects(value) {
		more, _ := hcl.ExprMap(object)
		pairs = append(pairs, more...)
	}
	return pairs
}

func (c *jsonConverter) reportError(diagnostic *hcl.Diagnostic) {
	c.err = cmp.Or(c.err, convertDiagnostic(c.file.Name, diagnostic))
}

// convertBlocks reads labelCount levels of labels from the value of pair, and then the bodies.
func (c *jsonConverter) convertBlocks(blockType string, labels []string, labelCount int, pair hcl.KeyValuePair) (blocks []*hclsyntax.Block) {
	if len(labels) < labelCount {
		for _, inner := range c.listProperties(pair.Value) {
			if label := getKey(inner); label != "//" {
				blocks = append(blocks, c.convertBlocks(blockType, append(slices.Clip(labels), label), labelCount, inner)...)
			}
		}
		return blocks
	}
	for _, object := range c.listObjects(pair.Value) {
		blocks = append(blocks, &hclsyntax.Block{
			Type: blockType, Labels: labels, Body: c.convertBody(blockType, object),
			TypeRange: pair.Key.Range(), LabelRanges: slices.Repeat([]hcl.Range{pair.Key.Range()}, len(labels)),
			OpenBraceRange: object.StartRange(), CloseBraceRange: object.Range(),
		})
	}
	return blocks
}

func (c *jsonConverter) convertBody(blockType string, object hcl.Expression) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: object.Range()}
	for _, pair := range c.listProperties(object) {
		name := getKey(pair)
		labelCount, isBlock := nestedLabels[blockType][name]
		hasArguments := blockType == "locals" || blockType == "module" || blockType == "variable" || blockType == "output"
		switch {
		case name == "//":
		case isBlock, name == "content" && blockType == "dynamic", name == "config" && blockType == "provider" && c.file.Kind == ComponentFile:
			body.Blocks = append(body.Blocks, c.convertBlocks(name, nil, labelCount, pair)...)
		case !hasArguments && name == "dynamic" && isDynamicBlock(pair.Value):
			body.Blocks = append(body.Blocks, c.convertBlocks(name, nil, 1, pair)...)
		case !hasArguments && c.containsDynamicBlock(pair.Value):
			body.Blocks = append(body.Blocks, c.convertBlocks(name, nil, 0, pair)...)
		default:
			c.addAttribute(body, blockType, pair)
		}
	}
	return body
}

func (c *jsonConverter) addAttribute(body *hclsyntax.Body, blockType string, pair hcl.KeyValuePair) {
	name, mode := getKey(pair), templateMode
	if slices.Contains(staticArguments[blockType], name) {
		mode = expressionMode
	} else if slices.Contains(literalArguments[blockType], name) || blockType == "backend" {
		mode = literalMode
	}
	value := c.convertExpression(pair.Value, mode)
	// A repeated key is a repeated block.
	if previous := body.Attributes[name]; previous != nil {
		previous.Expr = &hclsyntax.TupleConsExpr{Exprs: []hclsyntax.Expression{previous.Expr, value}, SrcRange: previous.Expr.Range()}
		return
	}
	body.Attributes[name] = &hclsyntax.Attribute{Name: name, Expr: value, NameRange: pair.Key.Range(), SrcRange: hcl.RangeBetween(pair.Key.Range(), pair.Value.Range())}
}

// listNestedProperties returns the properties of an object, or of the objects in an array.
func listNestedProperties(value hcl.Expression) []hcl.KeyValuePair {
	return new(jsonConverter{file: &File{}}).listProperties(value)
}

func isDynamicBlock(value hcl.Expression) bool {
	return slices.ContainsFunc(listNestedProperties(value), func(labelled hcl.KeyValuePair) bool {
		return slices.ContainsFunc(listNestedProperties(labelled.Value), func(pair hcl.KeyValuePair) bool { return getKey(pair) == "for_each" })
	})
}

func (c *jsonConverter) containsDynamicBlock(value hcl.Expression) bool {
	if !bytes.Contains(value.Range().SliceBytes(c.file.Data), []byte(`"dynamic"`)) {
		return false
	}
	return slices.ContainsFunc(listNestedProperties(value), func(pair hcl.KeyValuePair) bool {
		return getKey(pair) == "dynamic" && isDynamicBlock(pair.Value) || c.containsDynamicBlock(pair.Value)
	})
}

func (c *jsonConverter) convertExpression(value hcl.Expression, mode stringMode) hclsyntax.Expression {
	switch c.file.Data[value.Range().Start.Byte] {
	case '[':
		items, _ := hcl.ExprList(value)
		tuple := &hclsyntax.TupleConsExpr{SrcRange: value.Range(), OpenRange: value.StartRange()}
		for _, item := range items {
			tuple.Exprs = append(tuple.Exprs, c.convertExpression(item, mode))
		}
		return tuple
	case '{':
		pairs, _ := hcl.ExprMap(value)
		object := &hclsyntax.ObjectConsExpr{SrcRange: value.Range(), OpenRange: value.StartRange()}
		for _, pair := range pairs {
			if getKey(pair) != "//" || c.hasTemplate(pair.Value, mode) {
				object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: c.convertExpression(pair.Key, mode), ValueExpr: c.convertExpression(pair.Value, mode)})
			}
		}
		return object
	}
	literal, _ := value.Value(nil) // Without a context, a string is not evaluated.
	if literal.Type() != cty.String || mode == literalMode || mode == templateMode && !strings.Contains(literal.AsString(), "{") {
		return &hclsyntax.LiteralValueExpr{Val: literal, SrcRange: value.Range()}
	}
	return c.parseString(literal.AsString(), value.Range(), mode)
}

// hasTemplate reports whether the value of a "//" key is valid and has an interpolation or a directive.
// The key is evaluated in an expression and is a comment in a nested block; only the provider's schema distinguishes the two.
func (c *jsonConverter) hasTemplate(value hcl.Expression, mode stringMode) bool {
	if items, notArray := hcl.ExprList(value); notArray == nil {
		return slices.ContainsFunc(items, func(item hcl.Expression) bool { return c.hasTemplate(item, mode) })
	}
	if pairs, notObject := hcl.ExprMap(value); notObject == nil {
		return slices.ContainsFunc(pairs, func(pair hcl.KeyValuePair) bool {
			return c.hasTemplate(pair.Key, mode) || c.hasTemplate(pair.Value, mode)
		})
	}
	converter := jsonConverter{file: c.file} // A syntax error yields a literal, and is discarded.
	_, isLiteral := converter.convertExpression(value, mode).(*hclsyntax.LiteralValueExpr)
	return !isLiteral
}

// parseString parses the content of a JSON string. Its ranges are approximate, since the escapes are decoded.
func (c *jsonConverter) parseString(content string, source hcl.Range, mode stringMode) hclsyntax.Expression {
	parse, lex := hclsyntax.ParseTemplate, hclsyntax.LexTemplate
	if mode == expressionMode && !strings.HasPrefix(content, "${") {
		parse, lex = hclsyntax.ParseExpression, hclsyntax.LexExpression
	}
	placeholder := &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: source}
	if err := checkNesting([]byte(content), source.Filename, source.Start, lex); err != nil {
		c.err = cmp.Or(c.err, err)
		return placeholder
	}
	expression, diagnostics := parse([]byte(content), source.Filename, source.Start)
	if diagnostics.HasErrors() {
		diagnostics[0].Subject = &source
		c.reportError(diagnostics[0])
		return placeholder
	}
	if strings.Contains(content, "\n") {
		moveToLine(expression, source.Start.Line)
	}
	return expression
}

// moveToLine corrects the line of each reference and call in a string whose newlines are escapes in the file.
func moveToLine(expression hclsyntax.Expression, line int) {
	moveSteps := func(traversal hcl.Traversal) {
		for i, step := range traversal {
			switch step := step.(type) {
			case hcl.TraverseRoot:
				step.SrcRange.Start.Line = line
				traversal[i] = step
			case hcl.TraverseAttr:
				step.SrcRange.Start.Line = line
				traversal[i] = step
			case hcl.TraverseIndex:
				step.SrcRange.Start.Line = line
				traversal[i] = step
			}
		}
	}
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			node.SrcRange.Start.Line = line
			moveSteps(node.Traversal)
		case *hclsyntax.RelativeTraversalExpr:
			node.SrcRange.Start.Line = line
			moveSteps(node.Traversal)
		case *hclsyntax.FunctionCallExpr:
			node.NameRange.Start.Line = line
		}
		return nil
	})
}
