package stacks

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
)

// Language writes and runs programs. To test another language, add it to [Languages].
type Language interface {
	// Target is the language's schemagen target.
	Target() string
	// GenerateBindings locates the bindings in a directory that the target wrote.
	GenerateBindings(pkg *cdktf.Package, directory string) Bindings
	// GenerateOfficialBindings builds the peer's bindings.
	GenerateOfficialBindings(t harness.T, job cdktfpeer.Job) Bindings
	// Build returns a program that synthesises stacks into the directories out/NAME, each as an app of its own.
	// The runtime takes its syntax from SYNTH_HCL_OUTPUT, so the program skips a stack unless that is its HCL field.
	Build(t harness.T, stacks []*Stack, bindings map[*cdktf.Package]Bindings, out string) *exec.Cmd
}

// Languages lists every language.
var Languages = []Language{TypeScript{}, Python{}, Go{}}

// Bindings specifies where a program finds a provider's classes. Nothing else differs between ours and the official ones.
type Bindings struct{ Directory, ImportRoot string }

// Synthesis is the directory of the apps that a program wrote.
type Synthesis string

// SynthesizeStacks runs the stacks in a language.
func SynthesizeStacks(t harness.T, language Language, stacks []*Stack, bindings map[*cdktf.Package]Bindings) Synthesis {
	t.Helper()
	out := t.TempDir()
	program := language.Build(t, stacks, bindings, out)
	for _, hcl := range []string{"false", "true"} {
		run := exec.Command(program.Path, program.Args[1:]...)
		run.Dir, run.Env = program.Dir, append(program.Environ(), "SYNTH_HCL_OUTPUT="+hcl)
		harness.ReadOutput(t, run)
	}
	return Synthesis(out)
}

// GetDirectory returns where Terraform would run for a stack.
func (s Synthesis) GetDirectory(stack *Stack) string {
	return filepath.Join(string(s), stack.Name, "stacks", stack.Name)
}

// ReadConfiguration returns a stack's configuration.
func (s Synthesis) ReadConfiguration(t harness.T, stack *Stack) string {
	t.Helper()
	name := "cdk.tf.json"
	if stack.HCL {
		name = "cdk.tf"
	}
	content, err := os.ReadFile(filepath.Join(s.GetDirectory(stack), name))
	harness.Must(t, err)
	return string(content)
}

// joinFormattedItems writes each item and separates them with commas.
func joinFormattedItems[T any](items []T, write func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(item)
	}
	return strings.Join(parts, ", ")
}

// listEntries writes the braces of a map, which are the same in every language.
func (m Map) listEntries(write func(Value) string) string {
	parts := make([]string, len(m.Keys))
	for i, key := range m.Keys {
		parts[i] = strconv.Quote(key) + ": " + write(m.Items[i])
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// formatChain writes a reference in a language whose getters are properties.
func (r Reference) formatChain(language cdktf.Language, write func(Value) string) string {
	text := r.Source.ID
	for _, step := range r.Steps {
		if step.Input {
			return text + "." + step.Member.Input(language)
		}
		text += "." + step.Member.Name(language)
		for _, subscript := range step.Subscripts {
			text += "." + subscript.Method + "(" + write(subscript.Argument) + ")"
		}
	}
	return text
}

// formatMethod names the Token.as… method, without "as".
func (t Token) formatMethod() string {
	if name := t.Type.Token(); name != "" && t.Type.Kind != cdktf.Bool {
		return name
	}
	return "Any"
}

// program is the text that a language's writer builds.
type program struct{ strings.Builder }

func (p *program) writeFormatted(format string, args ...any) {
	fmt.Fprintf(&p.Builder, format, args...)
}
