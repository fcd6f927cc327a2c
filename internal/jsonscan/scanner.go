// Package jsonscan reads large JSON documents token by token, with errors that carry a position.
package jsonscan

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"

	"encoding/json/jsontext"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// Document is the text of one JSON file.
type Document struct {
	File string
	Data []byte
}

// Span is a value's range in a document, in bytes.
type Span struct{ Start, End int }

// Whole returns the span of the entire document.
func (d Document) Whole() Span { return Span{0, len(d.Data)} }

// Position returns the line and column of a byte offset. It counts from the start, so it is for errors only.
func (d Document) Position(offset int) model.Position {
	before := d.Data[:min(offset, len(d.Data))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return model.Position{File: d.File, Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(line) + 1}
}

// Scanner reads one span. After its first error every read returns a zero value, so callers check Err once.
// A null reads as the zero value of whatever was expected.
type Scanner struct {
	doc           Document
	start         int
	buffer        bytes.Buffer
	decoder       jsontext.Decoder
	unquoteBuffer []byte
	err           error
}

// Reset points the scanner at a span. Duplicate keys are left for the caller to find, which is much cheaper.
func (s *Scanner) Reset(doc Document, span Span) {
	s.doc, s.start, s.err = doc, span.Start, nil
	// The decoder reads a bytes.Buffer in place.
	s.buffer = *bytes.NewBuffer(doc.Data[span.Start:span.End:span.End])
	s.decoder.Reset(&s.buffer, jsontext.AllowDuplicateNames(true))
}

// Err returns the first error.
func (s *Scanner) Err() error { return s.err }

// Offset returns where in the document the last token ended.
func (s *Scanner) Offset() int { return s.start + int(s.decoder.InputOffset()) }

// ReportError stops the scan with an error just after the last token.
func (s *Scanner) ReportError(fix, format string, args ...any) {
	if s.err == nil {
		s.err = model.Errorf(s.doc.Position(s.Offset()), format, args...).WithFix("%s", fix)
	}
}

// Peek returns the kind of the next token: one of `{}["0tfn`, or zero after an error.
func (s *Scanner) Peek() jsontext.Kind {
	if s.err != nil {
		return 0
	}
	kind := s.decoder.PeekKind()
	if kind == 0 {
		s.scanToken()
	}
	return kind
}

// ScanObject calls member for each key. The key is valid until member reads the value, which it must do.
func (s *Scanner) ScanObject(member func(key []byte)) {
	if !s.EnterContainer('{') {
		return
	}
	for s.HasMore() {
		if key := s.scanStringBytes(); s.err == nil {
			member(key)
		}
	}
	s.LeaveContainer()
}

// ScanArray calls element for each element, which must read it.
func (s *Scanner) ScanArray(element func()) {
	if !s.EnterContainer('[') {
		return
	}
	for s.HasMore() {
		element()
	}
	s.LeaveContainer()
}

// EnterContainer reads the '{' or '[' that opens a value, and reports whether there was one.
func (s *Scanner) EnterContainer(kind jsontext.Kind) bool {
	if !s.expectKind(kind) {
		return false
	}
	s.scanToken()
	return true
}

// HasMore reports whether the open object or array has more in it.
func (s *Scanner) HasMore() bool {
	kind := s.Peek()
	return kind != 0 && kind != '}' && kind != ']'
}

// LeaveContainer reads the end of the open object or array.
func (s *Scanner) LeaveContainer() {
	if s.HasMore() {
		s.ReportError("remove the rest", "there are more values here than expected")
	}
	s.scanToken()
}

// End fails unless the span has been read to its end.
func (s *Scanner) End() {
	if _, err := s.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		s.ReportError("keep one JSON document in the file", "there is more text after the JSON document")
	}
}

// String reads a string.
func (s *Scanner) String() string { return string(s.Bytes()) }

// Text reads a string of prose, normalised as every source is.
func (s *Scanner) Text() string { return text.Normalize(s.String()) }

// Bytes reads a string without copying it. The result is valid until the next read.
func (s *Scanner) Bytes() []byte {
	if !s.expectKind('"') {
		return nil
	}
	return s.scanStringBytes()
}

// Bool reads true or false.
func (s *Scanner) Bool() bool {
	kind := s.Peek()
	if kind == 'f' || s.expectKind('t') {
		s.scanToken()
	}
	return kind == 't'
}

// Count reads a whole number that is not negative.
func (s *Scanner) Count() int {
	if !s.expectKind('0') {
		return 0
	}
	raw := s.Raw()
	n, err := strconv.Atoi(string(raw))
	if err != nil || n < 0 {
		s.ReportError("write a whole number", "%s is not a whole number from zero up", raw)
	}
	return n
}

// Raw reads any value and returns its text, which is valid until the next read.
func (s *Scanner) Raw() jsontext.Value {
	if s.err != nil {
		return nil
	}
	raw, err := s.decoder.ReadValue()
	s.recordError(err)
	return raw
}

// Skip passes over any value and returns its span, so that another scanner can read it.
func (s *Scanner) Skip() Span {
	size := len(s.Raw())
	return Span{s.Offset() - size, s.Offset()}
}

func (s *Scanner) scanStringBytes() []byte {
	quoted := s.Raw()
	if len(quoted) < 2 {
		return nil
	}
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	var err error
	s.unquoteBuffer, err = jsontext.AppendUnquote(s.unquoteBuffer[:0], quoted)
	s.recordError(err)
	return s.unquoteBuffer
}

var kindNames = map[jsontext.Kind]string{
	'{': "an object", '[': "an array", '"': "a string", '0': "a number", 't': "true or false", 'f': "true or false",
	'}': "the end of an object", ']': "the end of an array",
}

// expectKind reports whether the next value is of that kind. It reads a null, and fails on anything else.
func (s *Scanner) expectKind(expected jsontext.Kind) bool {
	switch actual := s.Peek(); actual {
	case expected:
		return true
	case 'n', 0:
		s.scanToken()
	default:
		s.scanToken()
		s.ReportError("write "+kindNames[expected]+" here", "expected %s and found %s", kindNames[expected], kindNames[actual])
	}
	return false
}

func (s *Scanner) scanToken() {
	if s.err == nil {
		_, err := s.decoder.ReadToken()
		s.recordError(err)
	}
}

func (s *Scanner) recordError(err error) {
	if err == nil {
		return
	}
	offset, fix := s.Offset(), "correct the JSON, or export the file again"
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = s.start+int(syntax.ByteOffset), syntax.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		err, fix = errors.New("the file ends too soon"), "it may have been cut short: export it again"
	}
	s.err = model.Errorf(s.doc.Position(offset), "invalid JSON: %v", err).WithFix("%s", fix)
}
