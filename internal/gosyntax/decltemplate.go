package gosyntax

import (
	"go/parser"
	"go/token"
	"path"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"
)

// placeholderMark is a letter, so that a placeholder can be any part of an identifier.
const placeholderMark = "ǁ"

// The placeholders of a [DeclTemplate], in the order of the values that fill them.
const (
	A = placeholderMark + "0"
	B = placeholderMark + "1"
	C = placeholderMark + "2"
	D = placeholderMark + "3"
	E = placeholderMark + "4"
	F = placeholderMark + "5"
)

// DeclTemplate is a run of declarations with placeholders. It is formatted once, on first use, and then only filled in.
//
// Its layout must not depend on what fills it: no placeholder may be in an aligned column, and its
// doc comments must be plain sentences. It names a package by jen.Qual, with any path whose last
// element is a name in the file's [Imports].
type DeclTemplate struct {
	getCompiled, getCompiledWithoutInlining func() *compiledTemplate
}

type compiledTemplate struct {
	// Each placeholder follows the text of the same index.
	texts        []string
	placeholders []uint8
	imports      []string
}

// NewDeclTemplate returns the template of the declarations that build gives.
func NewDeclTemplate(build func() []jen.Code) DeclTemplate {
	compiled := sync.OnceValue(func() *compiledTemplate { return compileTemplate(build()) })
	return DeclTemplate{compiled, sync.OnceValue(func() *compiledTemplate { return compiled().disableInlining() })}
}

const noInline = "//go:noinline\n"

func (t *compiledTemplate) disableInlining() *compiledTemplate {
	marked := *t
	marked.texts = make([]string, len(t.texts))
	// The second pattern follows a comment, from which gofmt separates a directive.
	replacer := strings.NewReplacer("\n\nfunc ", "\n\n"+noInline+"func ", "\nfunc ", "\n//\n"+noInline+"func ")
	for i, text := range t.texts {
		marked.texts[i] = replacer.Replace(text)
	}
	if strings.HasPrefix(marked.texts[0], "func ") {
		marked.texts[0] = noInline + marked.texts[0]
	}
	return &marked
}

// compileTemplate panics on declarations that do not parse: they come from our own code.
func compileTemplate(declarations []jen.Code) *compiledTemplate {
	file := jen.NewFile("p")
	for _, declaration := range declarations {
		file.Add(declaration).Line()
	}
	source := file.GoString()
	header, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)
	if err != nil {
		panic(err)
	}
	template := &compiledTemplate{}
	for _, spec := range header.Imports {
		template.imports = append(template.imports, path.Base(strings.Trim(spec.Path.Value, `"`)))
	}
	template.texts = strings.Split(strings.TrimSpace(source[header.End()-header.FileStart:])+"\n", placeholderMark)
	for i := 1; i < len(template.texts); i++ {
		template.placeholders = append(template.placeholders, template.texts[i][0]-'0')
		template.texts[i] = template.texts[i][1:]
	}
	return template
}

// Declare appends a blank line, a doc comment, which may be empty, and a template filled with values.
func (f *File) Declare(doc Doc, template DeclTemplate, values ...string) {
	f.BeginDeclaration(doc)
	compiled := template.getCompiled()
	if f.DisablesInlining {
		compiled = template.getCompiledWithoutInlining()
		if doc != "" && strings.HasPrefix(compiled.texts[0], noInline) {
			// gofmt separates a directive from the text of its comment.
			f.End("//")
		}
	}
	for _, name := range compiled.imports {
		f.UseImport(name)
	}
	buf := f.Buf
	for i, placeholderIndex := range compiled.placeholders {
		buf = append(append(buf, compiled.texts[i]...), values[placeholderIndex]...)
	}
	buf = append(buf, compiled.texts[len(compiled.placeholders)]...)
	f.Buf = buf
}

// FillTemplate is [File.Declare] with no doc comment.
func (f *File) FillTemplate(template DeclTemplate, values ...string) {
	f.Declare("", template, values...)
}
