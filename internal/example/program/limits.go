package program

import "github.com/hashicorp/hcl/v2/hclsyntax"

const (
	// maxBytes limits an example, since each is copied into the docs of every SDK.
	maxBytes = 64 << 10
	// maxNodeCount limits one value with its locals written out. Each local can double the last.
	maxNodeCount = 20_000
)

// readExpr reads an expression, and rejects one that is too large for every later step to walk.
func (r *reader) readExpr(e hclsyntax.Expression) *Expr {
	value := sortSet(r.readUncheckedExpr(e))
	if value.consumeBudget(value.Type.consumeBudget(maxNodeCount)) < 0 {
		return r.reportError(Unsupported, e.Range(), "its values expand too far")
	}
	return value
}

// consumeBudget takes one from a budget for each part of the value, and stops below zero.
func (e *Expr) consumeBudget(budget int) int {
	if budget--; e == nil || budget < 0 {
		return budget
	}
	if e.Op == Ref && e.Decl.Kind == Local {
		return e.Decl.Value.consumeBudget(budget)
	}
	for _, argument := range e.Args {
		budget = argument.consumeBudget(budget)
	}
	for _, key := range e.Keys {
		budget = key.consumeBudget(budget)
	}
	if e.Loop != nil {
		budget = e.Loop.Collection.consumeBudget(budget)
	}
	return budget
}

func (t *Type) consumeBudget(budget int) int {
	if budget--; t == nil || budget < 0 {
		return budget
	}
	for _, member := range t.Members {
		budget = member.consumeBudget(budget)
	}
	return t.Elem.consumeBudget(budget)
}
