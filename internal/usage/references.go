package usage

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// maxAliases limits the aliases that are followed through one expression. Past it, they escape.
const maxAliases = 64

// splatItem is the name that binds the element of a splat. It is no identifier.
const splatItem = "*"

// consumeExpression records an expression whose value goes where it cannot be followed.
func (s *moduleScope) consumeExpression(expression hclsyntax.Expression, scope *binding, read Read) {
	if expression != nil {
		recordEscapes(s.resolveExpression(expression, scope), read, expression)
	}
}

func recordEscapes(aliases []alias, read Read, expression hclsyntax.Expression) {
	read.Range, read.Operand = expression.Range(), expression.Range()
	for _, each := range aliases {
		each.recordEscape(read)
	}
}

// iterateCollection returns the aliases of a collection's keys and of its elements.
func (s *moduleScope) iterateCollection(collection hclsyntax.Expression, scope *binding, kind ReadKind) (keys, elements []alias) {
	for _, each := range s.resolveExpression(collection, scope) {
		element, found := each.selectElement(Read{Kind: kind, Range: collection.Range(), Operand: collection.Range()})
		if !found {
			continue
		}
		elements = append(elements, element)
		if each.isSet() {
			keys = append(keys, element)
		}
	}
	return keys, elements
}

// resolveExpression records the reads inside an expression, and returns the aliases of its value.
func (s *moduleScope) resolveExpression(expression hclsyntax.Expression, scope *binding) []alias {
	switch node := tfconfig.UnwrapExpression(expression).(type) {
	case *hclsyntax.LiteralValueExpr:
		return nil
	case *hclsyntax.ScopeTraversalExpr:
		return s.resolveReference(node.Traversal, scope)
	case *hclsyntax.AnonSymbolExpr:
		return scope.findBinding(splatItem).aliases
	case *hclsyntax.RelativeTraversalExpr:
		return applyTraversal(s.resolveExpression(node.Source, scope), node.Traversal, getOperandRange(node.Source))
	case *hclsyntax.IndexExpr:
		s.consumeExpression(node.Key, scope, Read{Kind: ValueRead})
		return applyStep(s.resolveExpression(node.Collection, scope), func(a alias) (alias, bool) {
			if key := tfconfig.GetString(node.Key); key != "" {
				return a.selectKey(key, node.BracketRange, getOperandRange(node.Collection))
			}
			return a.selectElement(Read{Kind: IndexRead, Range: node.BracketRange, Operand: getOperandRange(node.Collection)})
		})
	case *hclsyntax.SplatExpr:
		elements := applyStep(s.resolveExpression(node.Source, scope), func(a alias) (alias, bool) {
			return a.selectElement(Read{Kind: SplatRead, Range: node.MarkerRange, Operand: getOperandRange(node.Source)})
		})
		return wrapAliases(s.resolveExpression(node.Each, &binding{name: splatItem, aliases: elements, parent: scope}))
	case *hclsyntax.ConditionalExpr:
		s.consumeExpression(node.Condition, scope, Read{Kind: ValueRead})
		// Terraform converts a tuple to a set when the other result is one.
		hasSet := slices.ContainsFunc([]hclsyntax.Expression{node.TrueResult, node.FalseResult}, func(result hclsyntax.Expression) bool {
			call, isCall := tfconfig.UnwrapExpression(result).(*hclsyntax.FunctionCallExpr)
			return isCall && call.Name == "toset" || s.module.FindDeclaredType(result) == "set"
		})
		return applyStep(s.resolveAlternatives(scope, node.TrueResult, node.FalseResult), func(a alias) (alias, bool) {
			if hasSet && a.wrapperCount > 0 {
				a.setWrappers |= 1
			}
			return a, true
		})
	case *hclsyntax.TupleConsExpr:
		return wrapAliases(s.resolveAlternatives(scope, node.Exprs...))
	case *hclsyntax.ForExpr:
		return s.resolveFor(node, scope)
	case *hclsyntax.FunctionCallExpr:
		return s.resolveCall(node, scope)
	case *hclsyntax.BinaryOpExpr:
		// A comparison with null depends on neither the type nor the content.
		if tfconfig.IsNull(node.LHS) || tfconfig.IsNull(node.RHS) {
			for _, each := range s.resolveAlternatives(scope, node.LHS, node.RHS) {
				each.recordNullTest(node)
			}
			return nil
		}
	}
	for _, child := range tfconfig.ListOperands(tfconfig.UnwrapExpression(expression)) {
		s.consumeExpression(child, scope, Read{Kind: ValueRead})
	}
	return nil
}

