package scan

import (
	"slices"
	"strings"
	"testing"
)

func TestSyntaxErrors(t *testing.T) {
	const conflict = "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> other\n"
	for _, test := range []struct {
		path, source string
		expected     bool
	}{
		{"a.py", conflict, true},
		{"a.py", "a\n= 1\n", true},
		{"a.py", "a =\n", true},
		{"a.py", "a = 'b\n", true},
		{"a.py", "def f(a)\n    pass\n", true},
		{"a.py", "def (a):\n    pass\n", true},
		{"a.py", "class A:\n", true},
		{"a.py", "class A:\nb = 1\n", true},
		{"a.py", "a = 1\n  b = 1\n", true},
		{"a.py", "class A:\n    a = 1\n  b = 1\n", true},
		{"a.py", "'''\n" + conflict + "'''\na = (1\n| 2) \\\n| 3\n", false},
		{"a.py", "from a import *\nclass A: ...\nif a:\n\tb = 1.\nelse: b = f'{a['b']}'\n", false},
		{"a.ts", conflict, true},
		{"a.ts", strings.Repeat("a<", 20_000), true},
		{"a.ts", strings.Repeat("!", 1_000_000) + "a", true},
		{"a.ts", "export class A { size: = 1 }\n", true},
		{"a.ts", "export function f(a: string b: string) {}\n", true},
		{"a.js", "const a = `'${b.replace(/'/g, `\\''`)}'`;\n", false},
		{"a.js", "exports.a = ;\n", true},
		{"a.d.ts", "export interface A { size: ; }\n", true},
		{"a.d.ts", "export declare class { }\n", true},
		{"a.tsx", "export const A = () => <b>text</i>;\n", true},
		{"a.tsx", "export function A() { return <b/>;\n", true},
		{"a.ts", "/*\n" + conflict + "*/\ntype A =\n| 1\n| 2\nconst a = <A>1;\n", false},
		{"a.d.ts", "import * as b from 'b';\nexport const a: number;\nexport default function f(): void;\nexport * from './c';\n", false},
		{"a.tsx", "export const A = () => <b>it's :) {a ? <i/> : '}'}</b>;\nexport const f: <T>(a: T) => T = <T,>(a: T) => a;\n", false},
	} {
		file := Scan(test.path, test.source)
		_, message := file.FindSyntaxError()
		if actual := file.IsMalformed || message != ""; actual != test.expected {
			t.Errorf("%s %.80q: has a syntax error = %v, expected %v", test.path, test.source, actual, test.expected)
		}
	}
}

func TestJSXTextHidesNoDeclaration(t *testing.T) {
	const source = "export function A() { return <p title='{'>1) it's `{items.map(i => <b>(</b>)}</p>; }\nexport function B() { return <></>; }\n"
	var names []string
	for _, member := range Scan("a.tsx", source).Members {
		names = append(names, member.Name)
	}
	if expected := []string{"A", "B"}; !slices.Equal(names, expected) {
		t.Errorf("declarations = %q, expected %q", names, expected)
	}
}
