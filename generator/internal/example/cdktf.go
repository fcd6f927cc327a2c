package example

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// CDKTFWriter decides what a CDKTF stack does. Terraform still evaluates every expression and
// loop, so the stack synthesises the configuration that the example was. A [CDKTFLanguage] formats it.
type CDKTFWriter struct {
	*Printer
	CDKTFLanguage
	Bindings *cdktf.Package
	language cdktf.Language
	// ids are the construct IDs, which become the labels of the synthesised configuration.
	ids map[*program.Decl]string
	// loopNames are the variables of the loops in scope, as Terraform formats them.
	loopNames   map[*program.Var]string
	CurrentDecl *program.Decl
	// methodCalls are the statements that follow the construction of Current.
	methodCalls []string
}

// CDKTFLanguage formats the pieces of a CDKTF stack. A name of the runtime's is given as TypeScript formats it.
type CDKTFLanguage interface {
	// ImportSymbol imports a class of the bindings or, when class is nil, of the runtime.
	ImportSymbol(class *cdktf.Class, name string) string
	FormatConstruct(class *cdktf.Class, name, id string, config []Entry) string
	FormatLocal(id, value string) string
	FormatStaticCall(class, method string, args []string) string
	FormatMemberName(name string) string
	FormatMember(object, member string) string
	FormatIndex(list, index string) string
	FormatScalar(e *program.Expr) string
	FormatInterpolation(e *program.Expr, format func(*program.Expr) string) string
	FormatStruct(typeName func() string, entries []Entry) string
	// FormatList and dictionary take the type of the whole, which is nil for plain JSON.
	FormatList(t *cdktf.Type, items []string) string
	FormatMap(t *cdktf.Type, entries []Entry) string
	FormatMapKey(key string) string
	FormatDependencies(names []string) string
	FormatAssignment(name, value string) string
	// FormatExternal declares the placeholder of a resource that the reader must supply.
	FormatExternal(name string) string
	FormatStack(statements string) (string, error)
}

// NewCDKTFWriter returns a writer whose caller must set its CDKTFLanguage.
func NewCDKTFWriter(bindings *cdktf.Package, language cdktf.Language, p *Printer) *CDKTFWriter {
	return &CDKTFWriter{Printer: p, Bindings: bindings, language: language, ids: map[*program.Decl]string{}, loopNames: map[*program.Var]string{}}
}

// WriteProgram returns the source of a stack.
func (w *CDKTFWriter) WriteProgram(p *program.Program) (string, error) {
	decls := w.addDefaultProvider(p.Decls)
	w.assignIDs(decls)
	type declared struct {
		before, after []string
		code          string
	}
	written := make([]declared, len(decls))
	for i, d := range decls {
		w.CurrentDecl, w.Statements, w.methodCalls = d, nil, nil
		w.DeclareName(d, w.ids[d], w.getKindName(d))
		w.addComment(d.Comment)
		if d.Kind != program.External {
			written[i].code = w.writeDeclaration(d)
		} else if d.IsUsed {
			w.AddStatement(w.FormatExternal(w.Names[d]))
		}
		written[i].before, written[i].after = w.Statements, w.methodCalls
	}
	// Only now is it known which constructs need a variable.
	var statements []string
	for i, d := range decls {
		name := ""
		if w.WasRead[d] {
			name = w.Names[d]
		}
		statements = append(statements, written[i].before...)
		if d.Kind != program.External {
			statements = append(statements, w.FormatAssignment(name, written[i].code))
		}
		statements = append(statements, written[i].after...)
	}
	return w.FormatStack(strings.Join(statements, "\n"))
}

// addDefaultProvider adds the default provider, which Terraform assumes and CDKTF does not.
func (w *CDKTFWriter) addDefaultProvider(decls []*program.Decl) []*program.Decl {
	defaults := 0
	for _, d := range decls {
		if d.Kind == program.Provider && d.Label == "" {
			defaults++
		}
	}
	if defaults > 1 {
		w.RejectExample("it configures two channels of the provider")
	}
	if defaults > 0 || w.Bindings.Provider.Config.HasRequired() {
		return decls
	}
	return slices.Insert(slices.Clone(decls), 0, &program.Decl{Kind: program.Provider, Owner: w.Bindings.Provider.Owner, Value: &program.Expr{Op: program.Struct}})
}

