package scan

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

type typeScriptScanner struct {
	*tokens
	*cursor
	// isAmbient marks a declaration file, where a namespace exports all that it holds.
	isAmbient bool
	depth     int
	// exportedNames holds the local names that an "export { ... }" makes public.
	exportedNames map[string]bool
	// bareExports holds the names that an "export { ... }" gives as they are, which may be imports.
	bareExports []string
	file        *File
}

// declaration is the start of a statement or a member: its tokens from "from" to "at" are modifiers.
type declaration struct {
	owner *Symbol
	// limit is the token that closes the owner.
	startIndex, index, limit int
	modifiers                []string
}

func (d *declaration) hasModifier(modifier string) bool {
	return slices.Contains(d.modifiers, modifier)
}

func scanTypeScript(c *cursor, file *File, name string) {
	s := &typeScriptScanner{tokens: c.lexContent(TypeScript), cursor: c, isAmbient: isDeclarationFile(name), exportedNames: map[string]bool{}, file: file}
	file.IsMalformed = s.isUnbalanced || s.exceedsParserLimits()
	if extension := path.Ext(name); extension == ".js" || extension == ".cjs" {
		file.CommonJSExports = s.findCommonJSExports()
	}
	s.scanBlock(&file.Symbol, 0, len(s.list)-1, s.scanStatement)
	declared := map[string]bool{}
	for _, member := range file.Members {
		member.IsPublic = member.IsPublic || s.exportedNames[member.Name]
		declared[member.Name] = true
	}
	for _, name := range s.bareExports {
		if !declared[name] {
			file.addMember(Export, name, true).Key = "export " + name
		}
	}
}

var typeScriptModifiers = []string{
	"export", "declare", "default", "abstract", "async", "static", "readonly", "public", "private", "protected", "override", "get", "set",
}

// scanBlock reads declarations. Each call of read returns the token after one, or its start when there is none.
func (s *typeScriptScanner) scanBlock(owner *Symbol, from, limit int, read func(*declaration) int) {
	s.depth++
	for from < limit && s.depth < maxDepth && s.isWithinLimits(owner) {
		d := declaration{owner: owner, startIndex: from, index: from, limit: limit}
		for d.index+1 < limit && slices.Contains(typeScriptModifiers, s.getText(d.index)) &&
			(s.getKind(d.index+1) != punctuationToken || isOneOf(s.getText(d.index+1), "[*{")) {
			d.modifiers = append(d.modifiers, s.getText(d.index))
			d.index++
		}
		next := read(&d)
		if next <= from {
			next = s.skipSeparator(max(s.skipToken(d.index), s.findStatementEnd(d.index, limit, false)), limit)
			s.assignText(&s.findOwningSymbol(&d).Body, s.getEnd(next-1))
		}
		from = min(next, limit)
		s.assignText(&owner.Body, s.getEnd(from-1))
	}
	s.depth--
}

// findOwningSymbol returns the symbol that a statement belongs to. A compiler follows a class with statements such as "exports.A = A".
func (s *typeScriptScanner) findOwningSymbol(d *declaration) *Symbol {
	name := s.getText(d.index)
	if name == "exports" {
		name = s.getText(d.index + 2)
	}
	if n := len(d.owner.Members); n > 0 && d.owner.Members[n-1].Name == name {
		return d.owner.Members[n-1]
	}
	return d.owner
}

