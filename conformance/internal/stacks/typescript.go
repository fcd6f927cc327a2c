package stacks

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
)

// TypeScript is a [Language]. It type-checks each program before it runs.
type TypeScript struct{}

// Target implements [Language].
func (TypeScript) Target() string { return "cdktf-typescript" }

// GenerateBindings implements [Language].
func (TypeScript) GenerateBindings(_ *cdktf.Package, directory string) Bindings {
	return Bindings{Directory: filepath.Join(directory, "lib")}
}

// GenerateOfficialBindings implements [Language].
func (TypeScript) GenerateOfficialBindings(t harness.T, job cdktfpeer.Job) Bindings {
	return Bindings{Directory: job.CompileTypeScript(t)}
}

// Build implements [Language].
func (TypeScript) Build(t harness.T, stacks []*Stack, bindings map[*cdktf.Package]Bindings, out string) *exec.Cmd {
	t.Helper()
	dir, packages := harness.CreateNodeProject(t), ListPackages(stacks)
	for _, pkg := range packages {
		harness.Must(t, os.CopyFS(filepath.Join(dir, pkg.Model.Name), os.DirFS(bindings[pkg].Directory)))
	}
	w := typeScriptWriter{imports: map[string]bool{fmt.Sprintf("import * as core from %q;\n", packages[0].Runtime): true}}
	w.WriteString("declare const process: { env: Record<string, string> };\n")
	for _, stack := range stacks {
		w.writeStack(stack, filepath.Join(out, stack.Name))
	}
	harness.WriteFile(t, filepath.Join(dir, "main.ts"), strings.Join(slices.Sorted(maps.Keys(w.imports)), "")+w.String())
	harness.RunTSC(t, dir, "--strict", "--skipLibCheck", "--target", "es2022", "--module", "node16", "main.ts")
	return harness.NewCommand(dir, "node", "main.js")
}

type typeScriptWriter struct {
	program
	imports map[string]bool
}

func (w *typeScriptWriter) writeStack(s *Stack, out string) {
	w.writeFormatted("if (process.env.SYNTH_HCL_OUTPUT === \"%t\") {\nconst app = new core.App({ outdir: %q, skipValidation: true });\n", s.HCL, out)
	w.writeFormatted("const stack = new core.TerraformStack(app, %q);\nconst each = core.TerraformIterator.fromList([\"a\", \"b\"]);\n", s.Name)
	w.WriteString("new core.LocalBackend(stack, { path: \"terraform.tfstate\" });\n")
	for _, c := range s.Constructs {
		w.writeConstruct(c)
	}
	for _, edit := range s.Edits {
		switch m, of := edit.Member, edit.Target.formatChain(cdktf.TypeScript, w.formatValue); {
		case edit.Value == nil:
			w.writeFormatted("%s.%s();\n", of, m.Reset(cdktf.TypeScript))
		case m.Access == cdktf.AsReference:
			w.writeFormatted("%s.%s(%s);\n", of, m.Setter(cdktf.TypeScript), w.formatValue(edit.Value))
		default:
			w.writeFormatted("%s.%s = %s;\n", of, m.Name(cdktf.TypeScript), w.formatValue(edit.Value))
		}
	}
	for i, output := range s.Outputs {
		w.writeFormatted("new core.TerraformOutput(stack, \"out%d\", { value: %s });\n", i, w.formatValue(output))
	}
	w.WriteString("app.synth();\n}\n")
}

func (w *typeScriptWriter) writeConstruct(c *Construct) {
	module := c.Package.Model.Name + "_" + c.Class.Module.Name(cdktf.TypeScript)
	w.imports[fmt.Sprintf("import * as %s from \"./%s/%s/index.js\";\n", module, c.Package.Model.Name, c.Class.Module)] = true
	var meta string
	if c.Provider != nil {
		meta += "provider: " + c.Provider.ID + ", "
	}
	if c.DependsOn != nil {
		meta += "dependsOn: [" + c.DependsOn.ID + "], "
	}
	if c.Count > 0 {
		meta += fmt.Sprintf("count: %d, ", c.Count)
	}
	if c.ForEach {
		meta += "forEach: each, "
	}
	if c.PreventDestroy {
		meta += "lifecycle: { preventDestroy: true }, "
	}
	w.writeFormatted("const %s = new %s.%s(stack, %[1]q, { %[4]s%s });\n", c.ID, module, c.Class.Name, meta, joinFormattedItems(c.Settings, w.formatSetting))
	if c.ImportFrom != "" {
		w.writeFormatted("%s.importFrom(%q);\n", c.ID, c.ImportFrom)
	}
	if c.GenerateImport != "" {
		w.writeFormatted("%s.%s.generateConfigForImport(stack, %q, %q);\n", module, c.Class.Name, c.ID+"found", c.GenerateImport)
	}
}

func (w *typeScriptWriter) formatSetting(s Setting) string {
	return s.Member.Name(cdktf.TypeScript) + ": " + w.formatValue(s.Value)
}

func (w *typeScriptWriter) formatValue(value Value) string {
	switch v := value.(type) {
	case string:
		return strconv.Quote(v)
	case Null:
		return "null"
	case Concatenation:
		return "[" + joinFormattedItems(v, w.formatValue) + `].join("")`
	case List:
		return "[" + joinFormattedItems(v.Items, w.formatValue) + "]"
	case Map:
		return v.listEntries(w.formatValue)
	case Object:
		return "{" + joinFormattedItems(v.Settings, w.formatSetting) + "}"
	case Reference:
		return v.formatChain(cdktf.TypeScript, w.formatValue)
	case Token:
		return fmt.Sprintf("core.Token.as%s(%q)", v.formatMethod(), v.Expression)
	case Each:
		return "core.Token.asString(each.value)"
	case Dynamic:
		return "each.dynamic(" + w.formatValue(v.Content) + ")"
	}
	return fmt.Sprint(value)
}
