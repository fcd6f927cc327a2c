// Package sensitivity follows sensitive marks through Terraform configuration, to the arguments that reject them.
package sensitivity

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/tfconfig"
)

// maxScopes limits the instances of modules that are evaluated beneath one root module.
const maxScopes = 4096

// Sources holds the marks that a provider puts on one instance of each block, by module and by address, as in "data.a.b".
type Sources map[*tfconfig.Module]map[string]*Value

// Sink is an argument that rejects the mark of one source.
type Sink struct {
	// Source is the index that [NewSource] was given.
	Source int
	Module *tfconfig.Module
	// Block is an output, or has the for_each argument or the import ID at Range.
	Block     *tfconfig.Block
	Range     hcl.Range
	IsCertain bool
	// IsWhole indicates that the value itself is certainly marked, and not only a part of it.
	IsWhole bool
}

// analysisState is the state of [FindSinks].
type analysisState struct {
	sources           Sources
	sinks             []Sink
	scopeCount, depth int
	isComplete        bool
}

// scope is one instance of a module. call and caller are nil in a root module.
type scope struct {
	*analysisState
	module *tfconfig.Module
	call   *tfconfig.Call
	caller *scope
	// values caches each variable, local value, resource and output by address.
	values  map[string]*Value
	callees map[*tfconfig.Call][]*scope
}

// FindSinks returns the arguments that the marks of sources reach. A sink is repeated for each instance of its module.
// isComplete is false when calls or references are nested too deeply to follow.
func FindSinks(modules []*tfconfig.Module, sources Sources) (sinks []Sink, isComplete bool) {
	a := &analysisState{sources: sources, isComplete: true}
	for _, module := range modules {
		// The module of a Terragrunt unit or of a test run has a call without a name.
		isApplied := module.IsRoot || slices.ContainsFunc(module.Callers, func(call *tfconfig.Call) bool { return call.Name == "" })
		if isApplied && slices.ContainsFunc(tfconfig.ListReachableModules(module), func(reached *tfconfig.Module) bool { return sources[reached] != nil }) {
			a.scopeCount = 0
			a.newScope(module, nil, nil).checkModule()
		}
	}
	return a.sinks, a.isComplete
}

func (a *analysisState) newScope(module *tfconfig.Module, call *tfconfig.Call, caller *scope) *scope {
	s := &scope{analysisState: a, module: module, call: call, caller: caller, values: map[string]*Value{}, callees: map[*tfconfig.Call][]*scope{}}
	for _, call := range module.Calls {
		for _, callee := range call.Callees {
			if a.scopeCount++; a.scopeCount > maxScopes {
				a.isComplete = false
			} else if call.Name != "" {
				s.callees[call] = append(s.callees[call], a.newScope(callee, call, s))
			}
		}
	}
	return s
}

func (s *scope) checkModule() {
	for _, block := range s.module.Blocks {
		if block.File.Kind == tfconfig.TestFile || block.Type == "locals" {
			continue
		}
		forEach := tfconfig.FindExpression(block.Body, "for_each")
		s.addSinks(block, forEach, newMarkedValue(s.evaluateExpression(forEach, nil).getOwnMarks()))
		if id := tfconfig.FindExpression(block.Body, "id"); block.Type == "import" {
			s.addSinks(block, id, s.evaluateExpression(id, s.bindEach(forEach)))
		} else if block.Type == "output" && len(block.Labels) == 1 && s.caller == nil && !isDeclaredSensitive(block) {
			s.addSinks(block, tfconfig.FindExpression(block.Body, "value"), s.evaluateOutput(block.Labels[0]))
		}
	}
	for _, call := range s.module.Calls {
		for _, callee := range s.callees[call] {
			callee.checkModule()
		}
	}
}

func isDeclaredSensitive(output *tfconfig.Block) bool {
	flag, isLiteral := tfconfig.GetLiteral(tfconfig.FindExpression(output.Body, "sensitive"))
	return isLiteral && (flag.RawEquals(cty.True) || flag.RawEquals(cty.StringVal("true")))
}

func (s *scope) addSinks(block *tfconfig.Block, argument hclsyntax.Expression, value *Value) {
	// A module that has callers may never be applied directly.
	mayBeChild := block.Type == "output" && slices.ContainsFunc(s.module.Callers, func(call *tfconfig.Call) bool { return call.Name != "" })
	for _, source := range slices.Sorted(maps.Keys(value.getAllMarks())) {
		s.sinks = append(s.sinks, Sink{
			Source: source, Module: s.module, Block: block, Range: argument.Range(), IsCertain: value.allMarks[source] && !mayBeChild, IsWhole: value.ownMarks[source],
		})
	}
}

// bindEach returns the names that a for_each argument, which may be nil, defines.
func (s *scope) bindEach(forEach hclsyntax.Expression) bindings {
	return bindings{"each": NewObject("value", s.evaluateExpression(forEach, nil).joinElements())}
}

// memoizeValue returns the value at an address, which it computes once.
func (s *scope) memoizeValue(address string, compute func() *Value) *Value {
	if _, isCached := s.values[address]; isCached {
		return s.values[address]
	} else if s.depth == tfconfig.MaxNesting {
		s.isComplete = false
		return nil
	}
	s.values[address] = nil // This ends a cycle.
	s.depth++
	s.values[address] = compute()
	s.depth--
	return s.values[address]
}

