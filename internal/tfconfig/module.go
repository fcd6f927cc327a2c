package tfconfig

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Module is one directory of configuration, with its test files. It is read once, however often it is called.
type Module struct {
	Directory string
	// Address is empty for a root module, and otherwise that of the first call, as in "module.a.module.b".
	Address string
	Files   []*File
	// Blocks are the top-level blocks, with those of override files merged in, and the data sources of check blocks.
	Blocks []*Block
	// Calls are the calls that the module makes, and Callers those that lead to it.
	Calls, Callers []*Call
	// IsRoot marks a module that may be applied directly.
	IsRoot bool
	// IsInstalled marks a copy that "terraform get" made.
	IsInstalled bool
	// IsTerraformOnly marks a second copy of a module, without its .tofu files. See [Load].
	IsTerraformOnly bool

	realDirectory string
	variables     map[string]*Block
	locals        map[string]hclsyntax.Expression
	blocksByKey   map[string]*Block
	// providerSources maps a provider's local name to its source address.
	providerSources map[string]string
	// values caches the result for each variable and local value.
	values map[string]*Values
	// scopes caches [Module.listScopes].
	scopes []*scope
	// variableFiles caches [Module.listVariableFiles].
	variableFiles []variableFile
	// isPartial marks a module of which only some files were named.
	isPartial bool
}

// Block is a top-level block. Its Body has the overrides applied.
type Block struct {
	*hclsyntax.Block
	File *File
	// Parts holds the block as it is written, and then each block that overrides it.
	Parts []*hclsyntax.Block
}

// Call is a module block, a component, the module of a test run, or the source of a Terragrunt unit.
type Call struct {
	Caller *Module
	// Name is empty for a call that adds nothing to an address.
	Name            string
	Source, Version string
	Range           hcl.Range
	// Arguments is nil when the arguments are not known.
	Arguments map[string]hclsyntax.Expression
	// Callees has several modules when each root module has installed its own copy.
	Callees []*Module
}

// QualifyAddress prefixes an address inside the module with the module's own.
func (m *Module) QualifyAddress(address string) string {
	if m.Address == "" || address == "" {
		return m.Address + address
	}
	return m.Address + "." + address
}

// FindLocal returns the expression of a local value, or nil.
func (m *Module) FindLocal(name string) hclsyntax.Expression { return m.locals[name] }

// FindDeclaredType returns the keyword of a variable's type, such as "list", or "" for "any" and for another expression.
func (m *Module) FindDeclaredType(expression hclsyntax.Expression) string {
	reference, isReference := UnwrapExpression(expression).(*hclsyntax.ScopeTraversalExpr)
	if !isReference || len(reference.Traversal) != 2 || reference.Traversal.RootName() != "var" {
		return ""
	}
	variable := m.variables[GetStepName(reference.Traversal[1])]
	if variable == nil {
		return ""
	}
	switch constraint := FindExpression(variable.Body, "type").(type) {
	case *hclsyntax.FunctionCallExpr:
		return constraint.Name
	case *hclsyntax.ScopeTraversalExpr:
		return strings.TrimPrefix(constraint.Traversal.RootName(), "any")
	}
	return ""
}

// FindBlock returns the first top-level block with that type and those labels, or nil.
func (m *Module) FindBlock(blockType string, labels ...string) *Block {
	return m.blocksByKey[formatBlockKey(blockType, labels)]
}

func formatBlockKey(blockType string, labels []string) string {
	return blockType + "." + strings.Join(labels, ".")
}

// ResolveProvider returns the last part of the source address of a provider's local name, and whether the module declares it.
func (m *Module) ResolveProvider(localName string) (name string, isDeclared bool) {
	if source, found := m.providerSources[localName]; found {
		return strings.ToLower(path.Base(source)), true
	}
	return strings.ToLower(localName), false
}

// RequiresProvider reports whether required_providers has a source address whose last part is name.
func (m *Module) RequiresProvider(name string) bool {
	for _, source := range m.providerSources {
		if strings.EqualFold(path.Base(source), name) {
			return true
		}
	}
	return false
}

// buildIndexes fills in everything that follows from Files.
func (m *Module) buildIndexes() {
	m.variables, m.locals, m.blocksByKey = map[string]*Block{}, map[string]hclsyntax.Expression{}, map[string]*Block{}
	m.providerSources, m.values = map[string]string{}, map[string]*Values{}
	m.mergeBlocks()
	for _, block := range m.Blocks {
		if key := formatBlockKey(block.Type, block.Labels); m.blocksByKey[key] == nil {
			m.blocksByKey[key] = block
		}
		switch {
		case block.Type == "variable" && len(block.Labels) == 1 && (m.variables[block.Labels[0]] == nil || block.File.Kind == ModuleFile):
			m.variables[block.Labels[0]] = block
		case block.Type == "locals":
			maps.Copy(m.locals, listArguments(block.Body))
		case block.Type == "required_providers":
			m.addProviders(block.Block)
		case block.Type == "terraform":
			for _, required := range FindBlocks(block.Body, "required_providers") {
				m.addProviders(required)
			}
		}
		m.addCalls(block)
	}
}

