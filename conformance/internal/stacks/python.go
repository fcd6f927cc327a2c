package stacks

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
	"github.com/schemagen/schemagen/internal/casing"
)

// Python is a [Language].
type Python struct{}

// Target implements [Language].
func (Python) Target() string { return "cdktf-python" }

// GenerateBindings implements [Language].
func (Python) GenerateBindings(pkg *cdktf.Package, directory string) Bindings {
	return Bindings{directory, pkg.PythonRoot()}
}

// GenerateOfficialBindings implements [Language].
func (Python) GenerateOfficialBindings(t harness.T, job cdktfpeer.Job) Bindings {
	directory, _ := job.BuildPackages(t)
	return Bindings{directory, cdktfpeer.PythonRoot}
}

// Build implements [Language].
func (Python) Build(t harness.T, stacks []*Stack, bindings map[*cdktf.Package]Bindings, out string) *exec.Cmd {
	t.Helper()
	packages := ListPackages(stacks)
	w := pythonWriter{bindings: bindings, imports: map[string]bool{fmt.Sprintf("import os, %s as core\n", packages[0].Runtime): true}}
	var body strings.Builder
	for _, stack := range stacks {
		w.Reset()
		w.writeStack(stack, filepath.Join(out, stack.Name))
		fmt.Fprintf(&body, "if os.environ[\"SYNTH_HCL_OUTPUT\"] == \"%t\":%s\n", stack.HCL, strings.ReplaceAll("\n"+w.String(), "\n", "\n    "))
	}
	program := filepath.Join(t.TempDir(), "main.py")
	harness.WriteFile(t, program, strings.Join(slices.Sorted(maps.Keys(w.imports)), "")+body.String())
	var directories []string
	for _, pkg := range packages {
		directories = append(directories, bindings[pkg].Directory)
	}
	command := harness.NewCommand(filepath.Dir(program), "python", program)
	command.Env = append(command.Env, "PYTHONPATH="+strings.Join(directories, string(filepath.ListSeparator)))
	return command
}

type pythonWriter struct {
	program
	bindings map[*cdktf.Package]Bindings
	imports  map[string]bool
	modules  map[*cdktf.Class]string
}

func (w *pythonWriter) writeStack(s *Stack, out string) {
	w.modules = map[*cdktf.Class]string{}
	w.writeFormatted("app = core.App(outdir=%q, skip_validation=True)\n", out)
	w.writeFormatted("stack = core.TerraformStack(app, %q)\neach = core.TerraformIterator.from_list([\"a\", \"b\"])\n", s.Name)
	w.WriteString("core.LocalBackend(stack, path=\"terraform.tfstate\")\n")
	for _, c := range s.Constructs {
		w.writeConstruct(c)
	}
	for _, edit := range s.Edits {
		m, of := edit.Member, edit.Target.formatChain(cdktf.Python, w.formatValue)
		switch object, single := edit.Value.(Object); {
		case edit.Value == nil:
			w.writeFormatted("%s.%s()\n", of, m.Reset(cdktf.Python))
		case m.Access != cdktf.AsReference:
			w.writeFormatted("%s.%s = %s\n", of, m.Name(cdktf.Python), w.formatValue(edit.Value))
		case single:
			w.writeFormatted("%s.%s(%s)\n", of, m.Setter(cdktf.Python), joinFormattedItems(object.Settings, w.formatKeyword))
		default:
			w.writeFormatted("%s.%s(%s)\n", of, m.Setter(cdktf.Python), w.formatValue(edit.Value))
		}
	}
	for i, output := range s.Outputs {
		w.writeFormatted("core.TerraformOutput(stack, \"out%d\", value=%s)\n", i, w.formatValue(output))
	}
	w.WriteString("app.synth()\n")
}

func (w *pythonWriter) writeConstruct(c *Construct) {
	module := w.bindings[c.Package].ImportRoot + "." + c.Class.Module.Name(cdktf.Python)
	w.imports["import "+module+"\n"], w.modules[c.Class] = true, module
	var meta string
	if c.Provider != nil {
		meta += "provider=" + c.Provider.ID + ", "
	}
	if c.DependsOn != nil {
		meta += "depends_on=[" + c.DependsOn.ID + "], "
	}
	if c.Count > 0 {
		meta += fmt.Sprintf("count=%d, ", c.Count)
	}
	if c.ForEach {
		meta += "for_each=each, "
	}
	if c.PreventDestroy {
		meta += `lifecycle={"prevent_destroy": True}, `
	}
	w.writeFormatted("%s = %s.%s(stack, %[1]q, %[4]s%s)\n", c.ID, module, c.Class.Name, meta, joinFormattedItems(c.Settings, w.formatKeyword))
	if c.ImportFrom != "" {
		w.writeFormatted("%s.import_from(%q)\n", c.ID, c.ImportFrom)
	}
	if c.GenerateImport != "" {
		w.writeFormatted("%s.%s.generate_config_for_import(stack, %q, %q)\n", module, c.Class.Name, c.ID+"found", c.GenerateImport)
	}
}

// formatKeyword writes an argument. Official bindings read a dict here by Python's names.
func (w *pythonWriter) formatKeyword(s Setting) string {
	if object, ok := s.Value.(Object); ok && object.IsUntyped {
		return s.Member.Name(cdktf.Python) + "=" + w.formatDict(object, cdktf.Python)
	}
	return s.Member.Name(cdktf.Python) + "=" + w.formatValue(s.Value)
}

func (w *pythonWriter) formatDict(object Object, keys cdktf.Language) string {
	return "{" + joinFormattedItems(object.Settings, func(s Setting) string {
		if inner, ok := s.Value.(Object); ok && inner.IsUntyped {
			return strconv.Quote(s.Member.Name(keys)) + ": " + w.formatDict(inner, keys)
		}
		return strconv.Quote(s.Member.Name(keys)) + ": " + w.formatValue(s.Value)
	}) + "}"
}

func (w *pythonWriter) formatValue(value Value) string {
	switch v := value.(type) {
	case string:
		return strconv.Quote(v)
	case bool:
		return casing.UpperFirst(strconv.FormatBool(v))
	case Null:
		return "None"
	case Concatenation:
		return `"".join([` + joinFormattedItems(v, w.formatValue) + "])"
	case List:
		return "[" + joinFormattedItems(v.Items, w.formatValue) + "]"
	case Map:
		return v.listEntries(w.formatValue)
	case Object:
		if v.IsUntyped {
			// Inside a collection, official bindings read a dict by TypeScript's names.
			return w.formatDict(v, cdktf.TypeScript)
		}
		return w.modules[v.Class] + "." + v.Struct.Name + "(" + joinFormattedItems(v.Settings, w.formatKeyword) + ")"
	case Reference:
		return v.formatChain(cdktf.Python, w.formatValue)
	case Token:
		return fmt.Sprintf("core.Token.as_%s(%q)", casing.Snake(v.formatMethod()), v.Expression)
	case Each:
		return "core.Token.as_string(each.value)"
	case Dynamic:
		return "each.dynamic(" + w.formatValue(v.Content) + ")"
	}
	return fmt.Sprint(value)
}