// getOperandRange returns the range of an expression, or zero when it starts at the element of a splat.
func getOperandRange(expression hclsyntax.Expression) hcl.Range {
	for start := expression; ; {
		switch node := start.(type) {
		case *hclsyntax.AnonSymbolExpr:
			return hcl.Range{}
		case *hclsyntax.RelativeTraversalExpr:
			start = node.Source
		case *hclsyntax.IndexExpr:
			start = node.Collection
		case *hclsyntax.SplatExpr:
			start = node.Source
		default:
			return expression.Range()
		}
	}
}

// resolveAlternatives returns the aliases of a value that is any one of several expressions.
func (s *moduleScope) resolveAlternatives(scope *binding, alternatives ...hclsyntax.Expression) (aliases []alias) {
	valueCount := 0
	for _, alternative := range alternatives {
		if resolved := s.resolveExpression(alternative, scope); len(aliases)+len(resolved) > maxAliases {
			recordEscapes(resolved, Read{Kind: ValueRead}, alternative)
		} else {
			aliases = append(aliases, resolved...)
		}
		if !tfconfig.IsNull(alternative) {
			valueCount++
		}
	}
	for i := range aliases {
		aliases[i].isAmbiguous = aliases[i].isAmbiguous || valueCount > 1
	}
	return aliases
}

func (s *moduleScope) resolveFor(node *hclsyntax.ForExpr, scope *binding) []alias {
	kind := IterationRead
	if node.KeyVar != "" {
		kind = KeyedIterationRead
	}
	keys, elements := s.iterateCollection(node.CollExpr, scope, kind)
	inner := scope.bindName(node.ValVar, elements).bindName(node.KeyVar, keys)
	s.consumeExpression(node.KeyExpr, inner, Read{Kind: ValueRead})
	s.consumeExpression(node.CondExpr, inner, Read{Kind: ValueRead})
	results := wrapAliases(s.resolveExpression(node.ValExpr, inner))
	if node.Group {
		return wrapAliases(results)
	}
	return results
}

// collectionFunctions return the elements of their first argument, or of all their arguments, in a collection.
var collectionFunctions = map[string]struct{ joinsArguments bool }{
	"tolist": {}, "toset": {}, "tomap": {}, "values": {}, "distinct": {}, "reverse": {}, "slice": {},
	"concat": {true}, "merge": {true}, "coalescelist": {true},
}

func (s *moduleScope) resolveCall(call *hclsyntax.FunctionCallExpr, scope *binding) []alias {
	s.addProviderFunction(call)
	name, read := strings.TrimPrefix(call.Name, "core::"), Read{Kind: FunctionRead}
	read.Function = name
	collectionFunction, isCollectionFunction := collectionFunctions[name]
	followedCount := 0
	switch {
	case len(call.Args) == 0 || call.ExpandFinal:
	case name == "try" || name == "coalesce" || name == "sensitive" || name == "nonsensitive":
		return s.resolveAlternatives(scope, call.Args...)
	case name == "can":
		s.resolveAlternatives(scope, call.Args...)
		return nil
	case collectionFunction.joinsArguments:
		followedCount = len(call.Args)
	case isCollectionFunction || slices.Contains([]string{"length", "keys", "one", "element", "lookup"}, name):
		followedCount = 1
	}
	for _, argument := range call.Args[followedCount:] {
		s.consumeExpression(argument, scope, read)
	}
	if followedCount == 0 {
		return nil
	}
	read.Range, read.Operand = call.Args[0].Range(), call.Args[0].Range()
	return applyStep(s.resolveAlternatives(scope, call.Args[:followedCount]...), func(a alias) (alias, bool) {
		if name == "lookup" && len(call.Args) > 1 && tfconfig.GetString(call.Args[1]) != "" {
			return a.selectKey(tfconfig.GetString(call.Args[1]), call.Args[1].Range(), hcl.Range{})
		}
		element, found := a.selectElement(read)
		if isCollectionFunction {
			element = element.wrapAlias(name == "toset")
		}
		return element, found && name != "length" && name != "keys"
	})
}

