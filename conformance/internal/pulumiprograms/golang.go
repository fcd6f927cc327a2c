package pulumiprograms

import (
	"fmt"
	"strconv"
	"strings"
)

const goTemplate = `package main

import (
	sdk %q
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

var (
	anchor  pulumi.CustomResourceState
	outputs []pulumi.Output
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func secret[T pulumi.Output](output T) T { return pulumi.ToSecret(output).(T) }

func depend[T pulumi.Output](output T) T {
	return anchor.ID().ApplyT(func(pulumi.ID) T { return output }).(T)
}

// keep makes the program wait for a result.
func keep[T any](result T) T {
	if output, isOutput := any(result).(pulumi.Output); isOutput {
		outputs = append(outputs, output)
	}
	return result
}

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		must(0, ctx.RegisterResource("other:index:Anchor", "anchor", nil, &anchor))
%s		for _, output := range outputs {
			must(internals.UnsafeAwaitOutput(ctx.Context(), output))
		}
		return nil
	})
}
`

// goScalars holds the plain type of each scalar. Its input type has the same name, capitalized.
var goScalars = map[string]string{"string": "string", "integer": "int", "number": "float64", "boolean": "bool"}

// FormatGo returns the program as a main package that imports the SDK from importPath.
func (p *Program) FormatGo(importPath string) string {
	var body strings.Builder
	for i, s := range p.steps {
		fmt.Fprintf(&body, "\t\t%s := %s\n\t\tkeep(%[1]s)\n", s.name, formatGoCall(s, p.steps[max(0, i-1)].name))
	}
	return fmt.Sprintf(goTemplate, importPath, &body)
}

func formatGoCall(s step, receiver string) string {
	name, member, format := strconv.Quote(s.name), capitalizeWord(s.member), formatGoInput
	if s.kind == invokeStep {
		format = formatGoPlain
	}
	fields := "{" + formatGoFields(s.arguments, format) + "}"
	switch {
	case s.kind == createStep:
		return "must(sdk.New" + member + "(ctx, " + name + ", &sdk." + member + "Args" + fields + "))"
	case s.kind == getStep:
		return "must(sdk.Get" + member + "(ctx, " + name + ", pulumi.ID(" + name + "), &sdk." + member + "State" + fields + "))"
	case s.kind == existsStep:
		return "sdk." + member + "Exists(ctx, pulumi.String(" + name + "), &sdk." + member + "State" + fields + ")"
	case s.kind == callStep && s.receiver == "Provider":
		return "must(" + receiver + "." + member + "(ctx))"
	case s.kind == callStep:
		return "must(" + receiver + "." + member + "(ctx, &sdk." + s.receiver + member + "Args" + fields + "))"
	case s.kind == invokeStep && s.positional != nil:
		return "must(sdk." + member + "(ctx, " + s.joinPositional("nil", format) + "))"
	case s.kind == invokeStep:
		return "must(sdk." + member + "(ctx, &sdk." + member + "Args" + fields + "))"
	case s.positional != nil:
		return "sdk." + member + "Output(ctx, " + s.joinPositional("nil", format) + ")"
	}
	return "sdk." + member + "Output(ctx, sdk." + member + "OutputArgs" + fields + ")"
}

func formatGoFields(members []member, format func(member) string) string {
	return joinMembers(members, func(m member) string { return capitalizeWord(m.name) + ": " + format(m) })
}

// formatGoBody returns what follows the type in a literal.
func formatGoBody(v value, format func(member) string) string {
	switch v.kind {
	case listValue:
		return "{" + joinMembers(v.members, format) + "}"
	case mapValue:
		return "{" + joinMembers(v.members, func(m member) string { return strconv.Quote(m.name) + ": " + format(m) }) + "}"
	case objectValue:
		return "{" + formatGoFields(v.members, format) + "}"
	}
	return "(" + formatScalar(v.scalar) + ")"
}

func formatGoInput(m member) string {
	v, qualifier, variant := m.value, "sdk.", m.value.typeName
	if plain, isScalar := goScalars[v.typeName]; isScalar {
		qualifier, variant = "pulumi.", capitalizeWord(plain)
	}
	variant += map[valueKind]string{listValue: "Array", mapValue: "Map"}[v.kind]
	literal := qualifier + variant + map[valueKind]string{objectValue: "Args"}[v.kind] + formatGoBody(v, formatGoInput)
	if v.wrapper == noWrapper {
		return literal
	}
	return map[wrapper]string{secretWrapper: "secret", dependencyWrapper: "depend"}[v.wrapper] + "(" + literal + ".To" + variant + "Output())"
}

func formatGoPlain(m member) string {
	v, typeName := m.value, "sdk."+m.value.typeName
	if plain, isScalar := goScalars[v.typeName]; isScalar {
		typeName = plain
	}
	container := map[valueKind]string{listValue: "[]", mapValue: "map[string]"}[v.kind]
	literal := container + typeName + formatGoBody(v, formatGoPlain)
	if m.isRequired || v.isUntyped || container != "" {
		return literal
	}
	return "new(" + literal + ")"
}