func (m *Module) addProviders(required *hclsyntax.Block) {
	for localName, attribute := range required.Body.Attributes {
		m.providerSources[localName] = localName
		if source := GetString(listItems(attribute.Expr)["source"]); source != "" {
			m.providerSources[localName] = source
		}
	}
}

func (m *Module) addCalls(block *Block) {
	add := func(name string, call *hclsyntax.Block, arguments map[string]hclsyntax.Expression) {
		m.Calls = append(m.Calls, &Call{
			Caller: m, Name: name, Range: call.DefRange(), Arguments: arguments,
			Source: m.resolveString(FindExpression(call.Body, "source")), Version: m.resolveString(FindExpression(call.Body, "version")),
		})
	}
	switch {
	case block.Type == "module" && len(block.Labels) == 1:
		add(block.Labels[0], block.Block, listArguments(block.Body))
	case block.File.Kind == ComponentFile && block.Body.Attributes["source"] != nil:
		add("", block.Block, listItems(FindExpression(block.Body, "inputs")))
	case block.Type == "run":
		for _, call := range FindBlocks(block.Body, "module") {
			add("", call, nil)
		}
	}
}

// resolveString returns a string that is literal or a literal local value, as OpenTofu allows for a module's source.
func (m *Module) resolveString(expression hclsyntax.Expression) string {
	if reference, ok := UnwrapExpression(expression).(*hclsyntax.ScopeTraversalExpr); ok && len(reference.Traversal) == 2 && reference.Traversal.RootName() == "local" {
		for _, block := range m.Blocks {
			if value := FindExpression(block.Body, GetStepName(reference.Traversal[1])); block.Type == "locals" && value != nil {
				expression = value
			}
		}
	}
	return GetString(expression)
}

func listArguments(body *hclsyntax.Body) map[string]hclsyntax.Expression {
	arguments := make(map[string]hclsyntax.Expression, len(body.Attributes))
	for name, attribute := range body.Attributes {
		arguments[name] = attribute.Expr
	}
	return arguments
}

// listItems returns the items of an object constructor by key, or nil for any other expression.
func listItems(expression hclsyntax.Expression) map[string]hclsyntax.Expression {
	object, isObject := UnwrapExpression(expression).(*hclsyntax.ObjectConsExpr)
	if !isObject {
		return nil
	}
	items := make(map[string]hclsyntax.Expression, len(object.Items))
	for _, item := range object.Items {
		items[GetString(item.KeyExpr)] = item.ValueExpr
	}
	return items
}

// mergeBlocks applies the override files, in the order of their names, to the blocks of the others.
// A locals or terraform block stays separate, since its later entries replace the earlier ones by name.
func (m *Module) mergeBlocks() {
	bases := map[string]*Block{}
	for _, isOverride := range []bool{false, true} {
		for _, file := range m.Files {
			if file.Kind == TerragruntFile || (file.Kind == OverrideFile) != isOverride {
				continue
			}
			for _, block := range file.Body.Blocks {
				key := formatBlockKey(block.Type, block.Labels)
				if block.Type == "provider" {
					key += "." + GetString(FindExpression(block.Body, "alias"))
				}
				if base := bases[key]; isOverride && base != nil {
					base.Block, base.Parts = mergeBlock(base.Block, block), append(base.Parts, block)
					continue
				}
				added := m.addBlock(file, block)
				if len(block.Labels) > 0 && (file.Kind == ModuleFile || isOverride) {
					bases[key] = added
				}
			}
		}
	}
}

func (m *Module) addBlock(file *File, block *hclsyntax.Block) *Block {
	added := &Block{Block: block, File: file, Parts: []*hclsyntax.Block{block}}
	m.Blocks = append(m.Blocks, added)
	if block.Type == "check" {
		for _, scoped := range FindBlocks(block.Body, "data") {
			m.addBlock(file, scoped)
		}
	}
	return added
}

// mergeBlock replaces arguments by name and nested blocks by type. Only lifecycle is merged argument by argument.
func mergeBlock(base, override *hclsyntax.Block) *hclsyntax.Block {
	merged := *base
	merged.Body = &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, Blocks: slices.Clone(override.Body.Blocks), SrcRange: base.Body.SrcRange}
	maps.Copy(merged.Body.Attributes, base.Body.Attributes)
	maps.Copy(merged.Body.Attributes, override.Body.Attributes)
	replaced := map[string]int{}
	for i, block := range override.Body.Blocks {
		name, _ := GetBlockName(block)
		replaced[name] = i
		delete(merged.Body.Attributes, name)
	}
	for _, block := range base.Body.Blocks {
		name, _ := GetBlockName(block)
		if index, isReplaced := replaced[name]; isReplaced && name == "lifecycle" {
			merged.Body.Blocks[index] = mergeBlock(block, merged.Body.Blocks[index])
		} else if !isReplaced && override.Body.Attributes[name] == nil {
			merged.Body.Blocks = append(merged.Body.Blocks, block)
		}
	}
	return &merged
}