func (s *moduleScope) addProviderFunction(call *hclsyntax.FunctionCallExpr) {
	parts := strings.Split(call.Name, "::")
	if len(parts) < 3 || !s.isComparedProvider(parts[1]) {
		return
	}
	if owner := s.Package.Find(model.Function, parts[len(parts)-1]); owner != nil {
		instance := s.newInstance(owner, call.Name, call.NameRange)
		nameRange := call.NameRange
		nameRange.Start.Byte = nameRange.End.Byte - len(owner.Name)
		instance.TypeRanges = []hcl.Range{nameRange}
	}
}

func (s *moduleScope) resolveReference(traversal hcl.Traversal, scope *binding) []alias {
	root, length := traversal.RootName(), 1
	var aliases []alias
	switch bound := scope.findBinding(root); {
	case bound != nil && !bound.isIterator:
		aliases = bound.aliases
	case bound != nil && len(traversal) == 1:
		aliases = wrapAliases(bound.aliases)
	case len(traversal) == 1:
	case bound != nil:
		if tfconfig.GetStepName(traversal[1]) == "value" {
			aliases, length = bound.aliases, 2
		} else {
			aliases, length = bound.keys, 2
		}
	case root == "local":
		aliases, length = s.resolveLocal(tfconfig.GetStepName(traversal[1])), 2
	default:
		aliases, length = s.resolveInstance(traversal)
	}
	return applyTraversal(aliases, traversal[length:], traversal[:length].SourceRange())
}

func (s *moduleScope) resolveLocal(name string) []alias {
	expression := s.module.FindLocal(name)
	if _, isCached := s.locals[name]; !isCached && expression != nil {
		s.locals[name] = nil // This ends a cycle.
		if s.localDepth == tfconfig.MaxNesting {
			// The chain is too long to follow, so the value escapes once the stack has unwound.
			s.deferredLocals = append(s.deferredLocals, expression)
			return nil
		}
		s.localDepth++
		s.locals[name] = detachAliases(s.resolveExpression(expression, nil))
		s.localDepth--
	}
	return s.locals[name]
}

// resolveInstance returns the instance that a reference starts with, and the number of steps in its address.
func (s *moduleScope) resolveInstance(traversal hcl.Traversal) (aliases []alias, length int) {
	keyword, typeIndex := "resource", 0
	if _, hasKeyword := ownerKinds[traversal.RootName()]; hasKeyword {
		keyword, typeIndex = traversal.RootName(), 1
	}
	if length = typeIndex + 2; len(traversal) < length {
		return nil, 1
	}
	typeName := tfconfig.GetStepName(traversal[typeIndex])
	if keyword == "list" {
		// The results of a query hold whole resources.
		if owner := s.findOwner(model.Resource, typeName, nil); owner != nil {
			newAlias(s.newInstance(owner, "list."+typeName, traversal.SourceRange()), 0).recordEscape(Read{Range: traversal.SourceRange()})
		}
		return nil, 1
	}
	address := formatAddress(keyword, typeName, tfconfig.GetStepName(traversal[typeIndex+1]))
	instance, isDeclared := s.instancesByAddress[address]
	if !isDeclared {
		// The declaration is in a file that was not named, or in the module that a test runs.
		if owner := s.findOwner(ownerKinds[keyword], typeName, nil); owner != nil {
			instance = s.newInstance(owner, address, traversal.SourceRange())
			s.instancesByAddress[address] = instance
		}
	}
	if instance == nil {
		return nil, 1
	}
	instance.TypeRanges = append(instance.TypeRanges, traversal[typeIndex].SourceRange())
	aliases = []alias{newAlias(instance, 0)}
	if instance.IsRepeated {
		aliases = wrapAliases(aliases)
	}
	return aliases, length
}
