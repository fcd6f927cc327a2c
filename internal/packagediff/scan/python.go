package scan

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

// pythonBlock is a module, class or function whose statements are being read.
type pythonBlock struct {
	symbol *Symbol
	indent int
	// isOpaque marks a block whose statements declare nothing that is public.
	isOpaque bool
	// isRecord marks a class whose constructor takes its fields.
	isRecord bool
	// docstringTarget is the symbol that a string, as the next statement, would describe.
	docstringTarget *Symbol
}

type pythonScanner struct {
	*tokens
	*cursor
	file *File
	// directories is set for a package's __init__ file, and holds the names of its ancestor directories.
	directories []string
	blocks      []pythonBlock
	structure   pythonStructure
	// decorators wait for their definition.
	decorators []string
	// exportedNames holds the names in __all__.
	exportedNames map[string]bool
}

func scanPython(c *cursor, file *File, name string) {
	s := &pythonScanner{tokens: c.lexContent(Python), cursor: c, file: file, exportedNames: map[string]bool{}}
	if strings.HasPrefix(path.Base(name), "__init__.") {
		s.directories = strings.Split(path.Dir(name), "/")
	}
	s.blocks = []pythonBlock{{symbol: &file.Symbol, indent: -1, docstringTarget: &file.Symbol}}
	file.aliases, file.IsMalformed = map[string]string{}, s.isUnbalanced || s.hasOpenString
	for from := 0; s.getKind(from) != endOfFile && c.isWithinLimits(s.blocks[len(s.blocks)-1].symbol); {
		to := s.skipToken(from)
		for !s.list[to].startsLine {
			to = s.skipToken(to)
		}
		s.scanStatement(from, to)
		from = to
		c.isWithinLimits(&file.Symbol)
	}
	file.IsMalformed = file.IsMalformed || s.structure.expectsBlock
	if len(s.exportedNames) > 0 {
		s.restrictToAllList()
	}
}

// restrictToAllList makes public only what is in __all__. A listed name that the file lacks comes from an import of everything.
func (s *pythonScanner) restrictToAllList() {
	hasStar, unmet := false, maps.Clone(s.exportedNames)
	for _, member := range s.file.Members {
		isStar := member.Kind == Export && strings.HasSuffix(member.Name, "*")
		member.IsPublic, hasStar = s.exportedNames[member.Name] || isStar, hasStar || isStar
		delete(unmet, member.Name)
	}
	for name := range unmet {
		if hasStar {
			s.file.Imports[name] = ""
		}
	}
}

func (s *pythonScanner) scanStatement(from, to int) {
	indent := s.getStart(from) - strings.LastIndexAny(s.source[:s.getStart(from)], "\r\n") - 1
	if from == 0 {
		indent = 0 // A byte-order mark is no indent.
	}
	if !s.structure.acceptLine(s.tokens, from, to, indent) {
		s.file.IsMalformed = true
	}
	for indent <= s.blocks[len(s.blocks)-1].indent {
		s.blocks = s.blocks[:len(s.blocks)-1]
	}
	block := &s.blocks[len(s.blocks)-1]
	owner, documented := block.symbol, block.docstringTarget
	block.docstringTarget = nil
	switch first := s.getText(from); {
	case documented != nil && to == from+1 && s.getKind(from) == stringToken:
		s.assignText(&documented.Body, s.getStart(from)-indent)
		s.scanDocstring(documented, s.getEnd(from))
	case block.isOpaque || len(s.blocks) > maxDepth:
		owner.IsDeprecated = owner.IsDeprecated || owner.Kind == Field && strings.Contains(s.getSpan(from, to), "DeprecationWarning")
		s.scanInstanceField(from, to)
	case first == "@":
		s.decorators = append(s.decorators, s.getSpan(from+1, to))
		return
	case first == "class" || first == "def" || first == "async" && s.getText(from+1) == "def":
		s.scanDefinition(owner, indent, from, to)
	case first == "__all__":
		for i := from; i < to; i++ {
			if s.getKind(i) == stringToken {
				s.exportedNames[unquoteString(s.getText(i))] = true
			}
		}
	case first == "import" || first == "from":
		s.scanImports(from, to)
	case first == "if" && s.getText(from+1) == "__name__":
		s.blocks = append(s.blocks, pythonBlock{symbol: owner, indent: indent, isOpaque: true})
	case first == "type" && to-from > 3 && s.getKind(from+1) == wordToken:
		block.docstringTarget = owner.addMember(Type, s.getText(from+1), isPublicPython(s.getText(from+1)))
		block.docstringTarget.Type = s.getSpan(s.findToken("=", from, to)+1, to)
		s.assignText(&block.docstringTarget.Signature, s.getEnd(to-1))
	case s.getKind(from) == wordToken && to-from > 2 && (s.getText(from+1) == "=" || s.getText(from+1) == ":" && !pythonClauses[first]):
		block.docstringTarget = s.scanAssignment(owner, block.isRecord, from, to)
	}
	s.decorators = nil
	s.assignText(&owner.Body, s.getEnd(to-1))
}

