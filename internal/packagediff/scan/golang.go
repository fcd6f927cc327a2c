package scan

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/printer"
	gotoken "go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

type goScanner struct {
	*cursor
	baseOffset int
}

func scanGo(c *cursor, file *File) {
	if c.content == "" || len(c.content) > maxTokens && len(c.lexContent(Go).list) > maxTokens {
		return
	}
	files := gotoken.NewFileSet()
	s := goScanner{c, files.Base()}
	tree, err := parser.ParseFile(files, "", c.content, parser.ParseComments|parser.SkipObjectResolution)
	if c.isAborted = err != nil; c.isAborted {
		return
	}
	file.IsPublic = tree.Name.Name != "main"
	for _, declaration := range tree.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			s.scanFunction(&file.Symbol, d)
		case *ast.GenDecl:
			s.scanGroup(&file.Symbol, d)
		}
		if !c.isWithinLimits(&file.Symbol) {
			return
		}
	}
	markRequiredArguments(file)
}

var (
	requiredTagPattern   = lazy.Regexp(`\b(?:sdk|field):"[^"]*\brequired\b`)
	requiredCheckPattern = lazy.Regexp(`invalid value for required argument '(\w+)'`)
)

// markRequiredArguments marks each field that is tagged as required, by Pulumi's sdk tag or jsii's field tag.
// The tag of a field in XArgs may be on its counterpart in the unexported argsX. Pulumi's generator checks the field in NewX instead.
func markRequiredArguments(file *File) {
	type fieldKey struct{ owner, name string }
	required := map[fieldKey]bool{}
	for _, symbol := range file.Members {
		if name, found := strings.CutPrefix(symbol.Name, "New"); found && containsText(symbol.Body, "required argument '") {
			for _, match := range requiredCheckPattern().FindAllStringSubmatch(strings.Join(symbol.Body, ""), -1) {
				required[fieldKey{name + "Args", match[1]}] = true
			}
		}
		if name, found := strings.CutPrefix(symbol.Name, "args"); found {
			for _, field := range symbol.Members {
				required[fieldKey{name + "Args", field.Name}] = hasRequiredTag(field)
			}
		}
	}
	for _, symbol := range file.Members {
		for _, field := range symbol.Members {
			field.IsRequired = field.IsRequired || required[fieldKey{symbol.Name, field.Name}] || field.Kind == Field && hasRequiredTag(field)
		}
	}
}

func hasRequiredTag(field *Symbol) bool {
	return containsText(field.Body, "required") && slices.ContainsFunc(field.Body, requiredTagPattern().MatchString)
}

func (s goScanner) getOffset(pos gotoken.Pos) int { return min(int(pos)-s.baseOffset, len(s.content)) }

func (s goScanner) getSourceRange(from, to gotoken.Pos) string {
	return s.content[s.getOffset(from):s.getOffset(to)]
}

func (s goScanner) getNodeSource(node ast.Node) string {
	return s.getSourceRange(node.Pos(), node.End())
}

// formatType returns a type as written, but without the names of any function's parameters, which are no part of it.
func (s goScanner) formatType(expression ast.Expr) string {
	written := s.getNodeSource(expression)
	if !strings.Contains(written, "func(") {
		return written
	}
	ast.Inspect(expression, func(node ast.Node) bool {
		if signature, ok := node.(*ast.FuncType); ok {
			dropNames(signature.Params)
			dropNames(signature.Results)
		}
		return true
	})
	var text strings.Builder
	_ = printer.Fprint(&text, gotoken.NewFileSet(), expression) // It has parsed, and the writer cannot fail.
	return text.String()
}

func dropNames(fields *ast.FieldList) {
	if fields == nil {
		return
	}
	// Names that share a type keep their number, so that a nested type is printed only once.
	for _, field := range fields.List {
		if len(field.Names) == 1 {
			field.Names = nil
		}
		for _, name := range field.Names {
			name.Name = "_"
		}
	}
}

