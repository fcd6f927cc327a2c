package tscompile

import (
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/printer"
)

func TestBothFormsOfEachConstruct(t *testing.T) {
	for _, c := range []struct{ source, script, declarations string }{
		{
			"/** A } in \"prose. */\nexport interface A {\n    \"b}\"?: { [key: string]: B };\n}\n", "",
			"/** A } in \"prose. */\nexport interface A {\n    \"b}\"?: { [key: string]: B };\n}\n",
		},
		{
			"export function f(as: Map<string, () => void>, b: B = {}): { c: C } | undefined {\n    return g<T>({ as }, \" as x<y>\" as never);\n}\n",
			"function f(as, b = {}) {\n    return g({ as }, \" as x<y>\");\n}\nexports.f = f;\n",
			"export declare function f(as: Map<string, () => void>, b?: B): { c: C } | undefined;\n",
		},
		{
			"import { a, b } from \"./c\";\nimport \"d\";\nf((x: X<Y, Z>, y): [A, B] => {\n    const z: Z = x ? (y) : { as: y };\n    return z as { e?: E };\n});\n",
			"const { a, b } = require(\"./c\");\nrequire(\"d\");\nf((x, y) => {\n    const z = x ? (y) : { as: y };\n    return z;\n});\n",
			"import { a, b } from \"./c\";\nimport \"d\";\n",
		},
		{
			"const A$enum = {\n    B: \"c,\",\n} as const;\nexport { A$enum as A };\n",
			"const A$enum = {\n    B: \"c,\",\n};\nexports.A = A$enum;\n",
			"declare const A$enum: {\n    readonly B: \"c,\";\n};\nexport { A$enum as A };\n",
		},
		{
			"export class A extends B {\n  declare readonly get: C;\n  private readonly d = new D();\n  get static(): E { return `${\"}\"}`; }\n}\nexport namespace A {\n  export interface F {}\n}\n",
			"class A extends B {\n  d = new D();\n  get static() { return `${\"}\"}`; }\n}\nexports.A = A;\n",
			"export declare class A extends B {\n  readonly get: C;\n  private readonly d;\n  get static(): E;\n}\nexport declare namespace A {\n  export interface F {}\n}\n",
		},
	} {
		var script, declarations printer.Printer
		(&emitter{source: []byte(c.source), script: &script, declarations: &declarations}).emitStatements()
		if string(script.Buf) != c.script || string(declarations.Buf) != c.declarations {
			t.Errorf("%s\ngave\n%s\nand\n%s", c.source, script.Buf, declarations.Buf)
		}
	}
}

func TestInvalidOverlayHasAPosition(t *testing.T) {
	_, err := Layout{}.PlanOverlayFiles("a.ts", "overlays/nodejs/a.ts", "\nconst = 1;")
	if err == nil || !strings.HasPrefix(err.Error(), "overlays/nodejs/a.ts:2:7: error: invalid TypeScript") {
		t.Errorf("the error is %v", err)
	}
}
