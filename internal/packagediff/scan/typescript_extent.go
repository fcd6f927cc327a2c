package scan

// This file finds where a TypeScript type or expression ends, with or without semicolons.

func (t *tokens) skipSeparator(at, limit int) int {
	if at < limit && (t.getText(at) == ";" || t.getText(at) == ",") {
		return at + 1
	}
	return min(at, limit)
}

// requiresContinuation reports whether a token cannot be the last of a type or an expression.
func (t *tokens) requiresContinuation(i int) bool {
	switch text := t.getText(i); text {
	case "=>", "==", "extends", "implements", "keyof", "typeof", "is", "new":
		return true
	default:
		return isOneOf(text, "=:|&,.?<*/")
	}
}

// startsStatement reports whether a line break before a token ends what came before.
func (t *tokens) startsStatement(i int) bool {
	if !t.list[i].startsLine || t.requiresContinuation(i-1) {
		return false
	}
	text := t.getText(i)
	return t.getKind(i) != punctuationToken && text != "extends" && text != "implements" || text == "[" || text == "@" || text == "("
}

// findStatementEnd returns the first token after an expression or a statement.
func (t *tokens) findStatementEnd(from, limit int, commaEnds bool) int {
	for at := from; at < limit; at = t.skipToken(at) {
		if text := t.getText(at); text == ";" || commaEnds && text == "," || at > from && t.startsStatement(at) {
			return at
		}
	}
	return limit
}

// findTypeEnd returns the first token after a type, or after a list of them unless commaEnds is set.
func (t *tokens) findTypeEnd(from, limit int, commaEnds bool) int {
	angles := 0
	for at := from; at < limit; at = t.skipToken(at) {
		switch text := t.getText(at); {
		case text == "<":
			angles++
		case text == ">":
			angles--
		case text == ";":
			return at
		case angles > 0:
		case text == "=", text == "," && commaEnds, text == "{" && !t.requiresContinuation(at-1), at > from && t.startsStatement(at):
			return at
		}
	}
	return limit
}

// findTypeParametersEnd returns the token after "<...>", or from when none start there.
func (t *tokens) findTypeParametersEnd(from, limit int) int {
	if t.getText(from) != "<" {
		return from
	}
	for at, angles := from, 0; at < limit; at = t.skipToken(at) {
		switch t.getText(at) {
		case "<":
			angles++
		case ">":
			if angles--; angles == 0 {
				return at + 1
			}
		}
	}
	return limit
}
