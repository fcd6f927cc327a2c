package scan

// findCommonJSExports returns the offset of each name that a script exports in CommonJS style, at any
// depth, so that a UMD wrapper hides none. An assignment to module.exports itself exports "default".
func (t *tokens) findCommonJSExports() map[string]int {
	offsets := map[string]int{}
	add := func(name string, index int) {
		if name != "__esModule" {
			offsets[name] = t.getStart(index)
		}
	}
	aliases := t.findExportsAliases()
	for i := range t.list {
		switch {
		case t.isModuleExports(i):
			t.visitMemberWrites(i-2, i, add)
			if t.getText(i+1) == "=" && !t.isObjectValue(i+2) {
				add("default", i)
			}
		case aliases[t.getText(i)] && t.getText(i-1) != ".":
			t.visitMemberWrites(i, i, add)
		}
	}
	return offsets
}

// isModuleExports reports whether the token at index i ends the expression module.exports.
func (t *tokens) isModuleExports(i int) bool {
	return t.getText(i) == "exports" && t.getText(i-1) == "." && t.getText(i-2) == "module"
}

// continuesOperand reports whether the token at index i is a member access or a call on the preceding token.
func (t *tokens) continuesOperand(i int) bool {
	next := t.getText(i)
	return next == "." || next == "?." || next == "[" || next == "(" || next == "=>"
}

// findExportsAliases returns the variables that refer to the exports object. Scopes are not tracked.
func (t *tokens) findExportsAliases() map[string]bool {
	aliases := map[string]bool{"exports": true}
	for i := range t.list {
		if !t.isModuleExports(i) || t.continuesOperand(i+1) {
			continue
		}
		for at := i - 4; at >= 0 && t.getText(at+1) == "=" && t.getKind(at) == wordToken && t.getText(at-1) != "."; at -= 2 {
			aliases[t.getText(at)] = true // api = module.exports
		}
		for at := i + 2; t.getText(at-1) == "=" && t.getKind(at) == wordToken && !t.continuesOperand(at+1); at += 2 {
			aliases[t.getText(at)] = true // module.exports = api
		}
	}
	return aliases
}

// isObjectValue reports whether the expression at index at is an object literal, or a variable initialized with one.
func (t *tokens) isObjectValue(at int) bool {
	for t.getKind(at) == wordToken && t.getText(at+1) == "=" {
		at += 2
	}
	if t.getKind(at) != wordToken || t.continuesOperand(at+1) {
		return t.getText(at) == "{"
	}
	for i := at - 1; i >= max(0, at-maxInitializerDistance); i-- {
		if t.getText(i) == t.getText(at) && t.getText(i-1) != "." && t.getText(i+1) == "=" {
			return t.getText(i+2) == "{"
		}
	}
	return false
}

// maxInitializerDistance limits, in tokens, the backward search of isObjectValue.
const maxInitializerDistance = 100_000

// visitMemberWrites visits each member written through the reference to the exports object at token indexes first to last.
func (t *tokens) visitMemberWrites(first, last int, visit func(name string, index int)) {
	callee := ""
	if t.getText(first-1) == "(" {
		callee = t.getText(first - 2)
	}
	switch next := t.getText(last + 1); {
	case next == "." && t.getText(last+3) == "=" && t.getText(last+2) != "prototype":
		if !t.isPlaceholder(last + 4) {
			visit(t.getText(last+2), last)
		}
	case next == "," && callee == "lazyLoad" && t.getText(last+2) == "[":
		for at := last + 3; t.getKind(at) == stringToken; at += 2 {
			visit(unquoteString(t.getText(at)), at)
		}
	case next == "[" && t.getKind(last+2) == stringToken && t.getText(last+4) == "=",
		next == "," && t.getKind(last+2) == stringToken && callee == "defineProperty":
		visit(unquoteString(t.getText(last+2)), last)
	case next == "," && (callee == "assign" || callee == "defineProperties"):
		limit := t.skipToken(first-1) - 1
		for at := last + 2; at < limit; at = t.findToken(",", at, limit) + 1 {
			if t.getText(at) == "{" {
				t.visitObjectKeys(at, visit)
			}
		}
	case next == ")" && t.getText(first-2) == ")" && t.getText(first-5) == "require":
		visit(FormatStarExport(unquoteString(t.getText(first-3))), last) // __exportStar(require("./a"), exports)
	case next == "=" && t.getText(last+2) == "{":
		t.visitObjectKeys(last+2, visit)
	}
}

// isPlaceholder reports whether the value at index at only declares an export, which a later statement must define.
func (t *tokens) isPlaceholder(at int) bool {
	return t.getText(at) == "void" || t.getText(at) == "null" && t.getText(at+1) == ";" ||
		// The compiler declares up to fifty exports in one chain of assignments.
		t.getText(at) == "exports" && t.getText(at+3) == "=" && t.getText(t.findToken(";", at, min(at+maxChainTokens, len(t.list)-1))-2) == "void"
}

const maxChainTokens = 256

// visitObjectKeys visits each key of the object literal that starts at the token index open.
func (t *tokens) visitObjectKeys(open int, visit func(name string, index int)) {
	limit := t.skipToken(open) - 1
	for start := open + 1; start < limit; {
		comma := t.findToken(",", start, limit)
		key := max(start, min(t.findToken(":", start, comma), t.findToken("(", start, comma))-1)
		switch {
		case t.getText(start) == "...":
			visit(FormatStarExport(t.getSpan(start+1, comma)), start)
		case t.getKind(key) == stringToken:
			visit(unquoteString(t.getText(key)), key)
		case t.getKind(key) == wordToken:
			visit(t.getText(key), key)
		}
		start = comma + 1
	}
}
