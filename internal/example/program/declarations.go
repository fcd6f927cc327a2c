package program

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

func (r *reader) readVariable(d *declaration, body *hclsyntax.Body) {
	r.readAnnotations(d, body)
	if given := body.Attributes["default"]; given != nil {
		d.Value = r.readExpr(given.Expr)
	}
	if given := body.Attributes["type"]; given != nil {
		constraint, _, diagnostics := typeexpr.TypeConstraintWithDefaults(given.Expr)
		if diagnostics.HasErrors() {
			r.reportError(Invalid, given.SrcRange, "%s", diagnostics[0].Summary)
			return
		}
		diagnosticCount := len(r.diagnostics)
		d.Type = r.readConstraint(constraint, given.SrcRange)
		d.HasConstraint = d.Type != anyType
		// A default may omit optional attributes, so it cannot be checked against a type that was rejected for them.
		if len(r.diagnostics) > diagnosticCount {
			return
		}
	}
	switch {
	case d.Value != nil && d.Value.Op == Null:
		r.reportError(Unsupported, d.sourceRange, "the variable %s may be null", d.Label)
	case d.Value == nil && (d.Type == nil || d.Type == anyType):
		d.Type = stringType // It is what the command line would give.
	case d.Type == nil || d.Type == anyType:
		d.Type = d.Value.Type
	case d.Value != nil:
		if d.Type.Elem == anyType && (d.Value.Op == List || d.Value.Op == Map) {
			d.Type = &Type{Kind: d.Type.Kind, Elem: cmp.Or(unifyTypes(d.Value.Args), anyType)}
		}
		d.Value = normalizeSets(r.convertExpr(d.Value, d.Type, d.sourceRange), d.Type)
	}
}

func (r *reader) readConstraint(t cty.Type, at hcl.Range) *Type {
	switch {
	case t == cty.String:
		return stringType
	case t == cty.Number:
		return numberType
	case t == cty.Bool:
		return boolType
	case t.IsListType():
		return listOf(r.readConstraint(t.ElementType(), at))
	case t.IsSetType():
		return &Type{Kind: model.Set, Elem: r.readConstraint(t.ElementType(), at)}
	case t.IsMapType():
		return mapOf(r.readConstraint(t.ElementType(), at))
	case t.IsObjectType():
		if len(t.OptionalAttributes()) > 0 {
			r.reportError(Unsupported, at, "a variable has optional attributes")
		}
		record := &Type{Kind: model.Object, Members: map[string]*Type{}}
		for name, member := range t.AttributeTypes() {
			record.Members[name] = r.readConstraint(member, at)
		}
		return record
	}
	return anyType
}

func (r *reader) readOutput(d *declaration, body *hclsyntax.Body) {
	r.readAnnotations(d, body)
	if value := body.Attributes["value"]; value != nil {
		d.Value = r.readExpr(value.Expr)
		d.IsSensitive = d.IsSensitive || readsFreeSecret(d.Value)
	} else {
		r.reportError(Invalid, d.sourceRange, "the output %s has no value", d.Label)
	}
}

// readAnnotations reads what variables and outputs have in common.
func (r *reader) readAnnotations(d *declaration, body *hclsyntax.Body) {
	if given := body.Attributes["description"]; given != nil {
		d.Description = r.readConstant(given, stringType)
	}
	if given := body.Attributes["sensitive"]; given != nil {
		d.IsSensitive = r.readConstant(given, boolType) == "true"
	}
	for _, block := range body.Blocks {
		r.reportError(Unsupported, block.DefRange(), "it has a block of type %s", block.Type)
	}
}

func (r *reader) readConstant(attribute *hclsyntax.Attribute, expected *Type) string {
	value := r.convertExpr(r.readExpr(attribute.Expr), expected, attribute.SrcRange)
	if value.Op != Literal && value != invalidExpr {
		r.reportError(Invalid, attribute.SrcRange, "%s must be a constant", attribute.Name)
	}
	return value.Text
}

func (r *reader) declareProvider(block *hclsyntax.Block) {
	d := &declaration{Kind: Provider, Owner: r.pkg.Provider(), Type: anyType, sourceRange: block.DefRange()}
	if alias := block.Body.Attributes["alias"]; alias != nil {
		d.Label = r.readConstant(alias, stringType)
	}
	d.readBody = func(d *declaration) {
		d.Value = r.readBody(omitNames(block.Body, "alias", "version"), d.Owner.Body, "the provider", d.sourceRange)
	}
	r.addDeclaration(strings.TrimSuffix("provider."+block.Labels[0]+"."+d.Label, "."), d)
}

