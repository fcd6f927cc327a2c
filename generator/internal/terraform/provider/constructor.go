package provider

import (
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/model"
)

// printConstructor connects the schema to the functions in the author's file.
func (w *writer) printConstructor(body *scope) {
	served := ownerKinds[w.owner.Kind]
	p := properties{{"NewSchema", "newSchema"}}
	typeName, adapter := w.owner.Name, w.UseImport("sdk")+"."+served.Type
	switch w.owner.Kind {
	case model.Provider:
		typeName, adapter = w.pkg.ProviderName, adapter+"[Model, Client]"
		p.addProperty("OnConfigure", "configure")
		w.BeginDeclaration("New returns the provider, without its resources.")
		w.openBlock("func New() *", adapter, " ")
	case model.Resource:
		adapter += "[Model, " + w.UseImport("provider") + ".Client]"
		p = append(p, properties{{"OnCreate", "create"}, {"OnRead", "read"}, {"OnUpdate", "update"}, {"OnDelete", "destroy"}}...)
		w.BeginDeclaration("Resource is the framework's interface.")
		w.Line("type Resource = ", w.UseImport("resource"), ".Resource")
		w.Blank()
		if w.identity != nil {
			w.Line("func newResource() *sdk.IdentifiedResource[Model, provider.Client] {")
			w.Put("\treturn sdk.WithIdentity(newBaseResource(), newIdentitySchema, identify)\n}\n\n")
			w.openBlock("func newBaseResource() *", adapter, " ")
		} else {
			w.openBlock("func newResource() *", adapter, " ")
		}
	default:
		adapter += "[Model, " + w.UseImport("provider") + ".Client]"
		p.addProperty("On"+served.Method, served.Operation)
		w.BeginDeclaration(gosyntax.Doc("New returns the " + w.owner.Kind.String() + "."))
		w.openBlock("func New() ", w.UseImport(served.Package), ".", served.Type, " ")
	}
	w.openBlock("return &", adapter)
	w.printProperties(p)
	w.openBlock("Definition: sdk.Definition")
	w.Line("TypeName: ", gosyntax.Quote(typeName), ",")
	w.printTable("BlockLimits", "map[string]sdk.Limits", w.listBlockLimits())
	w.printTable("Defaults", "map[string]sdk.Default", w.defaults)
	facts := w.owner.ResolveSelf()
	w.printGroups("ExactlyOneOf", body, facts.GetConstraints().ExactlyOneOf)
	w.printGroups("AtLeastOneOf", body, facts.GetConstraints().AtLeastOneOf)
	w.closeBlock(",")
	w.closeBlock("")
	w.closeBlock("")
}

// tableEntry is an element of a map whose value is a struct.
type tableEntry struct {
	key    string
	fields properties
}

func (w *writer) printTable(key, goType string, entries []tableEntry) {
	if len(entries) == 0 {
		return
	}
	w.openBlock(key, ": ", goType)
	for _, entry := range entries {
		w.openBlock(gosyntax.Quote(entry.key), ": ")
		w.printProperties(entry.fields)
		w.closeBlock(",")
	}
	w.closeBlock(",")
}

func (w *writer) listBlockLimits() (entries []tableEntry) {
	w.owner.Body.Walk("", func(path string, f *model.Field) bool {
		var p properties
		p.addProperty("Min", formatLimit(f.MinItems))
		p.addProperty("Max", formatLimit(f.MaxItems))
		if f.IsBlock() && p != nil {
			entries = append(entries, tableEntry{path, p})
		}
		return f.IsBlock()
	})
	return entries
}
