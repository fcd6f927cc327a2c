package stacks

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
	"github.com/schemagen/schemagen/internal/casing"
)

// Go is a [Language].
type Go struct{}

// Target implements [Language].
func (Go) Target() string { return "cdktf-go" }

// GenerateBindings implements [Language].
func (Go) GenerateBindings(pkg *cdktf.Package, directory string) Bindings {
	return Bindings{directory, pkg.GoModule()}
}

// GenerateOfficialBindings implements [Language].
func (Go) GenerateOfficialBindings(t harness.T, job cdktfpeer.Job) Bindings {
	_, directory := job.BuildPackages(t)
	return Bindings{directory, cdktfpeer.GoRoot}
}

// Build implements [Language].
func (Go) Build(t harness.T, stacks []*Stack, bindings map[*cdktf.Package]Bindings, out string) *exec.Cmd {
	t.Helper()
	w := goWriter{bindings: bindings, imports: map[string]bool{
		`"os"`: true, `"github.com/aws/jsii-runtime-go"`: true, fmt.Sprintf("core %q", cdktf.GoRuntime): true,
	}}
	for _, stack := range stacks {
		w.writeStack(stack, filepath.Join(out, stack.Name))
	}
	var directories []string
	for _, pkg := range ListPackages(stacks) {
		directories = append(directories, bindings[pkg].Directory)
	}
	imports := strings.Join(slices.Sorted(maps.Keys(w.imports)), "\n")
	program := fmt.Sprintf("package main\n\nimport (\n%s\n)\n\nfunc main() {\ndefer jsii.Close()\n%s}\n", imports, &w)
	return harness.NewCommand(t.TempDir(), harness.BuildGoProgram(t, program, directories...))
}

type goWriter struct {
	program
	bindings map[*cdktf.Package]Bindings
	imports  map[string]bool
	// qualifier goes before the names of the construct that is being written.
	qualifier string
}

func (w *goWriter) writeStack(s *Stack, out string) {
	w.writeFormatted("if os.Getenv(\"SYNTH_HCL_OUTPUT\") == \"%t\" {\n", s.HCL)
	w.writeFormatted("app := core.NewApp(&core.AppConfig{Outdir: %s, SkipValidation: jsii.Bool(true)})\n", w.formatValue(out))
	w.writeFormatted("stack := core.NewTerraformStack(app, %s)\n", w.formatValue(s.Name))
	w.WriteString("each := core.TerraformIterator_FromList(jsii.Strings(\"a\", \"b\"))\n_ = each\n")
	w.WriteString("core.NewLocalBackend(stack, &core.LocalBackendConfig{Path: jsii.String(\"terraform.tfstate\")})\n")
	for _, c := range s.Constructs {
		w.writeConstruct(c)
	}
	for _, edit := range s.Edits {
		w.enterConstruct(edit.Target.Source)
		if of := w.formatValue(edit.Target); edit.Value == nil {
			w.writeFormatted("%s.%s()\n", of, edit.Member.Reset(cdktf.Go))
		} else {
			w.writeFormatted("%s.%s(%s)\n", of, edit.Member.Setter(cdktf.Go), w.formatValue(edit.Value))
		}
	}
	for i, output := range s.Outputs {
		w.writeFormatted("core.NewTerraformOutput(stack, jsii.String(\"out%d\"), &core.TerraformOutputConfig{Value: %s})\n", i, w.formatValue(output))
	}
	w.WriteString("app.Synth()\n}\n")
}

func (w *goWriter) enterConstruct(c *Construct) {
	directory := c.Class.Module.Name(cdktf.Go)
	alias := c.Package.Model.Name + "_" + directory
	w.imports[fmt.Sprintf("%s %q", alias, w.bindings[c.Package].ImportRoot+"/"+directory)], w.qualifier = true, alias+"."
}

func (w *goWriter) writeConstruct(c *Construct) {
	w.enterConstruct(c)
	var meta string
	if c.Provider != nil {
		meta += "Provider: " + c.Provider.ID + ", "
	}
	if c.DependsOn != nil {
		meta += "DependsOn: &[]core.ITerraformDependable{" + c.DependsOn.ID + "}, "
	}
	if c.Count > 0 {
		meta += "Count: " + w.formatValue(c.Count) + ", "
	}
	if c.ForEach {
		meta += "ForEach: each, "
	}
	if c.PreventDestroy {
		meta += "Lifecycle: &core.TerraformResourceLifecycle{PreventDestroy: jsii.Bool(true)}, "
	}
	w.writeFormatted("%s := %sNew%s(stack, jsii.String(%[1]q), &%[2]s%[4]s{%s%s})\n_ = %[1]s\n",
		c.ID, w.qualifier, c.Class.Name, c.Class.Config.Name, meta, joinFormattedItems(c.Settings, w.formatSetting))
	if c.ImportFrom != "" {
		w.writeFormatted("%s.ImportFrom(%s, nil)\n", c.ID, w.formatValue(c.ImportFrom))
	}
	if c.GenerateImport != "" {
		w.writeFormatted("%s%s_GenerateConfigForImport(stack, %s, %s, nil)\n", w.qualifier, c.Class.Name, w.formatValue(c.ID+"found"), w.formatValue(c.GenerateImport))
	}
}

func (w *goWriter) formatSetting(s Setting) string {
	return s.Member.Name(cdktf.Go) + ": " + w.formatValue(s.Value)
}

func (w *goWriter) formatValue(value Value) string {
	switch v := value.(type) {
	case string:
		return fmt.Sprintf("jsii.String(%q)", v)
	case bool:
		return fmt.Sprintf("jsii.Bool(%t)", v)
	case Null:
		return "nil"
	case Concatenation:
		text := `""`
		for _, part := range v {
			text += " + *" + w.formatValue(part)
		}
		return "jsii.String(" + text + ")"
	case List:
		return "&" + v.Type.GoLiteralType(w.qualifier)[1:] + "{" + joinFormattedItems(v.Items, w.formatValue) + "}"
	case Map:
		return "&" + v.Type.GoLiteralType(w.qualifier)[1:] + v.listEntries(w.formatValue)
	case Object:
		return "&" + w.qualifier + v.Struct.Name + "{" + joinFormattedItems(v.Settings, w.formatSetting) + "}"
	case Reference:
		return v.formatCalls(w.formatValue)
	case Token:
		return v.formatCall()
	case Each:
		return "core.Token_AsString(each.Value(), nil)"
	case Dynamic:
		return "each.Dynamic(" + w.formatValue(v.Content) + ")"
	}
	return fmt.Sprintf("jsii.Number(%d)", value)
}

func (r Reference) formatCalls(write func(Value) string) string {
	text := r.Source.ID
	for _, step := range r.Steps {
		if step.Input {
			return text + "." + step.Member.Input(cdktf.Go) + "()"
		}
		text += "." + step.Member.Name(cdktf.Go) + "()"
		for _, subscript := range step.Subscripts {
			text += "." + casing.UpperFirst(subscript.Method) + "(" + write(subscript.Argument) + ")"
		}
	}
	return text
}

func (t Token) formatCall() string {
	switch method := t.formatMethod(); method {
	case "Any", "Number", "NumberList":
		return fmt.Sprintf("core.Token_As%s(%q)", method, t.Expression)
	case "BooleanMap":
		// An input takes a map of any values, since each may be a token.
		return fmt.Sprintf("core.Token_AsAnyMap(%q, nil)", t.Expression)
	default:
		return fmt.Sprintf("core.Token_As%s(%q, nil)", method, t.Expression)
	}
}
