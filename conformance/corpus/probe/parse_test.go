package probe

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// fieldMapTypes are the types of the literals that declare fields, on the SDK and on the plugin framework.
var fieldMapTypes = []string{"map[string]*schema.Schema", "map[string]schema.Attribute", "map[string]schema.Block"}

// providerSource is the Go code of a provider. Names are resolved without their packages.
type providerSource struct {
	functions map[string][]*ast.FuncDecl
	constants map[string]string
	// resources holds the code that builds each resource's schema.
	resources map[string]ast.Node
}

func parseProviderSource(t *testing.T, directory, providerName string) *providerSource {
	t.Helper()
	s := &providerSource{functions: map[string][]*ast.FuncDecl{}, constants: map[string]string{}, resources: map[string]ast.Node{}}
	harness.Must(t, filepath.WalkDir(directory, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "vendor" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			s.addFile(file, providerName)
		}
		return err
	}))
	return s
}

func (s *providerSource) addFile(file *ast.File, providerName string) {
	methods := map[string]*ast.FuncDecl{}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil {
				s.functions[node.Name.Name] = append(s.functions[node.Name.Name], node)
			} else {
				methods[node.Name.Name] = node
			}
		case *ast.KeyValueExpr:
			s.addRegistry(node.Key, node.Value)
		case *ast.ValueSpec:
			for i, value := range node.Values {
				if literal, isLiteral := value.(*ast.BasicLit); isLiteral {
					s.constants[node.Names[i].Name] = literal.Value
				}
				s.addRegistry(node.Names[i], value)
			}
		}
	}
	// On the framework, a resource's Metadata method appends a literal to the provider's name.
	if metadata := methods["Metadata"]; metadata != nil && methods["Schema"] != nil && methods["Create"] != nil {
		for node := range ast.Preorder(metadata) {
			if literal, isLiteral := node.(*ast.BasicLit); isLiteral {
				s.resources[providerName+strings.Trim(literal.Value, `"`)] = methods["Schema"]
			}
		}
	}
}

// addRegistry adds the SDK resources in value, if name is that of a map of resources.
func (s *providerSource) addRegistry(name, value ast.Expr) {
	if getName(name) == "ResourcesMap" || getName(name) == "ResourceRegistry" {
		for resourceName, definition := range s.getLiteralMembers(value) {
			s.resources[resourceName] = definition
		}
	}
}

// getName returns an expression's text without its package.
func getName(expression ast.Expr) string {
	if selector, isSelector := expression.(*ast.SelectorExpr); isSelector {
		return selector.Sel.Name
	}
	return types.ExprString(expression)
}

// resolveKey returns the value of a string literal or constant, or the name of a struct's member.
func (s *providerSource) resolveKey(key ast.Expr) string {
	return strings.Trim(cmp.Or(s.constants[getName(key)], getName(key)), `"`)
}

// getLiteralMembers returns the keyed elements of T{...} or &T{...}, or nil for any other expression.
func (s *providerSource) getLiteralMembers(expression ast.Expr) map[string]ast.Expr {
	if unary, isUnary := expression.(*ast.UnaryExpr); isUnary {
		expression = unary.X
	}
	literal, isLiteral := expression.(*ast.CompositeLit)
	if !isLiteral {
		return nil
	}
	members := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		if pair, isPair := element.(*ast.KeyValueExpr); isPair {
			members[s.resolveKey(pair.Key)] = pair.Value
		}
	}
	return members
}

// findFields returns the declarations of the outermost fields in definition and in the functions that it calls.
// An assignment to a field or to one of its members counts as a declaration.
func (s *providerSource) findFields(definition ast.Node) map[string][]ast.Expr {
	fields, visited := map[string][]ast.Expr{}, map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CompositeLit:
			if node.Type != nil && slices.Contains(fieldMapTypes, types.ExprString(node.Type)) {
				for name, declaration := range s.getLiteralMembers(node) {
					fields[name] = append(fields[name], declaration)
				}
				return false
			}
		case *ast.AssignStmt:
			target := node.Lhs[0]
			if selector, isSelector := target.(*ast.SelectorExpr); isSelector {
				target = selector.X
			}
			if index, isIndex := target.(*ast.IndexExpr); isIndex {
				fields[s.resolveKey(index.Index)] = append(fields[s.resolveKey(index.Index)], node.Rhs[0])
				return false
			}
		case *ast.CallExpr:
			if name := getName(node.Fun); len(s.functions[name]) == 1 && !visited[name] {
				visited[name] = true
				ast.Inspect(s.functions[name][0], visit)
			}
		}
		return true
	}
	ast.Inspect(definition, visit)
	return fields
}