// assignIDs keeps labels distinct, since a stack has one namespace for all its constructs. Variables choose first, and then outputs.
func (w *CDKTFWriter) assignIDs(decls []*program.Decl) {
	var ids casing.Set
	priorities := map[program.DeclKind]int{program.Variable: 2, program.Output: 1}
	for _, d := range slices.SortedStableFunc(slices.Values(decls), func(a, b *program.Decl) int { return priorities[b.Kind] - priorities[a.Kind] }) {
		id := casing.AddPrefix("_", casing.FileStem(cmp.Or(d.Label, w.Bindings.Model.ProviderName)))
		// CDKTF leaves the ID "Default" out of a label.
		if ids.Has(id) || id == "Default" {
			id += "_" + w.getKindName(d)
		}
		w.ids[d] = ids.ReserveUnique(id)
	}
}

// getKindName returns a word that distinguishes a declaration from another of the same label.
func (w *CDKTFWriter) getKindName(d *program.Decl) string {
	if d.Owner == nil {
		return "value"
	}
	return casing.ASCII(cmp.Or(strings.TrimPrefix(d.Owner.Name, w.Bindings.Model.ProviderName+"_"), "provider"))
}

func (w *CDKTFWriter) writeDeclaration(d *program.Decl) string {
	id := w.FormatScalar(program.Text(w.ids[d]))
	var config []Entry
	set := func(name, value string) { config = append(config, Entry{Key: w.FormatMemberName(name), Value: value}) }
	class := "TerraformOutput"
	switch d.Kind {
	case program.Local:
		if isFalsy(d.Value) {
			return w.FormatLocal(id, w.formatRawExpression(d.Value, stringType))
		}
		return w.FormatLocal(id, w.formatCoreValue(d.Value))
	case program.Output:
		set("value", w.formatCoreValue(d.Value))
		if w.ids[d] != d.Label {
			w.methodCalls = append(w.methodCalls, w.formatMethodCall(d, "overrideLogicalId", w.FormatScalar(program.Text(d.Label))))
		}
	case program.Variable:
		class = "TerraformVariable"
		set("type", w.FormatScalar(program.Text(d.Type.Constraint())))
		if d.Value != nil && w.needsDefaultOverride(d) {
			w.methodCalls = append(w.methodCalls, w.formatMethodCall(d, "addOverride", w.FormatScalar(program.Text("default")), w.formatDefault(d.Value)))
		} else if d.Value != nil {
			set("default", w.formatDefault(d.Value))
		}
	default:
		return w.formatInstance(d, id)
	}
	if d.Description != "" {
		set("description", w.FormatScalar(program.Text(d.Description)))
	}
	if d.IsSensitive {
		set("sensitive", w.FormatScalar(program.Bool(true)))
	}
	return w.FormatConstruct(nil, class, id, config)
}

func (w *CDKTFWriter) formatInstance(d *program.Decl, id string) string {
	class := w.Bindings.Class(d.Owner)
	var config []Entry
	set := func(name, value string) { config = append(config, Entry{Key: w.FormatMemberName(name), Value: value}) }
	switch {
	case d.Kind == program.Provider && d.Label != "":
		set("alias", w.FormatScalar(program.Text(d.Label)))
	case d.Loop != nil && d.Loop.Value == nil:
		set("count", w.formatValue(nil, d.Loop.Collection, &cdktf.Type{Kind: cdktf.Number}))
		w.loopNames[d.Loop.Key] = "count.index"
	case d.Loop != nil:
		set("forEach", w.formatIterator(d.Loop))
	}
	config = append(config, w.buildMembers(class, d.Value, class.Config)...)
	if d.Provider != nil && d.Provider.Label != "" {
		set("provider", w.UseDeclaration(d.Provider))
	}
	if len(d.DependsOn) > 0 {
		set("dependsOn", w.FormatDependencies(xslices.Map(d.DependsOn, w.UseDeclaration)))
	}
	if lifecycle := w.buildLifecycle(d.Lifecycle); len(lifecycle) > 0 {
		set("lifecycle", w.FormatStruct(func() string { return w.ImportSymbol(nil, "TerraformResourceLifecycle") }, lifecycle))
	}
	return w.FormatConstruct(class, class.Name, id, config)
}

