package plugin

import (
	"errors"
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protocol buffer. The protocol's few messages are read and written by
// field number, which saves every command the start-up cost of generated descriptors.
type message []byte

// wireField is one field of a message: a varint in integer, or length-delimited content in bytes.
type wireField struct {
	number  protowire.Number
	integer uint64
	bytes   message
}

var errMalformed = errors.New("the provider's reply is not a valid protocol buffer")

// iterateFields iterates over m. At malformed content it yields a field of number 0, which no valid field has, and stops.
func (m message) iterateFields() iter.Seq[wireField] {
	return func(yield func(wireField) bool) {
		for rest := m; len(rest) > 0; {
			number, wireType, length := protowire.ConsumeField(rest)
			if length < 0 {
				yield(wireField{})
				return
			}
			field, content := wireField{number: number}, rest[protowire.SizeTag(number):length]
			switch wireType {
			case protowire.VarintType:
				field.integer, _ = protowire.ConsumeVarint(content)
			case protowire.BytesType:
				field.bytes, _ = protowire.ConsumeBytes(content)
			}
			if !yield(field) {
				return
			}
			rest = rest[length:]
		}
	}
}

// getRepeatedField iterates over the length-delimited fields of one number.
func (m message) getRepeatedField(number protowire.Number) iter.Seq[message] {
	return func(yield func(message) bool) {
		for field := range m.iterateFields() {
			if field.number == number && !yield(field.bytes) {
				return
			}
		}
	}
}

// getField returns the first field of that number, or the zero field.
func (m message) getField(number protowire.Number) wireField {
	for field := range m.iterateFields() {
		if field.number == number {
			return field
		}
	}
	return wireField{}
}

func (m message) getString(number protowire.Number) string { return string(m.getField(number).bytes) }

func (m message) appendBytes(number protowire.Number, content []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, number, protowire.BytesType), content)
}

func (m message) appendString(number protowire.Number, content string) message {
	return protowire.AppendString(protowire.AppendTag(m, number, protowire.BytesType), content)
}

func (m message) appendInteger(number protowire.Number, value uint64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, number, protowire.VarintType), value)
}

// appendNestedMessage appends a message whose only field, number 1, is content: a DynamicValue's MessagePack or a RawState's JSON.
func (m message) appendNestedMessage(number protowire.Number, content []byte) message {
	return m.appendBytes(number, message(nil).appendBytes(1, content))
}

// rawCodec passes messages through gRPC unchanged.
type rawCodec struct{}

func (rawCodec) Name() string { return "proto" }

func (rawCodec) Marshal(value any) ([]byte, error) { return value.(message), nil }

func (rawCodec) Unmarshal(data []byte, value any) error {
	*value.(*message) = data
	for field := range message(data).iterateFields() {
		if field.number == 0 {
			return errMalformed
		}
	}
	return nil
}