var pythonClauses = map[string]bool{"else": true, "try": true, "except": true, "finally": true, "lambda": true}

func isPublicPython(name string) bool { return !strings.HasPrefix(name, "_") }

func isSpecialPython(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

func (s *pythonScanner) scanDefinition(owner *Symbol, indent, from, to int) {
	colon, at := s.findToken(":", from, to), from+1
	if s.getText(from) == "async" {
		at++
	}
	if at >= colon || colon == to {
		return
	}
	name := s.getText(at)
	symbol := owner.addMember(Function, name, isPublicPython(name))
	symbol.Offset = s.getStart(at)
	open := s.findToken("(", at, colon)
	symbol.Modifiers = s.getSpan(from, at-1) + s.getSpan(at+1, open)
	switch {
	case s.getText(from) == "class":
		symbol.Kind = Class
		if open < colon {
			symbol.Type = s.getSpan(open+1, s.skipToken(open)-1)
		}
	case open < colon:
		symbol.Type = s.getSpan(s.findToken("->", open, colon)+1, colon)
		if owner.Kind == Class {
			symbol.Kind, symbol.IsPublic = Method, symbol.IsPublic || isSpecialPython(name)
		}
		s.scanParameters(symbol, open+1, s.skipToken(open)-1)
	}
	s.applyDecorators(symbol)
	s.assignText(&symbol.Body, s.getStart(from)-indent)
	s.assignText(&symbol.Signature, s.getEnd(colon))
	s.assignText(&symbol.Body, s.getEnd(to-1))
	s.blocks = append(s.blocks, pythonBlock{symbol, indent, symbol.Kind != Class, s.isRecord(symbol), symbol})
}

var (
	recordDecorator = lazy.Regexp(`^(?:[\w.]+\.)?(?:dataclass|define|frozen)\b`)
	recordBase      = lazy.Regexp(`\b(?:NamedTuple|BaseModel)\b`)
)

func (s *pythonScanner) isRecord(symbol *Symbol) bool {
	return symbol.Kind == Class && (slices.ContainsFunc(s.decorators, recordDecorator().MatchString) || recordBase().MatchString(symbol.Type))
}

func (s *pythonScanner) applyDecorators(symbol *Symbol) {
	for _, decorator := range s.decorators {
		name, _, _ := strings.Cut(decorator, "(")
		switch name = name[strings.LastIndexByte(name, '.')+1:]; name {
		case "property", "cached_property", "classproperty":
			symbol.Kind, symbol.Members = Field, nil
		case "setter", "deleter":
			symbol.Kind, symbol.Members, symbol.Type, symbol.IsWritable = Field, nil, "", name == "setter"
		case "abstractmethod":
			symbol.IsRequired = true
		case "deprecated":
			symbol.IsDeprecated = true
		}
	}
}

func (s *pythonScanner) scanParameters(function *Symbol, from, to int) {
	isStatic := slices.ContainsFunc(s.decorators, func(d string) bool { return strings.HasSuffix(d, "staticmethod") })
	for receiver := function.Kind == Method && !isStatic; from < to; receiver = false {
		comma, at := s.findToken(",", from, to), from
		for s.getText(at) == "*" {
			at++
		}
		if s.getText(at) == "/" && at < comma && len(function.Members) > 0 && function.Members[0].Restriction == "" {
			for _, argument := range function.Members {
				argument.Restriction = "positional-only"
			}
		}
		if at < comma && s.getKind(at) == wordToken && (!receiver || at > from) {
			equals := s.findToken("=", at, comma)
			argument := function.addMember(Argument, s.getSpan(from, at+1), !strings.HasPrefix(s.getText(at), "__"))
			argument.Offset = s.getStart(at)
			argument.Type, argument.Value = s.getSpan(at+2, equals), s.getSpan(equals+1, comma)
			if argument.IsRequired = equals == comma && at == from; at > from {
				argument.Key = s.getSpan(from, at)
			}
		}
		from = comma + 1
	}
}

func (s *pythonScanner) scanAssignment(owner *Symbol, inRecord bool, from, to int) *Symbol {
	symbol := owner.addMember(Variable, s.getText(from), isPublicPython(s.getText(from)))
	symbol.Offset = s.getStart(from)
	equals := s.findToken("=", from, to)
	symbol.Type = s.getSpan(from+2, equals)
	if owner.Kind == Class {
		partial := strings.Contains(owner.Type, "total=False") && !strings.Contains(symbol.Type, "Required[")
		symbol.Kind = Field
		symbol.IsRequired = strings.Contains(owner.Type, "TypedDict") && !partial && !strings.Contains(symbol.Type, "NotRequired[")
	}
	if inRecord && symbol.Type != "" && !strings.Contains(symbol.Type, "ClassVar") {
		symbol.IsRequired, symbol.IsWritable = equals == to, true
	}
	headEnd := equals
	if equals == to || s.isLiteral(equals+1, to) {
		symbol.Value, headEnd = s.getSpan(equals+1, to), to
	}
	s.assignText(&owner.Body, s.getStart(from))
	if headEnd > from+1 {
		s.assignText(&symbol.Signature, s.getEnd(headEnd-1))
	}
	s.assignText(&symbol.Body, s.getEnd(to-1))
	return symbol
}

// scanInstanceField declares the field that "self.name = ..." makes in a constructor.
func (s *pythonScanner) scanInstanceField(from, to int) {
	depth := len(s.blocks)
	if s.getText(from) != "self" || to-from < 5 || s.getText(from+1) != "." || s.getText(from+3) != "=" && s.getText(from+3) != ":" {
		return
	}
	if name := s.getText(from + 2); s.blocks[depth-1].symbol.Name == "__init__" && isPublicPython(name) {
		s.blocks[depth-2].symbol.addMember(Field, name, true).Type = s.getSpan(from+4, s.findToken("=", from, to))
	}
}

// scanImports records import aliases, and what a package's __init__ file re-exports from its own modules.
func (s *pythonScanner) scanImports(from, to int) {
	keyword := s.findToken("import", from, to)
	module := s.getSpan(from+1, keyword)
	at := keyword + 1
	if at < to && s.getText(at) == "(" {
		at, to = at+1, min(to, s.skipToken(at)-1)
	}
	for ; at < to; at = s.findToken(",", at, to) + 1 {
		comma := s.findToken(",", at, to)
		as := s.findToken("as", at, comma)
		name := s.getSpan(at, as)
		if as < comma {
			s.file.aliases[s.getText(as+1)], name = name, s.getText(as+1)
		}
		if name == "*" {
			name = FormatStarExport(module)
		}
		s.file.Imports[name] = module
		if top, _, _ := strings.Cut(module, "."); s.directories != nil && module != "" && (top == "" || slices.Contains(s.directories, top)) && name != "" {
			s.file.addMember(Export, name, isPublicPython(name)).Key = "export " + name
		}
	}
}

var docParameter = lazy.Regexp(`^\s*:param (?:[^:]* )?(\w+):`)

// scanDocstring gives each ":param" entry to its argument, and the rest to the symbol.
func (s *pythonScanner) scanDocstring(symbol *Symbol, stop int) {
	var arguments map[string]*Symbol
	target, entryIndent := symbol, 0
	for line := range strings.Lines(s.source[s.offset:stop]) {
		lineEnd, trimmed := s.offset+len(line), strings.TrimLeft(line, " \t")
		indent := len(line) - len(trimmed)
		if indent <= entryIndent && strings.TrimSpace(trimmed) != "" {
			target = symbol
		}
		if strings.HasPrefix(trimmed, ":param ") {
			if arguments == nil {
				arguments = symbol.indexMembersByKey()
			}
			if entry := docParameter().FindStringSubmatch(line); entry != nil && arguments[entry[1]] != nil {
				target, entryIndent = arguments[entry[1]], indent
				s.assignText(&target.Signature, s.offset+len(entry[0]))
			}
		}
		s.assignText(&target.Docs, lineEnd)
	}
}

func (s *Symbol) indexMembersByKey() map[string]*Symbol {
	members := make(map[string]*Symbol, len(s.Members))
	for _, member := range s.Members {
		members[member.Key] = member
	}
	return members
}
