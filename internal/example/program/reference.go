package program

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/model"
)

// scope is one name that a loop has bound: a variable, or an object of them such as each.
type scope struct {
	parent       *scope
	name         string
	splat        *hclsyntax.AnonSymbolExpr
	loopVariable *Var
	members      map[string]*Var
}

// bindVariable adds a scope, and returns what removes it.
func (r *reader) bindVariable(s *scope) func() {
	s.parent, r.scope = r.scope, s
	return func() { r.scope = s.parent }
}

func (r *reader) bindObject(name string, members map[string]*Var) func() {
	return r.bindVariable(&scope{name: name, members: members})
}

func (r *reader) buildLoop(over *Expr, keyName, valueName string, at hcl.Range) *Loop {
	if r.isUntyped(over) {
		over = r.rejectUntypedVariable(over, at)
	}
	if over.Type.IsRecord() {
		over = r.convertExpr(over, mapOf(anyType), at)
	}
	loop := &Loop{Collection: over, Key: &Var{Name: keyName, Type: stringType, collection: over}, Value: &Var{Name: valueName, Type: over.Type.Elem, collection: over}}
	switch over.Type.Kind {
	case model.List:
		loop.Key.Type, loop.Key.IsIndex = integerType, true
	case model.Set:
		loop.Key = loop.Value
	case model.Map:
	default:
		if loop.Value.Type = anyType; over != invalidExpr {
			r.reportError(Unsupported, at, "it loops over a value of type %s", over.Type)
		}
	}
	return loop
}

func getStepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	}
	return "[]"
}

func formatAddress(traversal hcl.Traversal) string {
	names := make([]string, len(traversal))
	for i, step := range traversal {
		names[i] = getStepName(step)
	}
	return strings.Join(names, ".")
}

func (r *reader) readReference(traversal hcl.Traversal) *Expr {
	root, at := traversal.RootName(), traversal.SourceRange()
	for s := r.scope; s != nil; s = s.parent {
		switch {
		case s.name != root:
		case s.loopVariable != nil:
			return r.readTraversal(NewVarRef(s.loopVariable), traversal[1:])
		case len(traversal) > 1 && s.members[getStepName(traversal[1])] != nil:
			return r.readTraversal(NewVarRef(s.members[getStepName(traversal[1])]), traversal[2:])
		}
	}
	address, steps := splitAddress(traversal)
	switch d := r.byAddress[address]; {
	case address == "path.module" || address == "path.root":
		return Text(".")
	case root == "path" || root == "terraform":
		return r.reportError(Unsupported, at, "it uses %s", address)
	case d == nil || d.Kind == Output || d.Kind == Provider || d.Kind == External:
		return r.reportError(Undeclared, at, "%s is not declared", address)
	case !r.resolveDeclaration(d, at):
		return invalidExpr
	default:
		d.IsUsed = true
		return r.readTraversal(&Expr{Op: Ref, Type: d.Type, Decl: &d.Decl}, steps)
	}
}

func (r *reader) readTraversal(from *Expr, steps hcl.Traversal) *Expr {
	for _, step := range steps {
		if index, ok := step.(hcl.TraverseIndex); ok {
			from = r.buildIndex(from, r.buildLiteral(index.Key, index.SrcRange), index.SrcRange)
		} else {
			from = r.buildIndex(from, Text(getStepName(step)), step.SourceRange())
		}
	}
	return from
}

// buildIndex reads a.b and a[b], which Terraform does not distinguish.
func (r *reader) buildIndex(from, key *Expr, at hcl.Range) *Expr {
	item := func(key *Expr, typ *Type) *Expr { return &Expr{Op: Index, Type: typ, Args: []*Expr{from, key}} }
	switch t := from.Type; {
	case from == invalidExpr || key == invalidExpr:
		return invalidExpr
	case r.isUntyped(from):
		return r.rejectUntypedVariable(from, at)
	case t.Elem == anyType && key.Op == Literal && (t.Kind == model.Map || key.Type == integerType) && from.Definition().Item(key.Text) != nil:
		return from.Definition().Item(key.Text)
	case t.Kind == model.Dynamic && key.Type.IsNumeric():
		from = r.convertExpr(from, listOf(anyType), at)
		return item(r.convertExpr(key, integerType, at), anyType)
	case t.Kind == model.Dynamic:
		from = r.convertExpr(from, mapOf(anyType), at)
		return item(r.convertExpr(key, stringType, at), anyType)
	case t.Kind == model.List:
		return item(r.convertExpr(key, integerType, at), t.Elem)
	case t.Kind == model.Map:
		return item(r.convertExpr(key, stringType, at), t.Elem)
	case t.Kind != model.Object:
		return r.reportError(Contradiction, at, "a %s has no item %q", t, key.Text)
	case key.Op != Literal && t.IsRecord():
		return r.buildIndex(r.convertExpr(from, mapOf(anyType), at), key, at)
	case key.Op != Literal:
		return r.reportError(Unsupported, at, "it picks an object's field by a computed name")
	case t.IsRecord() && t.Members[key.Text] == nil:
		return r.reportError(Invalid, at, "the object has no %s", key.Text)
	case t.IsRecord():
		return item(r.convertExpr(key, stringType, at), t.Members[key.Text])
	}
	parent := "the object"
	if instance := from.Type.Instance; instance != nil {
		parent = instance.Owner.Name
	}
	f := r.findField(from.Type.Shape, key.Text, parent, at)
	if f == nil {
		return invalidExpr
	}
	return &Expr{Op: Attr, Type: convertModelType(f.Type), Field: f, Args: []*Expr{from}}
}
