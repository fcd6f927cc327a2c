package example

import (
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/model"
)

// ResourceID represents the id that every resource has and no binding lists.
var ResourceID = &pulumi.Property{Name: "id", Type: &pulumi.Type{Kind: model.String}, Required: true}

// propertyContainer is one view of a resource, function or object.
type propertyContainer struct {
	Declarer   Declarer
	Properties []*pulumi.Property
}

// Declarer is a resource, function or object.
type Declarer interface {
	Head() *pulumi.Symbol
}

// FindDeclarer returns the resource or function of an owner, or nil, with its inputs and outputs.
func (w *PulumiWriter) FindDeclarer(owner *model.Owner) (_ Declarer, inputs, outputs []*pulumi.Property) {
	if r := w.sdk.Resource(owner); r != nil {
		return r, r.Inputs, r.Outputs
	}
	if f := w.sdk.Function(owner); f != nil {
		return f, f.Inputs, f.Outputs
	}
	return nil, nil, nil
}

// Property is a property with its parent, because its name depends on its siblings.
type Property struct {
	*pulumi.Property
	propertyContainer
}

// findProperty returns what an Attr reads in the SDK.
func (w *PulumiWriter) findProperty(e *program.Expr) Property {
	var in propertyContainer
	instance := e.Args[0].Type.Instance
	if instance != nil && instance.Kind == program.Resource && e.Field.Name == "id" && e.Type.IsString() {
		// The plugin copies it into Pulumi's own id, also where the field has another name.
		return Property{Property: ResourceID}
	}
	if instance == nil {
		if object := w.FindObject(e.Args[0]); object != nil {
			in = propertyContainer{object, object.Properties}
		}
	} else {
		in.Declarer, _, in.Properties = w.FindDeclarer(instance.Owner)
	}
	if found := w.sdk.FindFieldProperty(in.Properties, e.Field.Name); found != nil {
		return Property{found, in}
	}
	w.RejectExample("Pulumi has no output for %s", e.Field.Name)
	return Property{Property: ResourceID}
}

// FindObject returns the SDK's type for the objects in a value, or nil.
func (w *PulumiWriter) FindObject(e *program.Expr) *pulumi.Object {
	switch e.Op {
	case program.Attr:
		return w.findProperty(e).Type.Innermost().Object
	case program.VarRef:
		if loop := w.loops[e.Var]; loop != nil {
			return w.FindObject(loop.Collection)
		}
	case program.Ref:
		if e.Decl.Kind == program.Local {
			return w.FindObject(e.Decl.Value)
		}
	case program.For:
		w.loops[e.Loop.Value] = e.Loop
		return w.FindObject(e.Args[0])
	case program.Index, program.Convert, program.Call, program.Cond, program.List, program.Map:
		for _, arg := range e.Args {
			if object := w.FindObject(arg); object != nil {
				return object
			}
		}
	}
	return nil
}

// IsFlattened reports whether Terraform has a list where Pulumi has its one item.
func (w *PulumiWriter) IsFlattened(e *program.Expr) bool {
	return e.Op == program.Attr && w.findProperty(e).IsFlattened
}

// isInlined reports whether a local's value is written at each use. Its outputs then stay where they can be seen.
func (w *PulumiWriter) isInlined(d *program.Decl) bool {
	return d.Kind == program.Local && (w.IsDeferred(d.Value) || d.Value.Op == program.Null)
}

// ExpandExpr replaces an inlined local, or an item picked from one, by its value.
func (w *PulumiWriter) ExpandExpr(e *program.Expr) *program.Expr {
	switch {
	case w.rewrittenExprs[e] != nil:
		return w.rewrittenExprs[e]
	case e.Op == program.Ref && w.isInlined(e.Decl):
		return w.ExpandExpr(e.Decl.Value)
	case e.Op == program.Index && e.Args[1].Op == program.Literal:
		if item := w.ExpandExpr(e.Args[0]).Item(e.Args[1].Text); item != nil {
			return w.ExpandExpr(item)
		}
	}
	return e
}

// IsDeferred reports whether any part of a value is known only when the stack is deployed.
func (w *PulumiWriter) IsDeferred(e *program.Expr) bool {
	if e.Op == program.Literal {
		return false
	}
	later, known := w.isDeferred[e]
	if !known {
		later = e.ContainsMatch(func(e *program.Expr) bool {
			if e.Op == program.Ref {
				return e.Decl.Kind == program.Variable && e.Decl.IsSensitive || e.Decl.Kind == program.Local && w.IsDeferred(e.Decl.Value)
			}
			return e.Op == program.Attr && e.Args[0].Type.Instance != nil && !w.IsCalledDirectly[e.Args[0].Type.Instance]
		})
		w.isDeferred[e] = later
	}
	return later
}
