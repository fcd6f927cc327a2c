package golang

import (
	"slices"
	"strconv"
	"strings"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// filePrinter prints one source file.
type filePrinter struct {
	*gosyntax.File
	*generationContext
	*scratchBuffers
	scope GoScope
	// isShard and isOwnerPackage mark the files that leave an owner's full description to the package that exports them all.
	isShard, isOwnerPackage bool
}

// planSourceFile plans a source file in which the declarations of pkg need no qualifier.
func (g *generationContext) planSourceFile(pkg *GoPackage, header gosyntax.Package, path string, owner *model.Owner, body func(*filePrinter)) plannedFile {
	planned := plannedFile{Path: path, Print: func(p *printer.Printer) {
		header.Print(p, func(out *gosyntax.File) {
			buffers := acquireScratch()
			defer scratchPool.Put(buffers)
			f := &filePrinter{File: out, generationContext: g, scratchBuffers: buffers, scope: func(of *GoPackage) string {
				if of == pkg {
					return ""
				}
				return out.UseImport(of.Alias) + "."
			}}
			body(f)
			if len(f.init.Buf) > 0 {
				f.End("\nfunc init() {")
				f.Buf = append(f.Buf, f.init.Buf...)
				f.End("}")
			}
		})
	}}
	// A Pulumi owner's file also depends on the named types that it uses.
	if owner != nil && owner.Pulumi == nil {
		planned.Owner = owner.Path()
	}
	return planned
}

// member is a property with its names and comment.
type member struct {
	*pulumi.Property
	GoMember
	goType     GoType
	isOptional bool
	// isInObject marks a property of an object type.
	isInObject bool
	comment    gosyntax.Comment
	// bareTag is the struct tag with no facts. It may be empty, and then [formatTag] builds it.
	bareTag string
}

// nameMembers returns members without their comments.
func (g *generationContext) nameMembers(decl *GoDecl, properties []*pulumi.Property) []member {
	members := make([]member, len(properties))
	g.fillMembers(members, decl, properties, decl.Members(properties))
	return members
}

func (g *generationContext) fillMembers(members []member, decl *GoDecl, properties []*pulumi.Property, names []GoMember) {
	for i, p := range properties {
		members[i] = member{Property: p, GoMember: names[i], goType: g.names.Type(p.Type), isOptional: g.names.IsOptional(p), isInObject: decl.Object != nil}
	}
}

// buildMembers returns members that are valid until the next declaration starts.
func (f *filePrinter) buildMembers(decl *GoDecl, owner *model.Owner, properties []*pulumi.Property) []member {
	f.memberNames = slices.Grow(f.memberNames[:0], len(properties))[:len(properties)]
	decl.fillMemberNames(f.memberNames, properties, f.getTitle)
	members := f.allocateMembers(len(properties))
	f.fillMembers(members, decl, properties, f.memberNames)
	for i := range members {
		m := &members[i]
		m.comment, m.bareTag = f.buildDescription(owner, m.Property), f.getWireForms(m.Name).bareTag
	}
	return members
}

func (f *filePrinter) formatPlainType(m *member) string {
	if f.names.IsGeneric && m.isInObject {
		return m.goType.GenericPlain(f.scope, m.isOptional, "")
	}
	return m.goType.FormatPlain(f.scope, m.isOptional)
}

func (f *filePrinter) formatInputType(m *member) string {
	if f.names.IsGeneric && m.Type.Plain && !m.isInObject {
		return f.formatPlainType(m)
	}
	return f.names.FormatArgument(m.Type, f.scope, m.isOptional)
}

func (f *filePrinter) buildDescription(owner *model.Owner, p *pulumi.Property) gosyntax.Comment {
	if p.Field == nil {
		return f.buildComment(owner, f.docWriter.FormatText(owner, p.Description), p.Deprecation)
	}
	return f.buildComment(owner, f.fieldTexts.FormatField(f.docWriter, owner, p.Path, p.Field), p.Deprecation)
}

func (g *generationContext) buildComment(owner *model.Owner, text string, deprecation model.Deprecation) gosyntax.Comment {
	if deprecation.Deprecated {
		return gosyntax.NewComment(text).WithDeprecation(g.docWriter.FormatText(owner, deprecation.Message))
	}
	return gosyntax.NewComment(text)
}

// buildOwnerDoc documents a resource or function.
func (f *filePrinter) buildOwnerDoc(symbol *pulumi.Symbol, owner *model.Owner) gosyntax.Doc {
	switch {
	case f.isShard:
		return f.buildComment(owner, "", symbol.Deprecation).Doc()
	case f.isOwnerPackage:
		summary, _, _ := strings.Cut(symbol.Description, "\n\n")
		return f.buildComment(owner, f.docWriter.FormatText(owner, summary), symbol.Deprecation).Doc()
	}
	return f.buildFullDoc(symbol, owner)
}

// buildFullDoc documents a resource, function or method, with its examples.
func (g *generationContext) buildFullDoc(symbol *pulumi.Symbol, owner *model.Owner) gosyntax.Doc {
	text := ""
	if owner != nil {
		text = g.docWriter.FormatOwner(owner)
	}
	if text == "" {
		text = g.docWriter.FormatText(owner, symbol.Description)
	}
	return g.buildComment(owner, text, symbol.Deprecation).Doc()
}

// printStruct declares a struct with a field for each member.
func (f *filePrinter) printStruct(doc gosyntax.Doc, name, embedded string, members []member, row func(*member) gosyntax.Row) {
	f.rows = f.rows[:0]
	for i := range members {
		f.rows = append(f.rows, row(&members[i]))
	}
	f.PrintStruct(doc, name, embedded, f.rows)
}

// printPlainStruct declares a struct of known values, and the method that fills in its defaults.
func (f *filePrinter) printPlainStruct(doc gosyntax.Doc, name string, members []member) {
	f.printStruct(doc, name, "", members, func(m *member) gosyntax.Row {
		facts := ""
		if !f.names.Settings.DisableObjectDefaults {
			facts = f.formatDefaultTags(m) + formatTagOptions(tagOption{"defaults", f.names.ContainsDefaults(m.Property)})
		}
		return gosyntax.Row{Comment: m.comment, Name: m.GoMember.Field, Type: f.formatPlainType(m), Tag: formatTag(m, facts)}
	})
	f.printDefaultsMethod(name, members)
}

func (f *filePrinter) printDefaultsMethod(name string, members []member) {
	if f.hasDefaultsMethod(members) {
		f.FillTemplate(defaultsTemplate, name)
	}
}

// hasDefaultsMethod is false beside a field of the same name: the SDK itself reads the tags.
func (g *generationContext) hasDefaultsMethod(members []member) bool {
	hasDefaults := false
	for i := range members {
		if members[i].GoMember.Field == "Defaults" {
			return false
		}
		hasDefaults = hasDefaults || members[i].HasDefault() || g.names.ContainsDefaults(members[i].Property)
	}
	return hasDefaults && !g.names.Settings.DisableObjectDefaults
}

// printInputStruct declares a struct of inputs, which represents a struct of known values.
// If isSetByPrograms, a tag marks the required fields, since the type of a collection does not.
func (f *filePrinter) printInputStruct(doc gosyntax.Doc, name, plain string, members []member, isSetByPrograms bool) {
	f.printStruct(doc, name, "", members, func(m *member) gosyntax.Row {
		facts := formatTagOptions(tagOption{"required", isSetByPrograms && m.MustBeSet()})
		return gosyntax.Row{Comment: m.comment, Name: m.GoMember.Field, Type: f.formatInputType(m), Tag: formatTag(m, facts)}
	})
	f.FillTemplate(elementType, name, plain)
}

// printArgumentStructs declares a struct of inputs, and the hidden struct that defines its serialization.
func (f *filePrinter) printArgumentStructs(doc gosyntax.Doc, name, hidden string, members []member, facts func(*member) string) {
	f.printStruct(doc, name, "", members, func(m *member) gosyntax.Row {
		return gosyntax.Row{Comment: m.comment, Name: m.GoMember.Field, Type: f.formatInputType(m)}
	})
	f.FillTemplate(elementType, name, hidden)
	f.printStruct("", hidden, "", members, func(m *member) gosyntax.Row {
		return gosyntax.Row{Name: m.GoMember.Field, Type: f.formatPlainType(m), Tag: formatTag(m, facts(m))}
	})
}

// formatTag returns a member's struct tag. Each of the facts starts with a space.
func formatTag(m *member, facts string) string {
	if facts == "" && m.bareTag != "" {
		return m.bareTag
	}
	if m.bareTag != "" && strconv.CanBackquote(facts) {
		return m.bareTag[:len(m.bareTag)-1] + facts + "`"
	}
	return gosyntax.FormatTag("pulumi:" + gosyntax.Quote(m.Name) + facts)
}

// tagOption is a word that the sdk tag may hold.
type tagOption struct {
	name  string
	isSet bool
}

func formatTagOptions(all ...tagOption) string {
	words := ""
	for _, m := range all {
		if m.isSet {
			words += "," + m.name
		}
	}
	if words == "" {
		return ""
	}
	return ` sdk:"` + words[1:] + `"`
}

func (f *filePrinter) formatDefaultTags(m *member) string {
	tags := ""
	if len(m.Environment) > 0 {
		tags = " env:" + gosyntax.Quote(strings.Join(m.Environment, ","))
	}
	return tags + f.formatValueTag("default", m, m.Default)
}

// formatValueTag holds a string as it is, unless the member is untyped, and anything else as JSON.
func (f *filePrinter) formatValueTag(key string, m *member, value model.Value) string {
	if value == "" || value == model.Null {
		return ""
	}
	text := string(value)
	if number, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eE") {
		// The SDK parses the value of an integer as one, so 1.0 and 1e3 need their digits.
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	if value[0] == '"' && m.goType.FormatPlain(f.scope, false) != "any" {
		_ = json.Unmarshal([]byte(value), &text) // A Value is valid JSON.
	}
	return " " + key + ":" + gosyntax.Quote(text)
}