// declareSymbol adds a symbol, whose documentation is the last doc comment above it, and the one before if that is only a deprecation.
func (s *typeScriptScanner) declareSymbol(d *declaration, kind Kind, name string) *Symbol {
	public := !d.hasModifier("private") && !strings.HasPrefix(name, "#")
	if d.owner.Kind == Module || d.owner.Kind == Namespace {
		public = d.hasModifier("export") || s.isAmbient && (d.owner.Kind == Namespace || kind == Namespace)
	}
	symbol := d.owner.addMember(kind, name, public)
	symbol.Offset = s.getStart(d.startIndex)
	if s.offset == 0 && !strings.Contains(s.content[:s.getStart(d.startIndex)], "/**") {
		s.assignText(&d.owner.Body, s.getStart(d.startIndex)) // The file's heading.
	}
	if gap := s.content[min(s.offset, s.getStart(d.startIndex)):s.getStart(d.startIndex)]; strings.Contains(gap, "/**") {
		start := strings.LastIndex(gap, "/**")
		if earlier := strings.LastIndex(gap[:start], "/**"); earlier >= 0 && strings.HasPrefix(gap[start:], "/** @deprecated") {
			start = earlier
		}
		s.assignText(&symbol.Body, s.offset+strings.LastIndex("\n"+gap[:start], "\n"))
		s.assignText(&symbol.Docs, s.getStart(d.startIndex))
	}
	s.assignText(&symbol.Body, s.getStart(d.startIndex))
	symbol.IsDeprecated = containsText(symbol.Docs, "@deprecated")
	for _, trait := range []string{"default", "abstract", "static", "protected"} {
		if d.hasModifier(trait) {
			symbol.Modifiers += trait + " "
		}
	}
	if d.hasModifier("static") {
		symbol.Key = "static " + name
	}
	return symbol
}

var typeScriptContainers = map[string]Kind{"class": Class, "interface": Interface, "enum": Enum, "namespace": Namespace, "module": Namespace}

func (s *typeScriptScanner) scanStatement(d *declaration) int {
	if s.getText(d.index) == "const" && s.getText(d.index+1) == "enum" || s.getText(d.index) == "type" && s.getKind(d.index+1) == punctuationToken && d.hasModifier("export") {
		d.index++
	}
	keyword, name := s.getText(d.index), d.index+1
	if keyword == "function" && s.getText(name) == "*" {
		name++
	}
	switch {
	case name >= d.limit:
	case keyword == "export" && s.getText(name) == "=":
		s.exportedNames[s.getText(name+1)] = true
	case d.hasModifier("default") && s.getText(name) == ";":
		s.exportedNames[keyword] = true
	case d.hasModifier("export") && (keyword == "*" || keyword == "{"):
		s.scanExports(d)
	case keyword == "function" && s.getKind(name) == punctuationToken:
		return s.scanCallable(s.declareSymbol(d, Function, "default"), name, d.limit)
	case s.getKind(name) == punctuationToken:
	case keyword == "function":
		return s.scanCallable(s.declareSymbol(d, Function, s.getText(name)), name+1, d.limit)
	case typeScriptContainers[keyword] != "":
		return s.scanContainer(d, typeScriptContainers[keyword], name)
	case keyword == "type":
		return s.scanAlias(d, name)
	case keyword == "var" && !d.hasModifier("export") && s.getText(name)[0] == '_':
		// The compiler's temporary variables differ between builds.
	case keyword == "const" || keyword == "let" || keyword == "var":
		return s.scanValue(s.declareSymbol(d, Variable, s.getText(name)), name+1, d.limit)
	}
	return d.startIndex
}

// scanExports declares the names in "export * from", "export * as x from" and "export { a as b }".
func (s *typeScriptScanner) scanExports(d *declaration) {
	next := s.skipToken(d.index)
	module := unquoteString(s.getText(next + 1))
	switch {
	case s.getText(d.index) == "*" && s.getText(next) == "as":
		d.owner.addMember(Export, s.getText(next+1), true)
	case s.getText(d.index) == "*":
		d.owner.addMember(Export, FormatStarExport(module), true)
		s.file.Imports[FormatStarExport(module)] = module
	}
	for at := d.index + 1; at < next-1; at++ {
		comma := s.findToken(",", at, next-1)
		local, public := s.getText(max(at, s.findToken("as", at, comma)-1)), s.getText(comma-1)
		s.file.Imports[public] = module
		if s.exportedNames[local] = s.exportedNames[local] || s.getText(next) != "from"; local != public || s.getText(next) == "from" {
			d.owner.addMember(Export, public, true).Key = "export " + public
		} else {
			s.bareExports = append(s.bareExports, public)
		}
		at = comma
	}
}