func (s *scope) evaluateReference(traversal hcl.Traversal, names bindings) *Value {
	root := traversal.RootName()
	if bound, isBound := names[root]; isBound || len(traversal) == 1 {
		return applyTraversal(bound, traversal[1:])
	}
	name, rest := tfconfig.GetStepName(traversal[1]), traversal[2:]
	switch {
	case root == "local":
		return applyTraversal(s.memoizeValue("local."+name, func() *Value { return s.evaluateExpression(s.module.FindLocal(name), nil) }), rest)
	case root == "var":
		return applyTraversal(s.memoizeValue("var."+name, func() *Value { return s.evaluateVariable(name) }), rest)
	case root == "module":
		return applyTraversal(s.evaluateModuleCall(name, rest), rest)
	case (root == "data" || root == "ephemeral" || root == "resource") && len(rest) > 0:
		return applyTraversal(s.evaluateResource(root, name, tfconfig.GetStepName(rest[0])), rest[1:])
	}
	return applyTraversal(s.evaluateResource("resource", root, name), rest)
}

func (s *scope) evaluateVariable(name string) *Value {
	variable := s.module.FindBlock("variable", name)
	if s.call == nil || variable == nil {
		return nil
	}
	value := s.caller.evaluateExpression(s.call.Arguments[name], s.caller.bindEach(s.call.Arguments["for_each"]))
	if constraint := tfconfig.FindExpression(variable.Body, "type"); constraint != nil && value != nil {
		if declared, _, diagnostics := typeexpr.TypeConstraintWithDefaults(constraint); !diagnostics.HasErrors() {
			return value.convertToType(declared)
		}
	}
	return value
}

func (s *scope) evaluateOutput(name string) *Value {
	return s.memoizeValue("output."+name, func() *Value {
		// An output that is declared sensitive was marked under the old release too.
		if output := s.module.FindBlock("output", name); output != nil && !isDeclaredSensitive(output) {
			return s.evaluateExpression(tfconfig.FindExpression(output.Body, "value"), nil)
		}
		return nil
	})
}

// evaluateModuleCall returns the outputs of a call that the steps after its name can select. Its other outputs may depend on them.
func (s *scope) evaluateModuleCall(name string, steps hcl.Traversal) *Value {
	block := s.module.FindBlock("module", name)
	if block == nil {
		return nil
	} else if isRepeated(block) {
		steps = steps[min(1, len(steps)):]
	}
	call := s.module.Calls[slices.IndexFunc(s.module.Calls, func(call *tfconfig.Call) bool { return call.Name == name })]
	// A module that is not on disk may return any of its arguments.
	if len(call.Callees) == 0 {
		return s.memoizeValue("module."+name, func() *Value {
			return newMarkedValue(s.evaluateBody(block.Body, s.bindEach(call.Arguments["for_each"])).getAllMarks().makeUncertain())
		})
	}
	outputs := map[string]*Value{}
	for _, callee := range s.callees[call] {
		if len(steps) > 0 {
			output := tfconfig.GetStepName(steps[0])
			outputs[output] = Join(outputs[output], callee.evaluateOutput(output))
			continue
		}
		for _, output := range callee.module.Blocks {
			if output.Type == "output" && len(output.Labels) == 1 {
				outputs[output.Labels[0]] = Join(outputs[output.Labels[0]], callee.evaluateOutput(output.Labels[0]))
			}
		}
	}
	return wrapInstances(block, normalizeValue(Value{members: outputs}))
}

func isRepeated(block *tfconfig.Block) bool {
	return block.Body.Attributes["count"] != nil || block.Body.Attributes["for_each"] != nil
}

// wrapInstances returns the value of a block from that of one instance.
func wrapInstances(block *tfconfig.Block, instance *Value) *Value {
	if isRepeated(block) {
		return NewCollection(instance, block.Body.Attributes["count"] != nil)
	}
	return instance
}

// evaluateResource returns the provider's marks, and those of the arguments, which Terraform copies to the attributes.
func (s *scope) evaluateResource(keyword, typeName, name string) *Value {
	address := strings.TrimPrefix(keyword+"."+typeName+"."+name, "resource.")
	return s.memoizeValue(address, func() *Value {
		block, declared := s.module.FindBlock(keyword, typeName, name), s.sources[s.module][address]
		// The block is in a file that was not named, and may be repeated.
		if block == nil {
			return Join(declared, NewOptionalCollection(declared, false))
		}
		return wrapInstances(block, Join(declared, s.evaluateBody(block.Body, s.bindEach(tfconfig.FindExpression(block.Body, "for_each")))))
	})
}

// metaArguments are the arguments and blocks of a resource that are no attribute of it.
var metaArguments = []string{"count", "for_each", "depends_on", "provider", "providers", "lifecycle", "provisioner", "connection"}

func (s *scope) evaluateBody(body *hclsyntax.Body, names bindings) *Value {
	members := map[string]*Value{}
	for _, attribute := range tfconfig.SortAttributes(body) {
		if !slices.Contains(metaArguments, attribute.Name) {
			members[attribute.Name] = s.evaluateExpression(attribute.Expr, names)
		}
	}
	for _, block := range body.Blocks {
		if name, _ := tfconfig.GetBlockName(block); !slices.Contains(metaArguments, name) {
			// Without the schema, the block may be one object, a list or a set.
			members[name] = Join(members[name], normalizeValue(Value{element: s.evaluateBlock(block, names).CollapseMarks(), isMixed: true}))
		}
	}
	return normalizeValue(Value{members: members})
}

func (s *scope) evaluateBlock(block *hclsyntax.Block, names bindings) *Value {
	if _, isDynamic := tfconfig.GetBlockName(block); !isDynamic {
		return s.evaluateBody(block.Body, names)
	}
	collection := s.evaluateExpression(tfconfig.FindExpression(block.Body, "for_each"), names)
	names = names.bindName(tfconfig.GetIteratorName(block), NewObject("value", collection.joinElements()))
	value := newMarkedValue(collection.getOwnMarks())
	for _, content := range tfconfig.FindBlocks(block.Body, "content") {
		value = Join(value, s.evaluateBody(content.Body, names))
	}
	return value
}
