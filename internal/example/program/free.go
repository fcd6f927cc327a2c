package program

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// A free reference names something that the program does not create: the example omits its declaration, or another
// provider owns it. Each value that is read through one becomes a [Variable], and each dependency an [External].

// splitAddress splits a traversal into the address of a declaration and the remaining steps.
func splitAddress(traversal hcl.Traversal) (address string, rest hcl.Traversal) {
	length := 2
	switch getStepName(traversal[0]) {
	case "resource":
		if len(traversal) > 2 {
			traversal = traversal[1:]
		}
	case "data", "ephemeral":
		length = 3
	}
	length = min(length, len(traversal))
	return formatAddress(traversal[:length]), traversal[length:]
}

var freeAddress = lazy.Regexp(`^(var|local|module|(data\.)?[a-z0-9]+_\w+)\.[\pL_][^.]*$`)

// toFreeReference returns the address and steps of a free reference. The address is "" for any other expression.
func (r *reader) toFreeReference(e hclsyntax.Expression) (address string, rest hcl.Traversal) {
	reference, ok := e.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return "", nil
	}
	for s := r.scope; s != nil; s = s.parent {
		if s.name == reference.Traversal.RootName() {
			return "", nil
		}
	}
	address, rest = splitAddress(reference.Traversal)
	d := r.byAddress[address]
	if d != nil && d.Kind != External || !freeAddress().MatchString(address) || d != nil && !r.resolveDeclaration(d, e.Range()) {
		return "", nil
	}
	return address, rest
}

// freeValue is the part of a free reference that becomes one variable.
type freeValue struct {
	path, label string
	// typ is nil when no schema gives it.
	typ         *Type
	isSensitive bool
}

// findFreeValue follows steps until they reach a value that holds no schema object, and returns the steps after it.
func (r *reader) findFreeValue(address string, steps hcl.Traversal, marker string) (freeValue, hcl.Traversal) {
	names, kind := strings.Split(address, "."), model.Resource
	if names[0] == "data" {
		names, kind = names[1:], model.DataSource
	}
	value := freeValue{path: address + marker, label: names[1]}
	if index := strings.LastIndexByte(names[0], '_'); index >= 0 && !strings.HasSuffix(names[1], names[0][index+1:]) {
		value.label += names[0][index:]
	}
	if owner := r.pkg.Find(kind, names[0]); owner != nil {
		value.typ = &Type{Kind: model.Object, Shape: owner.Body}
	} else {
		// Without the schema of a resource, any attribute may be a secret.
		value.isSensitive = strings.Contains(names[0], "_")
	}
	for ; len(steps) > 0 && (value.typ == nil || value.typ.HasSchemaObject()); steps = steps[1:] {
		if index, ok := steps[0].(hcl.TraverseIndex); ok {
			key := r.buildLiteral(index.Key, index.SrcRange)
			value.label += "_" + key.Text
			if index.Key.Type() == cty.String {
				key = Text(strconv.Quote(key.Text))
			}
			value.path += "[" + key.Text + "]"
			if value.typ != nil {
				value.typ = cmp.Or(value.typ.Elem, value.typ)
			}
			continue
		}
		name := getStepName(steps[0])
		value.path, value.label = value.path+"."+name, value.label+"_"+name
		if value.typ == nil {
			continue
		}
		// The example may be written for another release or channel, whose schema has the field.
		parent := value.typ.Shape
		if value.typ = nil; parent != nil && parent.Field(name) != nil {
			value.typ, value.isSensitive = convertModelType(parent.Field(name).Type), value.isSensitive || parent.Field(name).Sensitive
		}
	}
	return value, steps
}

// readFreeReference reads a free reference.
func (r *reader) readFreeReference(address string, steps hcl.Traversal, at hcl.Range) *Expr {
	value, rest := r.findFreeValue(address, steps, "")
	if len(steps) == 0 && !strings.HasPrefix(address, "var.") && !strings.HasPrefix(address, "local.") {
		return r.reportError(Undeclared, at, "%s is not declared", address)
	}
	return r.readTraversal(r.declareFreeVariable(value, at), rest)
}

// readFreeInstances reads the same attribute of each instance of a free resource, as a list or a map.
// It returns nil when source is not a free resource.
func (r *reader) readFreeInstances(source hclsyntax.Expression, steps hcl.Traversal, kind model.Kind) *Expr {
	address, prefix := r.toFreeReference(source)
	if address == "" || len(prefix) > 0 {
		return nil
	}
	value, rest := r.findFreeValue(address, steps, "[*]")
	if len(rest) > 0 {
		return r.reportError(Undeclared, source.Range(), "%s is not declared", address)
	}
	value.label += "_" + kind.String()
	value.typ = &Type{Kind: kind, Elem: cmp.Or(value.typ, stringType)}
	return r.declareFreeVariable(value, source.Range())
}