func (s goScanner) formatFieldList(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	return s.getNodeSource(fields)
}

// declareSymbol adds a symbol that starts at a position, and gives it its doc comment.
func (s goScanner) declareSymbol(owner *Symbol, kind Kind, name string, doc *ast.CommentGroup, start gotoken.Pos) *Symbol {
	symbol := owner.addMember(kind, name, gotoken.IsExported(name))
	symbol.Offset = s.getOffset(start)
	if doc != nil {
		s.assignText(&owner.Body, s.getOffset(doc.Pos()))
		// A directive, such as //go:embed, is code; Text leaves those out.
		for _, comment := range doc.List {
			if len(comment.Text) > 2 && comment.Text[2] != ' ' && (&ast.CommentGroup{List: []*ast.Comment{comment}}).Text() == "" {
				s.assignText(&symbol.Body, s.getOffset(comment.End()))
			}
			s.assignText(&symbol.Docs, s.getOffset(comment.End()))
		}
		s.assignText(&symbol.Docs, s.getOffset(start))
		symbol.IsDeprecated = containsText(symbol.Docs, "// Deprecated:")
	}
	s.assignText(&owner.Body, s.getOffset(start))
	return symbol
}

func (s goScanner) scanFunction(file *Symbol, d *ast.FuncDecl) {
	symbol := s.declareSymbol(file, Function, d.Name.Name, d.Doc, d.Pos())
	if d.Recv != nil && len(d.Recv.List) == 1 {
		symbol.Kind, symbol.Receiver = Method, getGoTypeName(d.Recv.List[0].Type)
		symbol.Key, symbol.IsPublic = symbol.Receiver+"."+symbol.Name, symbol.IsPublic && gotoken.IsExported(symbol.Receiver)
		if _, isPointer := d.Recv.List[0].Type.(*ast.StarExpr); isPointer {
			symbol.Restriction = "pointer receiver"
		}
	}
	s.scanSignature(symbol, d.Type)
	s.assignText(&symbol.Signature, s.getOffset(d.Type.End()))
	s.assignText(&symbol.Body, s.getOffset(d.End()))
}

func (s goScanner) scanSignature(symbol *Symbol, signature *ast.FuncType) {
	symbol.Modifiers += s.formatFieldList(signature.TypeParams)
	for _, field := range signature.Params.List {
		for i := range max(1, len(field.Names)) {
			position := strconv.Itoa(len(symbol.Members))
			argument := symbol.addMember(Argument, position, true)
			_, variadic := field.Type.(*ast.Ellipsis)
			argument.Type, argument.IsRequired = s.formatType(field.Type), !variadic
			if len(field.Names) > 0 {
				argument.Name = field.Names[i].Name
			}
		}
	}
	if signature.Results == nil {
		return
	}
	var results []byte
	for _, field := range signature.Results.List {
		for range max(1, len(field.Names)) {
			results = append(append(results, ", "...), s.formatType(field.Type)...)
		}
	}
	symbol.Type = string(results[min(2, len(results)):])
}

// getGoTypeName returns the name in an expression such as *pkg.Name[T].
func getGoTypeName(expression ast.Expr) string {
	name := ""
	ast.Inspect(expression, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok && name == "" {
			name = selector.Sel.Name
		} else if identifier, ok := node.(*ast.Ident); ok && name == "" {
			name = identifier.Name
		}
		return name == ""
	})
	return name
}

