package pulumi

import (
	"bytes"
	"errors"
	"io"
	"strconv"

	"encoding/json/jsontext"
	"encoding/json/v2"
	"go.yaml.in/yaml/v3"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

var yamlError = lazy.Regexp(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

// ReadYAML loads a schema in YAML. The package is nil after an error.
func ReadYAML(file string, data []byte) (*model.Package, model.Diagnostics) {
	var root, next yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&root); err != nil {
		match := yamlError().FindStringSubmatch(err.Error())
		line, _ := strconv.Atoi(match[1]) // Zero represents an unknown line.
		return nil, model.Diagnostics{model.Errorf(model.Position{File: file, Line: line}, "invalid YAML: %s", match[2]).WithFix("correct the YAML")}
	}
	// Aliases can multiply a small file without end.
	t := &translator{file: file, line: 1, remainingBudget: 1<<22 + 16*len(data)}
	if err := decoder.Decode(&next); !errors.Is(err, io.EOF) && (err != nil || next.Content[0].Tag != "!!null") {
		t.reportError(&next, "keep one schema in the file", "there is more than one YAML document")
	}
	if t.translateNode(root.Content[0], 0); t.err != nil {
		return nil, model.AsDiagnostics(t.err)
	}
	pkg, diagnostics := ReadJSON(jsonscan.Document{File: file, Data: t.json})
	for i := range diagnostics {
		diagnostics[i].Column = 0
	}
	return pkg, diagnostics
}

// translator writes YAML as JSON that keeps everything on its line, so one reader and its positions serve both.
type translator struct {
	file                  string
	json                  []byte
	line, remainingBudget int
	err                   error
}

func (t *translator) translateNode(n *yaml.Node, depth int) {
	if !t.consumeBudget(n, depth) {
		return
	}
	// A block mapping starts at its first key, but a message about it belongs on the line of its own key.
	if n.Kind != yaml.MappingNode {
		t.advanceToLine(n)
	}
	switch n.Kind {
	case yaml.AliasNode:
		t.translateNode(n.Alias, depth+1)
	case yaml.MappingNode:
		t.json = append(t.json, '{')
		t.translateMembers(n, depth, nil)
		t.writeClosingBracket('}')
	case yaml.SequenceNode:
		t.json = append(t.json, '[')
		for _, element := range n.Content {
			t.translateNode(element, depth+1)
			t.json = append(t.json, ',')
		}
		t.writeClosingBracket(']')
	default:
		t.translateScalar(n)
	}
}

func (t *translator) consumeBudget(n *yaml.Node, depth int) bool {
	if t.remainingBudget -= 1 + len(n.Value) + len(n.Content); t.remainingBudget < 0 || depth > 4*model.MaxDepth {
		t.reportError(n, "use fewer levels and aliases", "the YAML nests too deeply, or its aliases expand to many times its size")
	}
	return t.err == nil
}

// translateMembers writes a mapping's own pairs, then those that it merges in with "<<" and that no earlier key has taken.
func (t *translator) translateMembers(n *yaml.Node, depth int, taken map[string]bool) {
	var merges []*yaml.Node
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		if key.Alias != nil {
			key = key.Alias
		}
		switch {
		case key.Tag == "!!merge":
			merges = append(merges, value)
		case key.Kind != yaml.ScalarNode:
			t.reportError(key, "use a string", "this key is a list or a mapping")
		case !taken[key.Value] && t.consumeBudget(key, depth):
			t.advanceToLine(key)
			t.writeQuotedString(key)
			t.json = append(t.json, ':')
			t.translateNode(value, depth+1)
			t.json = append(t.json, ',')
		}
	}
	if merges == nil && taken == nil {
		return
	}
	if taken == nil {
		taken = map[string]bool{}
	}
	for i := 0; i < len(n.Content); i += 2 {
		taken[n.Content[i].Value] = true
	}
	for _, merged := range merges {
		t.mergeMapping(merged, depth+1, taken)
	}
}

func (t *translator) mergeMapping(n *yaml.Node, depth int, taken map[string]bool) {
	switch {
	case !t.consumeBudget(n, depth):
	case n.Kind == yaml.AliasNode:
		t.mergeMapping(n.Alias, depth+1, taken)
	case n.Kind == yaml.MappingNode:
		t.translateMembers(n, depth, taken)
	case n.Kind == yaml.SequenceNode:
		for _, element := range n.Content {
			t.mergeMapping(element, depth+1, taken)
		}
	default:
		t.reportError(n, "merge a mapping", "%q cannot be merged", n.Value)
	}
}

func (t *translator) translateScalar(n *yaml.Node) {
	if n.Tag != "!!null" && n.Tag != "!!bool" && n.Tag != "!!int" && n.Tag != "!!float" {
		t.writeQuotedString(n)
		return
	}
	var value any
	err := n.Decode(&value)
	encoded, rejected := json.Marshal(value)
	if err != nil || rejected != nil {
		t.reportError(n, "put it in quotes", "%s is not a value that a schema can hold", n.Value)
	}
	t.json = append(t.json, encoded...)
}

func (t *translator) writeQuotedString(n *yaml.Node) {
	t.json, _ = jsontext.AppendQuote(t.json, n.Value) // The YAML parser has rejected invalid UTF-8.
}

func (t *translator) advanceToLine(n *yaml.Node) {
	for ; t.line < n.Line; t.line++ {
		t.json = append(t.json, '\n')
	}
}

func (t *translator) writeClosingBracket(bracket byte) {
	t.json = append(bytes.TrimSuffix(t.json, []byte{','}), bracket)
}

func (t *translator) reportError(n *yaml.Node, fix, format string, args ...any) {
	if t.err == nil {
		t.err = model.Errorf(model.Position{File: t.file, Line: n.Line, Column: n.Column}, format, args...).WithFix("%s", fix)
	}
}