func (s *typeScriptScanner) scanContainer(d *declaration, kind Kind, name int) int {
	nameEnd := name + 1
	for nameEnd+1 < d.limit && s.getText(nameEnd) == "." {
		nameEnd += 2
	}
	open := s.findTypeEnd(nameEnd, d.limit, false)
	if s.getText(open) != "{" {
		s.assignText(&d.owner.Body, s.getEnd(open-1))
		return open
	}
	symbol := s.declareSymbol(d, kind, unquoteString(s.getSpan(name, nameEnd)))
	if kind == Namespace {
		symbol.Key = "namespace " + symbol.Name
	}
	heritage := s.findTypeParametersEnd(nameEnd, open)
	symbol.Modifiers, symbol.Type = symbol.Modifiers+s.getSpan(nameEnd, heritage), s.getSpan(heritage, open)
	return s.scanMembers(symbol, open)
}

// scanMembers reads what is in a pair of braces, and returns the token after them.
func (s *typeScriptScanner) scanMembers(symbol *Symbol, open int) int {
	read, next := s.scanMember, s.skipToken(open)
	if symbol.Kind == Namespace {
		read = s.scanStatement
	}
	s.assignText(&symbol.Signature, s.getEnd(open))
	s.scanBlock(symbol, open+1, next-1, read)
	s.assignText(&symbol.Body, s.getEnd(next-1))
	if symbol.Kind == Enum {
		assignEnumValues(symbol)
	}
	return next
}

// assignEnumValues gives a value to each member of an enum that counts on from the one before it.
func assignEnumValues(enum *Symbol) {
	next := 0
	for _, member := range enum.Members {
		if member.Value == "" && !containsText(member.Signature, "=") && !containsText(member.Signature, ":") {
			member.Value = strconv.Itoa(next)
		}
		if value, err := strconv.Atoi(member.Value); err == nil {
			next = value + 1
		}
	}
}

func (s *typeScriptScanner) scanAlias(d *declaration, name int) int {
	symbol := s.declareSymbol(d, Type, s.getText(name))
	symbol.Key = "type " + symbol.Name
	equals := s.findTypeParametersEnd(name+1, d.limit)
	stop := s.findTypeEnd(min(equals+1, d.limit), d.limit, true)
	symbol.Modifiers += s.getSpan(name+1, equals)
	if s.isObject(equals+1, stop) {
		symbol.Kind = Interface
		s.scanMembers(symbol, equals+1)
	} else {
		symbol.Type = s.getSpan(equals+1, stop)
	}
	return s.finishDeclaration(&symbol.Signature, stop, d.limit)
}

func (s *typeScriptScanner) isObject(from, to int) bool {
	return from < to && s.getText(from) == "{" && s.skipToken(from) == to
}

func (s *typeScriptScanner) scanMember(d *declaration) int {
	at := d.index
	if s.getText(at) == "*" && at+1 < d.limit {
		at++
	}
	name, next := s.getSpan(at, s.skipToken(at)), s.skipToken(at)
	switch first := s.getText(at); {
	case first == "(" || first == "<":
		name, next = "()", at
	case s.getKind(at) == stringToken:
		name = unquoteString(name)
	case s.getKind(at) == punctuationToken && first != "[":
		return d.startIndex
	}
	optional := s.getText(next) == "?"
	if optional || s.getText(next) == "!" {
		next++
	}
	symbol := s.declareSymbol(d, Field, name)
	symbol.IsRequired = !optional && (d.owner.Kind == Interface || d.hasModifier("abstract"))
	if opener := s.getText(next); opener == "(" || opener == "<" {
		symbol.Kind = Method
		next = s.scanCallable(symbol, next, d.limit)
	} else {
		symbol.IsWritable = !d.hasModifier("readonly") && d.owner.Kind == Class
		if d.owner.Kind == Enum && s.getText(next) == ":" {
			return s.scanInitializer(symbol, next, d.limit)
		}
		next = s.scanValue(symbol, next, d.limit)
	}
	if d.hasModifier("get") || d.hasModifier("set") {
		symbol.Kind, symbol.Members, symbol.IsWritable = Field, nil, d.hasModifier("set")
	}
	if optional && symbol.Kind == Field && symbol.Type != "" {
		symbol.Type += " | undefined"
	}
	return next
}

