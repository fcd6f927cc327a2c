package plugin

import (
	"cmp"
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"strconv"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/schemagen/schemagen/model"
)

// Initialize requests the schema, which must precede every other call unless [Dump.IsSchemaOptional] is true.
func (c *Client) Initialize(ctx context.Context) error {
	_, err := c.invokeMethod(ctx, schemaMethod, nil)
	return err
}

// Dump is a provider's whole schema.
type Dump struct {
	// JSON has the form of "terraform providers schema -json".
	JSON []byte
	// IsSchemaOptional indicates that a new process of the provider needs no [Client.Initialize].
	IsSchemaOptional bool
}

var schemaMethod = method{"GetSchema", "GetProviderSchema"}

// GetDump returns the provider's schema, under address.
func (c *Client) GetDump(ctx context.Context, address string) (*Dump, error) {
	schemas, err := c.invokeMethod(ctx, schemaMethod, nil)
	if err != nil {
		return nil, err
	}
	identities, err := c.invokeMethod(ctx, method{"GetResourceIdentitySchemas", "GetResourceIdentitySchemas"}, nil)
	if err != nil && status.Code(err) != codes.Unimplemented {
		return nil, err
	}
	if text := cmp.Or(decodeReply(schemas, 4).ErrorText(), decodeReply(identities, 2).ErrorText()); text != "" {
		return nil, errors.New(text)
	}
	dump := &Dump{IsSchemaOptional: schemas.getField(6).bytes.getField(2).integer != 0}
	dump.JSON, err = transcodeDump(c.Protocol, address, schemas, identities)
	return dump, err
}

// transcoder writes schema messages as JSON, so that a binary and its dump go through one reader.
type transcoder struct {
	protocol int
	json     []byte
	depth    int
	err      error
}

// member maps one field of a message to a member of a JSON object.
type member struct {
	key        string
	writeValue func(*transcoder, wireField)
}

type memberTable map[protowire.Number]member

func transcodeDump(protocol int, address string, schemas, identities message) ([]byte, error) {
	t := &transcoder{protocol: protocol, json: make([]byte, 0, 3*len(schemas))}
	t.json = append(t.json, `{"format_version":"1.0","provider_schemas":{`...)
	t.writeKey(address)
	t.json = append(t.json, '{')
	t.writeMembers(schemas, memberTable{1: {"provider", (*transcoder).writeSchema}})
	sections := []struct {
		kind   model.OwnerKind
		reply  message
		number protowire.Number
		write  func(message)
	}{
		{model.Resource, schemas, 2, t.writeSchemaMessage},
		{model.DataSource, schemas, 3, t.writeSchemaMessage},
		{model.Function, schemas, 7, t.writeFunction},
		{model.Ephemeral, schemas, 8, t.writeSchemaMessage},
		{model.ListResource, schemas, 9, t.writeSchemaMessage},
		{model.StateStore, schemas, 10, t.writeSchemaMessage},
		{model.Action, schemas, 11, func(action message) { t.writeSchema(action.getField(1)) }},
		{model.Identity, identities, 1, t.writeIdentity},
	}
	for _, section := range sections {
		t.writeNamedMessage(section.kind.Info().DumpKey, section.reply, section.number, func(entry message) { section.write(entry.getField(2).bytes) })
	}
	return append(t.json, "}}}"...), t.err
}

func (t *transcoder) writeSchema(f wireField) { t.writeSchemaMessage(f.bytes) }

func (t *transcoder) writeSchemaMessage(schema message) {
	t.writeObject(schema, memberTable{1: {"version", (*transcoder).writeInteger}, 2: {"block", (*transcoder).writeBlock}})
}

// The tables that do not refer to themselves.
var (
	blockMembers = memberTable{
		4: {"description", (*transcoder).writeString}, 6: {"deprecated", (*transcoder).writeBool}, 7: {"deprecation_message", (*transcoder).writeString},
	}
	nestingMembers = memberTable{
		3: {"nesting_mode", (*transcoder).writeNestingMode}, 4: {"min_items", (*transcoder).writeInteger}, 5: {"max_items", (*transcoder).writeInteger},
	}
	attributeMembers = memberTable{
		2: {"type", (*transcoder).writeType}, 3: {"description", (*transcoder).writeString}, 4: {"required", (*transcoder).writeBool},
		5: {"optional", (*transcoder).writeBool}, 6: {"computed", (*transcoder).writeBool}, 7: {"sensitive", (*transcoder).writeBool},
		9: {"deprecated", (*transcoder).writeBool},
	}
	attributeMembersByProtocol = map[int]memberTable{
		5: {10: {"write_only", (*transcoder).writeBool}, 11: {"deprecation_message", (*transcoder).writeString}},
		6: {11: {"write_only", (*transcoder).writeBool}, 12: {"deprecation_message", (*transcoder).writeString}},
	}
	identityAttributeMembers = memberTable{
		2: {"type", (*transcoder).writeType}, 3: {"required_for_import", (*transcoder).writeBool},
		4: {"optional_for_import", (*transcoder).writeBool}, 5: {"description", (*transcoder).writeString},
	}
	parameterMembers = memberTable{
		1: {"name", (*transcoder).writeString}, 2: {"type", (*transcoder).writeType},
		3: {"is_nullable", (*transcoder).writeBool}, 5: {"description", (*transcoder).writeString},
	}
	functionMembers = memberTable{
		2: {"variadic_parameter", func(t *transcoder, f wireField) { t.writeObject(f.bytes, parameterMembers) }},
		3: {"return_type", func(t *transcoder, f wireField) { t.writeType(f.bytes.getField(1)) }},
		4: {"summary", (*transcoder).writeString}, 5: {"description", (*transcoder).writeString}, 7: {"deprecation_message", (*transcoder).writeString},
	}
)

