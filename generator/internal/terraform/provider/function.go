package provider

import (
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/model"
)

func (w *writer) printFunction(bound *modelSet) {
	signature := w.owner.Signature
	w.BeginDeclaration("Result is what the function returns.")
	w.Line("type Result = ", w.useType(bound.result))
	w.BeginDeclaration("New returns the function.")
	w.openBlock("func New() ", w.UseImport("function"), ".Function ")
	w.Line("return &", w.UseImport("sdk"), ".Function[Arguments, Result]{Name: ", gosyntax.Quote(w.owner.Name), ", NewDefinition: newDefinition, OnRun: run}")
	w.closeBlock("")

	var p properties
	p.addText("Summary", signature.Summary)
	p.addDocs(w.owner.Summary(), w.owner.Deprecation)
	var typeArguments properties
	w.addTypeArguments(&typeArguments, signature.Returns)
	p.addProperty("Return", "function."+frameworkKinds[signature.Returns.Kind]+"Return"+typeArguments.formatInline())
	w.Blank()
	w.openBlock("func newDefinition() function.Definition ")
	w.openBlock("return function.Definition")
	w.printProperties(p)
	if len(signature.Parameters) > 0 {
		w.openBlock("Parameters: []function.Parameter")
		for i := range signature.Parameters {
			w.printParameter("", &signature.Parameters[i])
		}
		w.closeBlock(",")
	}
	if signature.Variadic != nil {
		w.printParameter("VariadicParameter: ", signature.Variadic)
	}
	w.closeBlock("")
	w.closeBlock("")
}

func (w *writer) printParameter(prefix string, parameter *model.Parameter) {
	p := properties{{"Name", gosyntax.Quote(parameter.Name)}}
	w.addTypeArguments(&p, parameter.Type)
	p.addFlag("AllowNullValue", parameter.Nullable)
	p.addText("MarkdownDescription", parameter.Description)
	w.openBlock(prefix, "function.", frameworkKinds[parameter.Type.Kind], "Parameter")
	w.printProperties(p)
	w.closeBlock(",")
}
