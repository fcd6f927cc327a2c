package textdiff

// maxWordBytes bounds the text whose words are compared. A longer one is a single edit.
const maxWordBytes = 1 << 16

// DiffWords finds the words that differ between two short texts. The edits count bytes.
// A word is a name, a number with its dots, a run of spaces, or any other single byte.
func DiffWords(before, after string) []Edit {
	if len(before)+len(after) > maxWordBytes {
		return []Edit{{0, len(before), 0, len(after)}}
	}
	oldWords, newWords := splitWords(before), splitWords(after)
	found := computeEdits(matchLines(oldWords, newWords))
	oldOffset, newOffset := computeOffsets(oldWords), computeOffsets(newWords)
	for i, e := range found {
		found[i] = Edit{oldOffset(e.Old), oldOffset(e.OldEnd), newOffset(e.New), newOffset(e.NewEnd)}
	}
	return found
}

// computeOffsets returns a function from the index of a word to that of its first byte. Calls must not go back.
func computeOffsets(words []string) func(int) int {
	passed, offset := 0, 0
	return func(index int) int {
		for ; passed < index; passed++ {
			offset += len(words[passed])
		}
		return offset
	}
}

func splitWords(text string) []string {
	words := make([]string, 0, len(text)/3+1)
	for text != "" {
		n := MeasureWord(text)
		words, text = append(words, text[:n]), text[n:]
	}
	return words
}

// MeasureWord returns the length of the word that starts a text, which must not be empty.
func MeasureWord(text string) int {
	n := 1
	switch first := text[0]; {
	case first == ' ':
		for n < len(text) && text[n] == ' ' {
			n++
		}
	case IsIdentifierByte(first):
		for n < len(text) && (IsIdentifierByte(text[n]) || text[n] == '.' && n+1 < len(text) && isDigit(text[n-1]) && isDigit(text[n+1])) {
			n++
		}
	}
	return n
}

// IsIdentifierByte reports whether a byte can be part of a name or a number.
func IsIdentifierByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' || c >= 0x80
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