// declareFreeVariable returns a reference to the variable of a free value. Without a type, its first use decides.
func (r *reader) declareFreeVariable(value freeValue, at hcl.Range) *Expr {
	if value.typ != nil && value.typ.HasSchemaObject() {
		return r.reportError(Undeclared, at, "%s is not declared", value.path)
	}
	key := value.path + " " + value.label
	if d := r.freeDecls[key]; d != nil {
		delete(r.untypedDecls, d)
		return &Expr{Op: Ref, Type: d.Type, Decl: d}
	}
	d := &Decl{Kind: Variable, Label: value.label, Type: cmp.Or(value.typ, stringType), IsSensitive: value.isSensitive, IsUsed: true, IsFree: true}
	for suffix := 2; r.byAddress["var."+d.Label] != nil || r.freeLabels[d.Label]; suffix++ {
		d.Label = value.label + "_" + strconv.Itoa(suffix)
	}
	if value.path != "var."+d.Label {
		d.Description = "The value of " + value.path + "."
	}
	r.freeDecls[key], r.freeLabels[d.Label], r.untypedDecls[d] = d, true, value.typ == nil
	r.orderedDecls = append(r.orderedDecls, d)
	return &Expr{Op: Ref, Type: d.Type, Decl: d}
}

// isUntyped reports whether e is the first use of a free variable that no schema types.
func (r *reader) isUntyped(e *Expr) bool { return e.Op == Ref && r.untypedDecls[e.Decl] }

// inferType gives an untyped free variable the type that its use expects.
func (r *reader) inferType(e *Expr, expected *Type, at hcl.Range) *Expr {
	if expected.HasSchemaObject() {
		return r.rejectUntypedVariable(e, at)
	}
	delete(r.untypedDecls, e.Decl)
	if expected != anyType {
		e.Type, e.Decl.Type = expected, expected
	}
	return e
}

func (r *reader) rejectUntypedVariable(e *Expr, at hcl.Range) *Expr {
	return r.reportError(Undeclared, at, "%s is not declared, and its use does not give its type", e.Decl.Label)
}

// findExternalDecl returns the declaration that represents a free resource in depends_on.
func (r *reader) findExternalDecl(address string) *Decl {
	if d := r.byAddress[address]; d != nil {
		d.IsUsed = true
		return &d.Decl
	}
	if r.freeDecls[address] == nil {
		label := address[strings.LastIndexByte(address, '.')+1:]
		r.freeDecls[address] = &Decl{Kind: External, Label: label, IsUsed: true, Comment: "Assign " + address + ", which this example does not declare."}
		r.orderedDecls = append(r.orderedDecls, r.freeDecls[address])
	}
	return r.freeDecls[address]
}

// declareForeignBlock keeps a block of another provider as a comment, since its schema is unknown.
func (r *reader) declareForeignBlock(block *hclsyntax.Block) {
	address := strings.TrimPrefix(block.Type+"."+strings.Join(block.Labels, "."), "resource.")
	if alias := block.Body.Attributes["alias"]; alias != nil && block.Type == "provider" {
		address += "." + r.readConstant(alias, stringType)
	}
	provider, _, _ := strings.Cut(block.Labels[0], "_")
	r.addDeclaration(address, &declaration{Kind: External, Label: block.Labels[len(block.Labels)-1], Type: anyType, sourceRange: block.DefRange(), readBody: func(d *declaration) {
		for _, attribute := range tfconfig.SortAttributes(block.Body) {
			for _, traversal := range attribute.Expr.Variables() {
				if dependency, _ := splitAddress(traversal); r.byAddress[dependency] != nil {
					r.resolveDeclaration(r.byAddress[dependency], attribute.SrcRange)
				}
			}
		}
		d.Comment += "\nDeclare this with the SDK of the provider " + provider + ":\n" + r.source[block.Range().Start.Byte:block.Range().End.Byte]
	}})
}

// isForeign reports whether a block belongs to another provider.
func (r *reader) isForeign(block *hclsyntax.Block) bool {
	kind, isInstance := map[string]model.OwnerKind{"resource": model.Resource, "data": model.DataSource}[block.Type]
	if !isInstance || len(block.Labels) == 0 {
		return block.Type == "provider" && len(block.Labels) > 0 && !r.isOwnProvider(block.Labels[0])
	}
	prefix, _, _ := strings.Cut(block.Labels[0], "_")
	return r.pkg.Find(kind, block.Labels[0]) == nil && !r.isOwnProvider(prefix)
}

var placeholderPattern = lazy.Regexp(`%?%\{[A-Za-z_]\w*\}`)

// replacePlaceholders reads each %{name} that is no template directive, as test templates leave in docs, as ${var.name}.
func replacePlaceholders(source string) string {
	return placeholderPattern().ReplaceAllStringFunc(source, func(match string) string {
		name := strings.Trim(match, "%{}")
		if strings.HasPrefix(match, "%%") || slices.Contains([]string{"if", "else", "endif", "for", "endfor"}, name) {
			return match
		}
		return "${var." + name + "}"
	})
}

// readsFreeSecret reports whether e reads a sensitive free variable.
func readsFreeSecret(e *Expr) bool {
	return e.ContainsMatch(func(e *Expr) bool { return e.Op == Ref && e.Decl.IsFree && e.Decl.IsSensitive })
}
