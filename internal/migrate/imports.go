package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
)

// maxImportCount limits the instances of a called module for which one resource is imported.
const maxImportCount = 64

// callPath is a sequence of calls, from a root module.
type callPath []*tfconfig.Call

// listCallPaths returns each path to a module that has callers. visited holds the modules that it calls.
func listCallPaths(module *tfconfig.Module, visited []*tfconfig.Module) (paths []callPath, err error) {
	if module.IsRoot || slices.Contains(visited, module) {
		return nil, errors.New("it must be imported, and its module is both called and applied directly")
	}
	for _, call := range module.Callers {
		if call.Name == "" || call.Arguments["count"] != nil || call.Arguments["for_each"] != nil {
			return nil, errors.New("it must be imported, and the instances of its module are not known")
		}
		prefixes := []callPath{nil}
		if len(call.Caller.Callers) > 0 {
			if prefixes, err = listCallPaths(call.Caller, append(slices.Clip(visited), module)); err != nil {
				return nil, err
			}
		}
		for _, prefix := range prefixes {
			paths = append(paths, append(slices.Clip(prefix), call))
		}
		if len(paths) > maxImportCount {
			return nil, fmt.Errorf("it must be imported, and its module has more than %d instances", maxImportCount)
		}
	}
	return paths, nil
}

// addImports imports what was at oldAddress as a resource of the new type. Only a root module can import,
// so it edits each one that calls the instance's module. Without callers it returns the blocks for the module itself.
func (m *migrator) addImports(oldAddress string) (string, error) {
	newAddress := m.newOwner.Name + "." + m.Block.Labels[1]
	if len(m.Module.Callers) == 0 {
		return m.formatImport(m.Module, oldAddress, newAddress)
	}
	paths, err := listCallPaths(m.Module, nil)
	if err != nil {
		return "", err
	}
	for _, path := range paths {
		prefix, root := "", path[0].Caller
		for _, call := range path {
			prefix += "module." + call.Name + "."
		}
		blocks, err := m.formatImport(root, prefix+oldAddress, prefix+newAddress)
		if err != nil {
			return "", err
		} else if blocks == "" {
			continue
		}
		source := root.FindBlock("module", path[0].Name).Parts[0].Range()
		if err := m.wrapRange(source, "%s\n\n"+strings.TrimSpace(formatLines(blocks, ""))); err != nil {
			return "", fmt.Errorf("its caller %s needs an import block, and %w", source.Filename, err)
		}
		m.editors[source.Filename].isWrittenFirst = true
	}
	return "", nil
}

// formatImport returns the blocks that import one address into root, or "" if an interrupted run has written them.
// The ID is a variable without a default, so that no plan can run until the user supplies it.
func (m *migrator) formatImport(root *tfconfig.Module, oldAddress, newAddress string) (string, error) {
	variable := strings.ReplaceAll(strings.ReplaceAll("."+newAddress, ".module.", "."), ".", "_")[1:] + "_import_id"
	description, key := "The import ID of "+newAddress+", which was "+oldAddress+".", declaredAddress{module: root, name: variable}
	m.addFollowUp(fmt.Sprintf("%s becomes %s, which must be imported", oldAddress, newAddress), fmt.Sprintf("set the variable %s to its import ID", variable))
	if declared := root.FindBlock("variable", variable); declared != nil && root != m.Module && tfconfig.GetString(tfconfig.FindExpression(declared.Body, "description")) == description {
		return "", nil
	} else if declared != nil || m.isDeclared[key] {
		return "", fmt.Errorf("the variable %s is declared already", variable)
	}
	setWithUndo(m.planner, m.isDeclared, key, true)
	variableType, arguments := "string", fmt.Sprintf("to = %s\nid = var.%s\n", newAddress, variable)
	if m.IsRepeated {
		collection := "var." + variable
		variableType = "map(string)"
		if m.Block.Body.Attributes["count"] != nil {
			// OpenTofu imports from a tuple, and not from a list.
			variableType, collection = "list(string)", "[for id in "+collection+" : id]"
		}
		arguments = fmt.Sprintf("for_each = %s\nto = %s[each.key]\nid = each.value\n", collection, newAddress)
	}
	return fmt.Sprintf("import {\n%s}\n\nvariable %q {\ndescription = %q\ntype = %s\n}\n", arguments, variable, description, variableType), nil
}

// formatRemoval returns the block that drops the instance from the state, and keeps its object.
func (m *migrator) formatRemoval() string {
	address := strings.Join(m.Block.Labels, ".")
	if m.isRemovedType(m.Owner.Name) {
		m.addFollowUp("the new release cannot read the state of "+address+", so a plan fails even with its removed block",
			`run "terraform state rm" on each address of it, which keeps the object`)
	}
	return "removed {\nfrom = " + address + "\n\nlifecycle {\ndestroy = false\n}\n}\n"
}

// checkImports rejects a new type for a resource that a caller imports, or that would get a second import block.
func (m *migrator) checkImports(supportsMoved bool) error {
	switch importing := m.findImportingModule(m.Module, map[*tfconfig.Module]bool{}); {
	case importing == nil:
	case importing != m.Module:
		return errors.New("an import block in " + importing.Directory + " names its old type")
	case !supportsMoved:
		return errors.New("it has an import block already, with an ID of its old type")
	}
	return nil
}

// findImportingModule returns module or one of its callers if it has an import block whose target has the instance's type and name.
func (m *migrator) findImportingModule(module *tfconfig.Module, visited map[*tfconfig.Module]bool) *tfconfig.Module {
	if module == nil || visited[module] {
		return nil
	}
	visited[module] = true
	for _, call := range module.Callers {
		if found := m.findImportingModule(call.Caller, visited); found != nil {
			return found
		}
	}
	for _, block := range module.Blocks {
		if target := tfconfig.FindExpression(block.Body, "to"); block.Type == "import" && target != nil && m.isImportTarget(target, module != m.Module) {
			return module
		}
	}
	return nil
}

// isImportTarget reports whether an address ends in the instance's type and name, and starts with a module or not as isInCaller specifies.
func (m *migrator) isImportTarget(target hclsyntax.Expression, isInCaller bool) bool {
	var names []string
	addSteps := func(traversal hcl.Traversal) {
		for _, step := range traversal {
			if _, isIndex := step.(hcl.TraverseIndex); !isIndex {
				names = append(names, tfconfig.GetStepName(step))
			}
		}
	}
	var visit func(hclsyntax.Expression)
	visit = func(expression hclsyntax.Expression) {
		switch node := expression.(type) {
		case *hclsyntax.IndexExpr:
			visit(node.Collection)
		case *hclsyntax.RelativeTraversalExpr:
			visit(node.Source)
			addSteps(node.Traversal)
		case *hclsyntax.ScopeTraversalExpr:
			addSteps(node.Traversal)
		}
	}
	visit(target)
	return len(names) >= 2 && slices.Equal(names[len(names)-2:], m.Block.Labels) && (names[0] == "module") == isInCaller
}
