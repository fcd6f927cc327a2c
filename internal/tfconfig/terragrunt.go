package tfconfig

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// readTerragruntFiles turns a unit's source into a call, and its generate blocks into files of the module.
func (l *loader) readTerragruntFiles(module *Module) {
	for _, file := range slices.Clone(module.Files) {
		if file.Kind != TerragruntFile {
			continue
		}
		unit := terragruntUnit{loader: l, module: module}
		unit.readBlocks(file.Body)
		for _, include := range FindBlocks(file.Body, "include") {
			name := unit.evaluatePath(FindExpression(include.Body, "path"))
			if name == "" {
				unit.addUnreadModule(include, "includes a file whose path is computed")
				continue
			}
			if !filepath.IsAbs(name) {
				name = filepath.Join(module.realDirectory, name)
			}
			if included, err := l.readFile(filepath.ToSlash(GetRelativePath(name))); err != nil {
				l.addError(err)
			} else {
				unit.readBlocks(included.Body)
			}
		}
	}
}

type terragruntUnit struct {
	loader *loader
	module *Module
	// hasSource is set by the first terraform block with a source, which overrides those of included files.
	hasSource bool
}

func (u *terragruntUnit) addUnreadModule(block *hclsyntax.Block, reason string) {
	u.loader.addUnreadModule(UnreadSource{Caller: u.module, Range: block.DefRange(), Reason: reason, Fix: "check the source out, and pass its directory in place of this one"})
}

func (u *terragruntUnit) readBlocks(body *hclsyntax.Body) {
	for _, block := range body.Blocks {
		source := FindExpression(block.Body, "source")
		switch {
		case block.Type == "generate":
			u.addGeneratedFile(block)
		case source != nil && (block.Type == "unit" || block.Type == "stack" || block.Type == "terraform" && !u.hasSource):
			u.hasSource = true
			// Terragrunt reads a source without a host, such as "modules//vpc", as a local path.
			path := u.evaluatePath(source)
			if first, _, _ := strings.Cut(path, "/"); path != "" && !strings.ContainsAny(first, ".:") && !filepath.IsAbs(path) {
				path = "./" + path
			} else if filepath.IsAbs(path) {
				relative, _ := filepath.Rel(u.module.realDirectory, path) // Both paths are absolute.
				path = "./" + relative
			}
			u.module.Calls = append(u.module.Calls, &Call{Caller: u.module, Source: path, Range: block.DefRange()})
		}
	}
	if attribute := body.Attributes["generate"]; attribute != nil {
		u.loader.addUnreadModule(UnreadSource{Caller: u.module, Range: attribute.NameRange, Reason: "generates computed code", Fix: "check the source out, and pass its directory in place of this one"})
	}
}

// addGeneratedFile reads each interpolation of the contents as an unknown value.
func (u *terragruntUnit) addGeneratedFile(block *hclsyntax.Block) {
	if name := GetString(FindExpression(block.Body, "path")); name != "" && ClassifyFile(name) == NotConfiguration {
		return
	}
	if template, isTemplate := FindExpression(block.Body, "contents").(*hclsyntax.TemplateExpr); isTemplate && len(template.Parts) > 0 {
		var content strings.Builder
		for _, part := range template.Parts {
			if _, isLiteral := GetLiteral(part); isLiteral {
				content.WriteString(GetString(part))
			} else {
				content.WriteString("${terraform.unknown}")
			}
		}
		start := template.Parts[0].Range()
		if file, err := parseAtPosition(start.Filename, []byte(content.String()), hcl.Pos{Line: start.Start.Line, Column: 1}); err == nil {
			file.Kind, file.IsVerbatim = ModuleFile, false
			u.module.Files = append(u.module.Files, file)
			return
		}
	}
	u.addUnreadModule(block, "generates computed code")
}

// evaluatePath returns "" unless the expression needs only Terragrunt's path functions.
func (u *terragruntUnit) evaluatePath(expression hclsyntax.Expression) string {
	if expression == nil {
		return ""
	}
	directory := u.module.realDirectory
	value, diagnostics := expression.Value(&hcl.EvalContext{Functions: map[string]function.Function{
		"get_terragrunt_dir": newPathFunction(func(string) string { return directory }),
		"dirname":            newPathFunction(filepath.Dir),
		"get_repo_root": newPathFunction(func(string) string {
			return strings.TrimSuffix(findInAncestors(directory, ".git"), ".git")
		}),
		"find_in_parent_folders": newPathFunction(func(name string) string {
			return findInAncestors(filepath.Dir(directory), cmp.Or(name, "terragrunt.hcl"))
		}),
	}})
	if diagnostics.HasErrors() || !value.IsKnown() || value.IsNull() || value.Type() != cty.String {
		return ""
	}
	return value.AsString()
}

// newPathFunction wraps a function of the first argument, if any, that returns "" on failure.
func newPathFunction(compute func(argument string) string) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.String},
		Type:     function.StaticReturnType(cty.String),
		Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
			if path := compute(append(arguments, cty.StringVal(""))[0].AsString()); path != "" {
				return cty.StringVal(path), nil
			}
			return cty.NilVal, errors.New("path not found")
		},
	})
}

// findInAncestors returns the path of name in directory or in its nearest ancestor that has it, or "".
func findInAncestors(directory, name string) string {
	for {
		if _, err := os.Stat(filepath.Join(directory, name)); err == nil {
			return filepath.Join(directory, name)
		} else if directory == filepath.Dir(directory) {
			return ""
		}
		directory = filepath.Dir(directory)
	}
}
