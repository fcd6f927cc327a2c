package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf16"
)

// ValidateUTF16 returns an error if content has a UTF-16 byte-order mark and is
// not well-formed UTF-16. [Decode] would replace the malformed part without notice.
func ValidateUTF16(content []byte) error {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(content, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(content, []byte("\x00\x00\xfe\xff")):
		return errors.New("the encoding is UTF-32, which is not supported")
	case bytes.HasPrefix(content, []byte("\xff\xfe")):
		order = binary.LittleEndian
	case bytes.HasPrefix(content, []byte("\xfe\xff")):
		order = binary.BigEndian
	default:
		return nil
	}
	if len(content)%2 != 0 {
		return errors.New("malformed UTF-16: the number of bytes is odd")
	}
	for offset := 2; offset < len(content); offset += 2 {
		switch unit := rune(order.Uint16(content[offset:])); {
		case unit == 0x0a00 || unit == 0xfffe:
			return fmt.Errorf("malformed UTF-16: the byte order changes before byte %d", offset)
		case !utf16.IsSurrogate(unit):
		case offset+4 <= len(content) && utf16.DecodeRune(unit, rune(order.Uint16(content[offset+2:]))) != unicode.ReplacementChar:
			offset += 2
		default:
			return fmt.Errorf("malformed UTF-16: unpaired surrogate at byte %d", offset)
		}
	}
	return nil
}