// scanValue reads what follows the name of a variable or a field.
func (s *typeScriptScanner) scanValue(symbol *Symbol, at, limit int) int {
	if s.getText(at) == ":" {
		stop := s.findTypeEnd(at+1, limit, true)
		if symbol.Kind == Variable && s.isObject(at+1, stop) {
			s.scanMembers(symbol, at+1)
		} else {
			symbol.Type = s.getSpan(at+1, stop)
		}
		at = stop
	}
	if s.getText(at) != "=" {
		return s.finishDeclaration(&symbol.Signature, at, limit)
	}
	return s.scanInitializer(symbol, at, limit)
}

// scanInitializer reads a value after the mark at "at". An object "as const" is an enum.
func (s *typeScriptScanner) scanInitializer(symbol *Symbol, at, limit int) int {
	stop := s.findStatementEnd(at+1, limit, symbol.Kind == Field)
	s.assignText(&symbol.Signature, s.getEnd(at))
	switch {
	case s.isLiteral(at+1, stop):
		symbol.Value = s.getSpan(at+1, stop)
		return s.finishDeclaration(&symbol.Signature, stop, limit)
	case s.isObject(at+1, stop-2) && s.getText(stop-1) == "const":
		symbol.Kind = Enum
		s.scanMembers(symbol, at+1)
	}
	return s.finishDeclaration(&symbol.Body, stop, limit)
}

// scanCallable reads type parameters, parameters, a result and a body.
func (s *typeScriptScanner) scanCallable(symbol *Symbol, at, limit int) int {
	open := s.findTypeParametersEnd(at, limit)
	symbol.Modifiers += s.getSpan(at, open)
	if at = open; s.getText(open) == "(" {
		at = s.skipToken(open)
		s.scanParameters(symbol, open+1, at-1)
	}
	if s.getText(at) == ":" {
		stop := s.findTypeEnd(at+1, limit, true)
		symbol.Type, at = s.getSpan(at+1, stop), stop
	}
	if s.getText(at) != "{" {
		return s.finishDeclaration(&symbol.Signature, at, limit)
	}
	symbol.hasBody = true
	s.assignText(&symbol.Signature, s.getEnd(at))
	s.assignText(&symbol.Body, s.getEnd(s.skipToken(at)-1))
	return s.skipToken(at)
}

func (s *typeScriptScanner) scanParameters(function *Symbol, at, limit int) {
	for position := 0; at < limit; position++ {
		for at+1 < limit && s.getKind(at+1) == wordToken && slices.Contains(typeScriptModifiers, s.getText(at)) {
			at++
		}
		rest := s.getText(at) == "..." && at+1 < limit
		if rest {
			at++
		}
		argument := function.addMember(Argument, s.getSpan(at, s.skipToken(at)), true)
		at = s.skipToken(at)
		argument.Key, argument.IsRequired = strconv.Itoa(position), !rest && s.getText(at) != "?"
		if s.getText(at) == "?" {
			at++
		}
		if s.getText(at) == ":" {
			stop := s.findTypeEnd(at+1, limit, true)
			argument.Type, at = s.getSpan(at+1, stop), stop
		}
		comma := s.findToken(",", at, limit)
		if s.getText(at) == "=" {
			argument.Value, argument.IsRequired = s.getSpan(at+1, comma), false
		}
		at = comma + 1
	}
}

// finishDeclaration gives the rest of a declaration, with its separator, to a list.
func (s *typeScriptScanner) finishDeclaration(list *[]string, at, limit int) int {
	at = s.skipSeparator(at, limit)
	s.assignText(list, s.getEnd(at-1))
	return at
}