func (t *transcoder) writeBlock(f wireField) {
	t.json = append(t.json, '{')
	t.writeMembers(f.bytes, blockMembers)
	t.writeNamedMessage("attributes", f.bytes, 2, t.writeAttribute)
	t.writeNamedMessage("block_types", f.bytes, 3, func(nested message) {
		t.json = append(t.json, `{"block":`...)
		t.writeBlock(nested.getField(2))
		t.writeMembers(nested, nestingMembers)
		t.json = append(t.json, '}')
	})
	t.json = append(t.json, '}')
}

func (t *transcoder) writeAttribute(attribute message) {
	t.json = append(t.json, '{')
	t.writeMembers(attribute, attributeMembers)
	t.writeMembers(attribute, attributeMembersByProtocol[t.protocol])
	if nested := attribute.getField(10); t.protocol == 6 && nested.number != 0 {
		t.writeKey("nested_type")
		t.json = append(t.json, '{')
		t.writeMembers(nested.bytes, nestingMembers)
		t.writeNamedMessage("attributes", nested.bytes, 1, t.writeAttribute)
		t.json = append(t.json, '}')
	}
	t.json = append(t.json, '}')
}

func (t *transcoder) writeIdentity(identity message) {
	t.json = fmt.Appendf(t.json, `{"version":%d`, identity.getField(1).integer)
	t.writeNamedMessage("attributes", identity, 2, func(attribute message) { t.writeObject(attribute, identityAttributeMembers) })
	t.json = append(t.json, '}')
}

func (t *transcoder) writeFunction(function message) {
	t.json = append(t.json, `{"parameters":[`...)
	for parameter := range function.getRepeatedField(1) {
		t.writeSeparator()
		t.writeObject(parameter, parameterMembers)
	}
	t.json = append(t.json, ']')
	t.writeMembers(function, functionMembers)
	t.json = append(t.json, '}')
}

// writeNamedMessage writes a repeated field as an object. The key of each element is its field 1.
func (t *transcoder) writeNamedMessage(key string, parent message, number protowire.Number, write func(message)) {
	if t.depth > 2*model.MaxDepth {
		t.err = fmt.Errorf("the schema nests deeper than the limit of %d levels", model.MaxDepth)
		return
	}
	t.depth++
	t.writeKey(key)
	t.json = append(t.json, '{')
	for element := range parent.getRepeatedField(number) {
		t.writeKey(element.getString(1))
		write(element)
	}
	t.json = append(t.json, '}')
	t.depth--
}

func (t *transcoder) writeObject(m message, members memberTable) {
	t.json = append(t.json, '{')
	t.writeMembers(m, members)
	t.json = append(t.json, '}')
}

func (t *transcoder) writeMembers(m message, members memberTable) {
	for field := range m.iterateFields() {
		if member, found := members[field.number]; found {
			t.writeKey(member.key)
			member.writeValue(t, field)
		} else if field.number == 0 {
			t.err = errMalformed
		}
	}
}

func (t *transcoder) writeSeparator() {
	if last := t.json[len(t.json)-1]; last != '{' && last != '[' {
		t.json = append(t.json, ',')
	}
}

func (t *transcoder) writeKey(key string) {
	t.writeSeparator()
	t.json, _ = jsontext.AppendQuote(t.json, key) // Invalid UTF-8 becomes U+FFFD, as in a dump.
	t.json = append(t.json, ':')
}

func (t *transcoder) writeString(f wireField) { t.json, _ = jsontext.AppendQuote(t.json, f.bytes) }

func (t *transcoder) writeBool(f wireField) { t.json = strconv.AppendBool(t.json, f.integer != 0) }

func (t *transcoder) writeInteger(f wireField) {
	t.json = strconv.AppendInt(t.json, int64(f.integer), 10)
}

// writeType copies a type, which the protocol carries as JSON.
func (t *transcoder) writeType(f wireField) {
	if !jsontext.Value(f.bytes).IsValid() {
		t.err = fmt.Errorf("the schema has the invalid type %q", f.bytes)
	}
	t.json = append(t.json, f.bytes...)
}

var nestingModes = map[uint64]string{1: "single", 2: "list", 3: "set", 4: "map", 5: "group"}

func (t *transcoder) writeNestingMode(f wireField) {
	t.json = strconv.AppendQuote(t.json, nestingModes[f.integer])
}