func (s goScanner) scanGroup(file *Symbol, d *ast.GenDecl) {
	// Without parentheses, the comment and the keyword belong to the one declaration.
	declare := func(kind Kind, name *ast.Ident, doc *ast.CommentGroup) *Symbol {
		if d.Lparen.IsValid() {
			return s.declareSymbol(file, kind, name.Name, doc, name.Pos())
		}
		return s.declareSymbol(file, kind, name.Name, d.Doc, d.Pos())
	}
	// A constant without a value repeats the last one that has one.
	var stated *ast.ValueSpec
	for position, spec := range d.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.scanTypeSpec(declare(Type, spec.Name, spec.Doc), spec)
		case *ast.ValueSpec:
			if stated == nil || len(spec.Values) > 0 {
				stated = spec
			}
			for i, name := range spec.Names {
				symbol := declare(Variable, name, spec.Doc)
				if s.scanValue(symbol, spec, i); d.Tok == gotoken.CONST {
					s.scanConstant(symbol, stated, i, position)
				}
			}
		}
	}
}

var iotaWord = lazy.Regexp(`\biota\b`)

func (s goScanner) scanConstant(symbol *Symbol, stated *ast.ValueSpec, i, position int) {
	const longestValue = 256
	if symbol.Modifiers = "constant"; stated.Type != nil {
		symbol.Type = s.getNodeSource(stated.Type)
	}
	if i < len(stated.Values) {
		if value := s.getNodeSource(stated.Values[i]); len(value) < longestValue && iotaWord().MatchString(value) {
			symbol.Value = iotaWord().ReplaceAllString(value, strconv.Itoa(position))
		}
	}
}

func (s goScanner) scanValue(symbol *Symbol, spec *ast.ValueSpec, i int) {
	if spec.Type != nil {
		symbol.Type = s.getNodeSource(spec.Type)
	}
	list := &symbol.Signature
	if i < len(spec.Values) {
		if literal, ok := spec.Values[i].(*ast.BasicLit); ok {
			symbol.Value = literal.Value
		} else if typeName, literal := splitConversion(spec.Values[i]); literal != "" && strings.HasPrefix(symbol.Name, typeName) {
			symbol.Type, symbol.Value = cmp.Or(symbol.Type, typeName), literal
		} else {
			list = &symbol.Body
		}
	}
	s.assignText(list, s.getOffset(spec.End()))
}

// splitConversion returns the parts of an expression such as Tier("basic"), or two empty strings.
func splitConversion(expression ast.Expr) (typeName, literal string) {
	if call, isCall := expression.(*ast.CallExpr); isCall && len(call.Args) == 1 {
		name, isName := call.Fun.(*ast.Ident)
		if argument, isLiteral := call.Args[0].(*ast.BasicLit); isName && isLiteral {
			return name.Name, argument.Value
		}
	}
	return "", ""
}

func (s goScanner) scanTypeSpec(symbol *Symbol, spec *ast.TypeSpec) {
	symbol.Modifiers = s.formatFieldList(spec.TypeParams)
	if spec.Assign.IsValid() {
		symbol.Modifiers += "alias"
	}
	var fields *ast.FieldList
	switch definition := spec.Type.(type) {
	case *ast.StructType:
		symbol.Type, fields = "struct", definition.Fields
	case *ast.InterfaceType:
		symbol.Kind, fields = Interface, definition.Methods
	default:
		symbol.Type = s.formatType(spec.Type)
		s.assignText(&symbol.Signature, s.getOffset(spec.End()))
		return
	}
	s.assignText(&symbol.Signature, s.getOffset(fields.Opening))
	for _, field := range fields.List {
		names := field.Names
		if len(names) == 0 {
			names = []*ast.Ident{{Name: getGoTypeName(field.Type)}}
		}
		for _, name := range names {
			member := s.declareSymbol(symbol, Field, name.Name, field.Doc, field.Pos())
			member.IsRequired = symbol.Kind == Interface
			if signature, ok := field.Type.(*ast.FuncType); ok && symbol.Kind == Interface {
				member.Kind = Method
				s.scanSignature(member, signature)
			} else {
				member.Type = s.formatType(field.Type)
			}
			s.assignText(&member.Signature, s.getOffset(field.Type.End()))
			s.assignText(&member.Body, s.getOffset(field.End()))
		}
	}
	s.assignText(&symbol.Body, s.getOffset(spec.End()))
}
