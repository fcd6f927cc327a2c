package provider

import (
	"slices"
	"strconv"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// scope is an owner's body or one nested shape.
type scope struct {
	parent *scope
	// field holds the shape. It is nil for the body.
	field *model.Field
	path  string
	shape *model.Shape
	// groups are the constraints among the fields of a nested shape.
	groups *model.Constraints
}

// sharedShape identifies the nested fields that one function can return for every use in a folded owner.
type sharedShape struct {
	field     *model.Field
	hasBlocks bool
}

func (u *ownerPackage) printSchema(p *printer.Printer) {
	gosyntax.Package{Notice: target.GeneratedNotice, Name: u.name, Imports: u.imports[u.owner.Kind]}.Print(p, func(f *gosyntax.File) {
		w, bound := &writer{File: f, ownerPackage: u}, u.bindModels()
		w.printModels(bound)
		if u.owner.Signature != nil {
			w.printFunction(bound)
			return
		}
		if u.owner.Folded() {
			w.sharedShapes = map[sharedShape]string{}
		}
		body := &scope{shape: u.owner.Body, groups: &model.Constraints{}}
		w.printSchemaFunction("newSchema", "schema", u.owner, func() { w.printFields(body) })
		for i := 0; i < len(w.pendingFunctions); i++ {
			w.pendingFunctions[i]()
		}
		if u.identity != nil {
			w.printSchemaFunction("newIdentitySchema", "identityschema", u.identity, w.printIdentity)
		}
		w.printConstructor(body)
	})
}

func (w *writer) printSchemaFunction(name, qualifier string, owner *model.Owner, printFields func()) {
	var p properties
	if owner.Kind != model.Identity {
		p.addDocs(owner.Summary(), owner.Deprecation)
	}
	if owner.SchemaVersion != 0 && (owner.Kind == model.Resource || owner.Kind == model.Identity) {
		p.addProperty("Version", strconv.FormatInt(owner.SchemaVersion, 10))
	}
	w.Blank()
	w.openBlock("func ", name, "() ", w.UseImport(qualifier), ".Schema ")
	w.openBlock("return ", qualifier, ".Schema")
	w.printProperties(p)
	printFields()
	w.closeBlock("")
	w.closeBlock("")
}

func (w *writer) printFields(s *scope) {
	for _, blocks := range []bool{false, true} {
		if !slices.ContainsFunc(s.shape.Fields, func(f *model.Field) bool { return f.IsBlock() == blocks }) {
			continue
		}
		key, goType := "Attributes", "map[string]schema.Attribute"
		if blocks {
			key, goType = "Blocks", "map[string]schema.Block"
		}
		printMap := func(prefix, suffix string) {
			w.openBlock(prefix, goType)
			for _, f := range s.shape.Fields {
				if f.IsBlock() == blocks {
					w.printField(s, f)
				}
			}
			w.closeBlock(suffix)
		}
		if w.sharedShapes == nil || s.field == nil {
			printMap(key+": ", ",")
			continue
		}
		shared := sharedShape{s.field, blocks}
		if w.sharedShapes[shared] == "" {
			name := "new" + formatGoName(s.field.Name) + key + strconv.Itoa(len(w.sharedShapes)+1)
			w.sharedShapes[shared] = name
			w.pendingFunctions = append(w.pendingFunctions, func() {
				w.Blank()
				w.openBlock("func ", name, "() ", goType, " ")
				printMap("return ", "")
				w.closeBlock("")
			})
		}
		// A blank line ends gofmt's run of aligned values.
		w.Blank()
		w.Line(key, ": ", w.sharedShapes[shared], "(),")
	}
}

func (w *writer) printField(s *scope, f *model.Field) {
	path := model.JoinPath(s.path, f.Name)
	facts, kind := w.owner.Resolve(path, f), frameworkKinds[f.Type.Kind]
	dropDocumentedFacts(&facts)
	typeName, suffix := kind, "Attribute"
	if f.IsBlock() {
		suffix = "Block"
	}
	if f.Syntax != model.Attribute && f.Type.IsCollection() {
		typeName += "Nested"
	} else if f.Syntax != model.Attribute {
		typeName = "SingleNested"
	}

	var p properties
	if f.Syntax == model.Attribute {
		w.addTypeArguments(&p, f.Type)
	}
	defaultValue := w.formatDefault(path, f, &facts.Facts)
	if !f.IsBlock() {
		p.addFlag("Required", f.Required)
		p.addFlag("Optional", f.Optional)
		// The framework plans a default only for a computed attribute.
		p.addFlag("Computed", f.Computed || defaultValue != "")
		p.addFlag("Sensitive", f.Sensitive)
		p.addFlag("WriteOnly", f.WriteOnly)
	}
	p.addProperty("Default", defaultValue)
	p.addDocs(w.owner.MaskDescription(path, f, facts.Description), w.owner.MaskDeprecation(path, f))

	w.openBlock(gosyntax.Quote(f.Name), ": schema.", typeName, suffix)
	w.printProperties(p)
	if validators := w.listValidators(s, f, &facts.Facts); validators != nil {
		w.printList("Validators", "[]"+w.UseImport("validator")+"."+kind, validators)
	}
	if modifiers := w.listPlanModifiers(path, f, &facts.Facts, defaultValue != ""); modifiers != nil {
		w.printList("PlanModifiers", "[]"+w.UseImport("planmodifier")+"."+kind, modifiers)
	}
	nested := &scope{parent: s, field: f, path: path, shape: f.Shape(), groups: facts.GetConstraints()}
	switch {
	case f.Syntax == model.Attribute:
	case f.Type.IsCollection():
		w.openBlock("NestedObject: schema.Nested", suffix, "Object")
		w.printFields(nested)
		w.closeBlock(",")
	default:
		w.printFields(nested)
	}
	w.closeBlock(",")
}

// dropDocumentedFacts keeps documentation from changing how the provider behaves.
func dropDocumentedFacts(facts *model.Resolved) { facts.Assign(&model.Facts{}, facts.FromDocs) }

func (w *writer) printIdentity() {
	w.openBlock("Attributes: map[string]identityschema.Attribute")
	for _, f := range w.identity.Body.Fields {
		var p properties
		w.addTypeArguments(&p, f.Type)
		p.addFlag("RequiredForImport", f.Required)
		p.addFlag("OptionalForImport", !f.Required)
		p.addText("Description", w.identity.Describe(f.Name, f))
		w.openBlock(gosyntax.Quote(f.Name), ": identityschema.", frameworkKinds[f.Type.Kind], "Attribute")
		w.printProperties(p)
		w.closeBlock(",")
	}
	w.closeBlock(",")
}
