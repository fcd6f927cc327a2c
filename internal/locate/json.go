package locate

import (
	"bytes"
	"encoding/json/jsontext"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/xmaps"
	"github.com/schemagen/schemagen/model"
)

// fieldContainers are the keys, in a Terraform dump or a Pulumi schema, of the objects whose keys are fields.
var fieldContainers = []string{"attributes", "block_types", "inputProperties", "properties", "variables"}

type jsonFile struct {
	content      []byte
	lines        lineIndex
	declarations map[model.Position]*jsonField
	// ownerOffsets maps "DUMP_KEY/NAME" to the end of that key in a Terraform dump.
	ownerOffsets map[string]int
}

// jsonField is a field with the fields inside it.
type jsonField struct {
	line     int
	children map[string]*jsonField
}

// findOwner returns the offset that follows the key of an owner in a Terraform dump, or 0.
func (f *jsonFile) findOwner(owner *model.Owner) int {
	// The keys are "provider_schemas", the provider's address, the kind and the name.
	const ownerDepth = 4
	if f.ownerOffsets == nil {
		f.ownerOffsets = map[string]int{}
		decoder := jsontext.NewDecoder(bytes.NewReader(f.content), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
			kind, length := decoder.StackIndex(decoder.StackDepth())
			if isKey := token.Kind() == '"' && kind == '{' && length%2 == 1; !isKey || decoder.StackDepth() < ownerDepth-1 {
				continue
			}
			keys := slices.Collect(decoder.StackPointer().Tokens())
			f.ownerOffsets[strings.Join(keys[ownerDepth-2:], "/")] = int(decoder.InputOffset())
			if len(keys) == ownerDepth && decoder.SkipValue() != nil {
				break
			}
		}
	}
	return f.ownerOffsets[strings.TrimSuffix(owner.Kind.Info().DumpKey+"/"+owner.Name, "/")]
}

func (f *jsonFile) findLine(declaration model.Position, path []string) int {
	field := xmaps.GetOrCreate(&f.declarations, declaration, func() *jsonField { return f.parseDeclaration(declaration) })
	for _, name := range path {
		if field.children[name] == nil {
			break
		}
		field = field.children[name]
	}
	return field.line
}

// parseDeclaration reads the first object that starts at or after a position.
func (f *jsonFile) parseDeclaration(declaration model.Position) *jsonField {
	root := &jsonField{line: declaration.Line}
	if declaration.Line > len(f.lines) {
		return root
	}
	start := min(f.lines[declaration.Line-1]+max(declaration.Column-1, 0), len(f.content))
	start += max(bytes.IndexByte(f.content[start:], '{'), 0)
	decoder := jsontext.NewDecoder(bytes.NewReader(f.content[start:]), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var readValue func(parent *jsonField, isContainer bool) bool
	readValue = func(parent *jsonField, isContainer bool) bool {
		token, err := decoder.ReadToken()
		kind := token.Kind()
		if err != nil || kind != '{' && kind != '[' {
			return err == nil
		}
		for decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
			// An object inside an array is the second element of the type ["object", {…}].
			child, holdsFields := parent, kind == '['
			if kind == '{' {
				key, err := decoder.ReadToken()
				if err != nil {
					return false
				}
				if holdsFields = !isContainer && slices.Contains(fieldContainers, key.String()); isContainer {
					child = parent.addChild(key.String(), f.lines.getLine(start+int(decoder.InputOffset())))
				}
			}
			if !readValue(child, holdsFields) {
				return false
			}
		}
		_, err = decoder.ReadToken()
		return err == nil
	}
	readValue(root, false)
	return root
}

// addChild keeps the first declaration of a name that is both an input and an output.
func (f *jsonField) addChild(name string, line int) *jsonField {
	return xmaps.GetOrCreate(&f.children, name, func() *jsonField { return &jsonField{line: line} })
}
