package pulumiprograms

import (
	"fmt"
	"strconv"
	"strings"
)

const javaScriptTemplate = `const pulumi = require("@pulumi/pulumi");
const sdk = require(process.argv[2]);

async function program() {
    const anchor = new pulumi.CustomResource("other:index:Anchor", "anchor");
%s}

pulumi.runtime.awaitFeatureSupport().then(() => pulumi.runtime.runInPulumiStack(program));
`

// FormatJavaScript returns the program as a Node script, whose argument is the path of the compiled TypeScript SDK.
func (p *Program) FormatJavaScript() string {
	var body strings.Builder
	for i, s := range p.steps {
		arguments, name := formatJavaScriptObject(s.arguments), strconv.Quote(s.name)
		if s.positional != nil {
			arguments = s.joinPositional("undefined", func(m member) string { return formatJavaScriptValue(m.value) })
		}
		callee := map[stepKind]string{
			createStep: "new sdk." + s.member + "(" + name + ", ", getStep: "sdk." + s.member + ".get(" + name + ", " + name + ", ",
			existsStep: "sdk." + s.member + ".exists(" + name + ", ", invokeStep: "await sdk." + s.member + "(",
			invokeOutputStep: "sdk." + s.member + "Output(", callStep: p.steps[max(0, i-1)].name + "." + s.member + "(",
		}[s.kind]
		fmt.Fprintf(&body, "    const %s = %s%s);\n", s.name, callee, arguments)
	}
	return fmt.Sprintf(javaScriptTemplate, &body)
}

func formatJavaScriptObject(members []member) string {
	return "{" + joinMembers(members, func(m member) string { return strconv.Quote(m.name) + ": " + formatJavaScriptValue(m.value) }) + "}"
}

func formatJavaScriptValue(v value) string {
	literal := formatScalar(v.scalar)
	switch v.kind {
	case listValue:
		literal = "[" + joinMembers(v.members, func(m member) string { return formatJavaScriptValue(m.value) }) + "]"
	case mapValue, objectValue:
		literal = formatJavaScriptObject(v.members)
	}
	format := map[wrapper]string{
		noWrapper: "%s", outputWrapper: "pulumi.output(%s)", secretWrapper: "pulumi.secret(%s)", dependencyWrapper: "anchor.id.apply(() => pulumi.output(%s))",
	}[v.wrapper]
	return fmt.Sprintf(format, literal)
}
