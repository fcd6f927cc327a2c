package pulumiprograms

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
)

const pythonTemplate = `import asyncio
import os

import pulumi
import pulumi_lab as sdk
from pulumi.runtime import settings, stack


def program():
    anchor = pulumi.CustomResource("other:index:Anchor", "anchor")
%s

async def main():
    address = os.environ["PULUMI_MONITOR"]
    settings.configure(settings.Settings(project="project", stack="stack", monitor=address, engine=address, dry_run=False))
    await settings._load_monitor_feature_support()
    await stack.run_in_stack(program)


asyncio.run(main())
`

// FormatPython returns the program as a Python script.
func (p *Program) FormatPython() string {
	var body strings.Builder
	for i, s := range p.steps {
		// A function's direct form and its output form take the same classes.
		classSuffix := "Args"
		if !p.isBridged && (s.kind == invokeStep || s.kind == invokeOutputStep) {
			classSuffix = ""
		}
		arguments, name := formatPythonKeywords(s.arguments, classSuffix), strconv.Quote(s.name)
		if s.positional != nil {
			arguments = s.joinPositional("None", func(m member) string { return formatPythonValue(m.value, classSuffix) })
		}
		if s.usesArgsClass {
			arguments = "sdk." + s.member + "Args(" + arguments + ")"
		}
		callee := map[stepKind]string{
			createStep: "sdk." + s.member + "(" + name + ", ", getStep: "sdk." + s.member + ".get(" + name + ", " + name + ", ",
			existsStep: "sdk." + s.member + ".exists(" + name + ", ", invokeStep: "sdk." + casing.Snake(s.member) + "(",
			invokeOutputStep: "sdk." + casing.Snake(s.member) + "_output(", callStep: p.steps[max(0, i-1)].name + "." + casing.Snake(s.member) + "(",
		}[s.kind]
		fmt.Fprintf(&body, "    %s = %s%s)\n", s.name, callee, arguments)
	}
	return fmt.Sprintf(pythonTemplate, &body)
}

func formatPythonKeywords(members []member, classSuffix string) string {
	return joinMembers(members, func(m member) string { return casing.Snake(m.name) + "=" + formatPythonValue(m.value, classSuffix) })
}

func formatPythonValue(v value, classSuffix string) string {
	format := map[wrapper]string{
		noWrapper: "%s", outputWrapper: "pulumi.Output.from_input(%s)", secretWrapper: "pulumi.Output.secret(%s)",
		dependencyWrapper: "anchor.id.apply(lambda _: pulumi.Output.from_input(%s))",
	}[v.wrapper]
	return fmt.Sprintf(format, formatPythonLiteral(v, classSuffix))
}

func formatPythonLiteral(v value, classSuffix string) string {
	switch {
	case v.kind == listValue:
		return "[" + joinMembers(v.members, func(m member) string { return formatPythonValue(m.value, classSuffix) }) + "]"
	case v.kind == mapValue:
		return "{" + joinMembers(v.members, func(m member) string { return strconv.Quote(m.name) + ": " + formatPythonValue(m.value, classSuffix) }) + "}"
	case v.isDict:
		return "dict(" + formatPythonKeywords(v.members, classSuffix) + ")"
	case v.kind == objectValue:
		return "sdk." + v.typeName + classSuffix + "(" + formatPythonKeywords(v.members, classSuffix) + ")"
	case v.kind == enumValue:
		return "sdk." + v.typeName + "(" + formatScalar(v.scalar) + ")"
	case v.typeName == "boolean":
		return capitalizeWord(formatScalar(v.scalar))
	}
	return formatScalar(v.scalar)
}

// formatScalar returns a literal that Go and TypeScript share.
func formatScalar(scalar any) string { return fmt.Sprintf("%#v", scalar) }