func (w *CDKTFWriter) buildLifecycle(l program.Lifecycle) (entries []Entry) {
	set := func(name, value string) {
		entries = append(entries, Entry{Key: w.FormatMemberName(name), Value: value})
	}
	if l.CreateBeforeDestroy {
		set("createBeforeDestroy", w.FormatScalar(program.Bool(true)))
	}
	if l.PreventDestroy {
		set("preventDestroy", w.FormatScalar(program.Bool(true)))
	}
	if l.IgnoreAll {
		set("ignoreChanges", w.FormatScalar(program.Text("all")))
	} else if len(l.IgnoreChanges) > 0 {
		paths := xslices.Map(l.IgnoreChanges, func(e *program.Expr) string { return w.FormatScalar(program.Text(w.formatHCL(e))) })
		set("ignoreChanges", w.FormatList(stringsType, paths))
	}
	return entries
}

var (
	stringType  = &cdktf.Type{Kind: cdktf.String}
	stringsType = &cdktf.Type{Kind: cdktf.List, Elem: stringType}
	anyMapType  = &cdktf.Type{Kind: cdktf.Map, Elem: &cdktf.Type{Kind: cdktf.Any}}
)

// formatIterator starts a for_each or a dynamic block. CDKTF calls the variable of both "each".
func (w *CDKTFWriter) formatIterator(loop *program.Loop) string {
	var code string
	if over := loop.Collection; over.Op == program.Call && over.Text == "toset" {
		code = w.FormatStaticCall("TerraformIterator", "fromList", []string{w.formatValue(nil, over.Args[0], stringsType)})
	} else if over.Op == program.Map {
		code = w.FormatStaticCall("TerraformIterator", "fromMap", []string{w.formatUntypedValue(over)})
	} else {
		// This method passes any collection through as it is.
		code = w.FormatStaticCall("TerraformIterator", "fromMap", []string{w.formatRawExpression(over, anyMapType)})
	}
	w.loopNames[loop.Key], w.loopNames[loop.Value] = "each.key", "each.value"
	return code
}

// formatGetter formats a value by the bindings' own properties, and returns its kind of token. It reports false where they cannot.
func (w *CDKTFWriter) formatGetter(e *program.Expr, token string) (string, bool) {
	if e.Op == program.Ref && e.Decl.Owner == nil {
		member := map[string]string{"String": "stringValue", "Number": "numberValue", "Boolean": "booleanValue", "List": "listValue"}[token]
		if e.Decl.Kind == program.Local && member != "" {
			member = "as" + token
		}
		if member == "" {
			return "", false
		}
		return w.FormatMember(w.UseDeclaration(e.Decl), w.FormatMemberName(member)), true
	}
	if e.Op != program.Attr {
		return "", false
	}
	object, parent := w.findParent(e.Args[0])
	if parent == nil {
		return "", false
	}
	m := parent.Member(e.Field.Name)
	if m == nil || m.Access != cdktf.AsToken || token == "" || m.Type.Token() != token {
		return "", false
	}
	return w.FormatMember(object(), m.Name(w.language)), true
}

// findParent returns the reference to an object, which is formatted only if it is used, and its struct or nil.
func (w *CDKTFWriter) findParent(e *program.Expr) (func() string, *cdktf.Struct) {
	if e.Op == program.Ref && e.Type.Instance != nil && e.Decl.Owner != nil {
		return func() string { return w.UseDeclaration(e.Decl) }, w.Bindings.Class(e.Decl.Owner).Config
	}
	attr, index := e, ""
	if e.Op == program.Index && e.Args[1].Op == program.Literal && e.Args[1].Type.Kind == model.Integer {
		attr, index = e.Args[0], e.Args[1].Text
	}
	if attr.Op != program.Attr {
		return nil, nil
	}
	object, parent := w.findParent(attr.Args[0])
	if parent == nil {
		return nil, nil
	}
	m := parent.Member(attr.Field.Name)
	if m == nil || m.Access != cdktf.AsReference {
		return nil, nil
	}
	inner, member := m.Type.Innermost().Struct, func() string { return w.FormatMember(object(), m.Name(w.language)) }
	switch n, _ := strconv.Atoi(index); {
	case len(inner.Collections) == 0 && n == 0:
		return member, inner
	case len(inner.Collections) == 1 && index != "":
		return func() string { return w.FormatIndex(member(), index) }, inner
	}
	return nil, nil
}