// readInstance reads a resource or data block.
func (r *reader) readInstance(d *declaration, kind model.OwnerKind, block *hclsyntax.Block) {
	if d.Owner = r.findOwner(kind, block.Labels[0], d.sourceRange); d.Owner == nil {
		return
	}
	self := &Type{Kind: model.Object, Shape: d.Owner.Body, Instance: &d.Decl}
	attributes := block.Body.Attributes
	d.Provider = r.findProvider(attributes["provider"], d.sourceRange)
	typ := self
	if count := attributes["count"]; count != nil {
		d.Loop = &Loop{Collection: r.convertExpr(r.readExpr(count.Expr), integerType, count.SrcRange), Key: &Var{Name: "index", Type: integerType, IsIndex: true}}
		r.bindObject("count", map[string]*Var{"index": d.Loop.Key})
		typ = listOf(self)
	} else if each := attributes["for_each"]; each != nil {
		if d.Loop = r.buildLoop(r.readExpr(each.Expr), "key", "value", each.SrcRange); d.Loop.Key.Type == integerType {
			r.reportError(Invalid, each.SrcRange, "for_each takes a map or a set, not a list")
		}
		r.bindObject("each", map[string]*Var{"key": d.Loop.Key, "value": d.Loop.Value})
		typ = mapOf(self)
	}
	d.Value = r.readBody(omitNames(block.Body, "count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"), d.Owner.Body, d.Owner.Name, d.sourceRange)
	if given := attributes["depends_on"]; given != nil {
		r.readDependsOn(d, given)
	}
	for _, inner := range block.Body.Blocks {
		switch inner.Type {
		case "lifecycle":
			r.readLifecycle(&d.Lifecycle, inner.Body, &Expr{Op: Ref, Type: self, Decl: &d.Decl})
		case "provisioner", "connection":
			r.reportError(Unsupported, inner.DefRange(), "it has a block of type %s", inner.Type)
		}
	}
	d.Type = typ
}

// findProvider returns the configuration that a provider argument names, or the default one, or nil.
func (r *reader) findProvider(given *hclsyntax.Attribute, at hcl.Range) *Decl {
	address, aliased := "provider."+r.pkg.ProviderName, false
	if given != nil {
		traversal, diagnostics := hcl.AbsTraversalForExpr(unquoteReference(given.Expr))
		if at = given.SrcRange; diagnostics.HasErrors() {
			r.reportError(Invalid, at, "provider must name a provider")
			return nil
		}
		if !r.isOwnProvider(traversal.RootName()) {
			r.reportError(Foreign, at, "it uses the provider %s", traversal.RootName())
		}
		address, aliased = "provider."+formatAddress(traversal), len(traversal) > 1
	}
	d := r.byAddress[address]
	if d == nil {
		if aliased {
			r.reportError(Undeclared, at, "%s is not declared", address)
		}
		return nil
	}
	r.resolveDeclaration(d, at)
	d.IsUsed = true
	return &d.Decl
}

func (r *reader) readDependsOn(d *declaration, given *hclsyntax.Attribute) {
	items, diagnostics := hcl.ExprList(given.Expr)
	if diagnostics.HasErrors() {
		r.reportError(Invalid, given.SrcRange, "depends_on must be a list")
	}
	for _, item := range items {
		dependency := unquoteReference(item.(hclsyntax.Expression))
		if address, _ := r.toFreeReference(dependency); address != "" {
			d.DependsOn = append(d.DependsOn, r.findExternalDecl(address))
			continue
		}
		switch root := r.readExpr(dependency).Unordered().Root(); {
		case root == invalidExpr:
		case root.Op != Ref || root.Decl.Owner == nil:
			r.reportError(Unsupported, item.Range(), "depends_on names something other than a resource or data source")
		case !slices.Contains(d.DependsOn, root.Decl):
			d.DependsOn = append(d.DependsOn, root.Decl)
		}
	}
}

func (r *reader) readLifecycle(into *Lifecycle, body *hclsyntax.Body, self *Expr) {
	for _, block := range body.Blocks {
		r.reportError(Unsupported, block.DefRange(), "it has a block of type %s", block.Type)
	}
	for _, given := range tfconfig.SortAttributes(body) {
		switch given.Name {
		case "create_before_destroy":
			into.CreateBeforeDestroy = r.readConstant(given, boolType) == "true"
		case "prevent_destroy":
			into.PreventDestroy = r.readConstant(given, boolType) == "true"
		case "ignore_changes":
			r.readIgnoreChanges(into, given, self)
		default:
			r.reportError(Unsupported, given.NameRange, "it uses %s", given.Name)
		}
	}
}

func (r *reader) readIgnoreChanges(into *Lifecycle, given *hclsyntax.Attribute, self *Expr) {
	if into.IgnoreAll = hcl.ExprAsKeyword(given.Expr) == "all"; into.IgnoreAll {
		return
	}
	items, diagnostics := hcl.ExprList(given.Expr)
	for _, item := range items {
		traversal, more := hcl.RelTraversalForExpr(unquoteReference(item.(hclsyntax.Expression)))
		diagnostics = append(diagnostics, more...)
		into.IgnoreChanges = append(into.IgnoreChanges, r.readTraversal(self, traversal))
	}
	if diagnostics.HasErrors() {
		r.reportError(Invalid, given.SrcRange, "ignore_changes must list fields")
	}
}

// unquoteReference reads "a.b" as a.b, which Terraform still accepts where only a reference is valid.
func unquoteReference(e hclsyntax.Expression) hclsyntax.Expression {
	if template, ok := e.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
		value, _ := template.Value(nil)
		if traversal, diagnostics := hclsyntax.ParseTraversalAbs([]byte(value.AsString()), "", e.Range().Start); !diagnostics.HasErrors() {
			return &hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: e.Range()}
		}
	}
	return e
}

// omitNames returns a body that lacks the named attributes and blocks.
func omitNames(body *hclsyntax.Body, names ...string) *hclsyntax.Body {
	rest := &hclsyntax.Body{Attributes: make(hclsyntax.Attributes, len(body.Attributes))}
	for name, attribute := range body.Attributes {
		if !slices.Contains(names, name) {
			rest.Attributes[name] = attribute
		}
	}
	for _, block := range body.Blocks {
		if !slices.Contains(names, block.Type) {
			rest.Blocks = append(rest.Blocks, block)
		}
	}
	return rest
}
