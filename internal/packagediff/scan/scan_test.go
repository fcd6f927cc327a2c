package scan

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var sources = map[string]string{
	"a.py": `"""The module."""
import builtins as _builtins
__all__ = ['Thing', 'ThingDict', 'find']
if not MYPY:
    class ThingDict(TypedDict):
        name: str
        """The name."""
        size: NotRequired[int]
class Thing(Base):
    @overload
    def __init__(__self__, name: str, *,
                 size: Optional[int] = 3):  # def no():
        """
        Makes one. class No:
        :param str name: The name,
               continued.
        """
    def __init__(self, *args, **kwargs):
        self.ready = True
        def inner(): pass
    @property
    def name(self) -> _builtins.str: return "(" + \
"x"
    @name.setter
    def name(self, value: str): ...
    def _hidden(self): ...
async def find(query=")") -> 'Thing': ...
def unlisted(): ...
`,
	"a.d.ts": "import * as x from './x';\nexport * from './y';\nexport { a as b } from './z';\n" + `/** A config. */
export interface Config<T> extends A, B<{ c: 1 }> {
    /** @deprecated no */
    readonly name?: string;
    'odd-key': Map<string, number>, get: () => void
    run(a: number, b?: { c: string }, ...rest: T[]): { done: boolean };
}
export declare class Thing {
    private _size?;
    static readonly kind = "}";
    constructor(scope: Scope);
    get size(): number;
    set size(value: number);
}
export declare namespace inner { interface Deep { x: 1 } }
export type Choice =
    | "a"
    | "b"
export const enum Level { Low = 1, High = -2 }
declare function local(): void;
`,
	"a.ts": "const pattern = /[}'/]/;\nexport function f(a = `}${`{`}`): string { return 1 / 2 }\nexport const Color = { Red: 'red' } as const;\nexport default class Last {}\n",
	"a.go": `package a

// Thing is one.
//
// Deprecated: no.
type Thing struct {
	pulumi.State
	A, b string ` + "`json:\"a\"`" + `
}

type Doer interface{ Do(int) error }

const (
	Low = 1
)

func (t *Thing) Get(a, b int, rest ...string) (n int, err error) { return }
`,
}

// formatOutline prints the public symbols.
func formatOutline(prefix string, symbol *Symbol) (all []string) {
	for _, m := range symbol.Members {
		if m.IsPublic {
			line := strings.Join(strings.Fields(string(m.Kind)+" "+prefix+m.Name+" "+m.Type+" "+m.Value), " ")
			for i, flag := range []bool{m.IsRequired, m.IsWritable, m.IsDeprecated} {
				if flag {
					line += []string{" required", " writable", " deprecated"}[i]
				}
			}
			all = append(append(all, line), formatOutline(prefix+m.Name+".", m)...)
		}
	}
	return all
}

func TestDeclarations(t *testing.T) {
	for name, expected := range map[string]string{
		"a.py": `class ThingDict TypedDict
field ThingDict.name str required
field ThingDict.size NotRequired[int]
class Thing Base
method Thing.__init__
argument Thing.__init__.name str required
argument Thing.__init__.size Optional[int] 3
argument Thing.__init__.*args
argument Thing.__init__.**kwargs
field Thing.ready
field Thing.name _builtins.str writable
function find 'Thing'
argument find.query ")"`,
		"a.d.ts": `export ./y.*
export b
interface Config extends A, B<{ c: 1 }>
field Config.name string | undefined deprecated
field Config.odd-key Map<string, number> required
field Config.get () => void required
method Config.run { done: boolean } required
argument Config.run.a number required
argument Config.run.b { c: string }
argument Config.run.rest T[]
class Thing
field Thing.kind "}"
method Thing.constructor
argument Thing.constructor.scope Scope required
field Thing.size number writable
namespace inner
interface inner.Deep
field inner.Deep.x 1 required
type Choice | "a" | "b"
enum Level
field Level.Low 1
field Level.High -2`,
		"a.ts": "function f string\nargument f.a `}${`{`}`\nenum Color\nfield Color.Red 'red'\nclass Last",
		"a.go": `type Thing struct deprecated
field Thing.State pulumi.State
field Thing.A string
interface Doer
method Doer.Do error required
argument Doer.Do.0 int required
variable Low 1
method Get int, error
argument Get.a int required
argument Get.b int required
argument Get.rest ...string`,
	} {
		if actual := strings.Join(formatOutline("", &Scan(name, sources[name]).Symbol), "\n"); actual != expected {
			t.Errorf("%s declares\n%s\nexpected\n%s", name, actual, expected)
		}
	}
}

func TestDocstringsAreAssignedToArguments(t *testing.T) {
	file := Scan("a.py", sources["a.py"])
	constructor := file.Members[1].Members[0]
	if actual := file.ExtractDocs(constructor) + "|" + file.ExtractDocs(constructor.Members[0]); actual != "Makes one. class No:|The name,\ncontinued." {
		t.Errorf("got %q", actual)
	}
}

func TestAlternatives(t *testing.T) {
	for _, c := range [][3]string{
		{"a.py", "typing.Optional[List[_builtins.str | 'A']]", "None list[A] list[str]"},
		{"a.py", `Mapping[str, Union[int, Literal['a', "b"]]]`, `Mapping[str,"a"] Mapping[str,"b"] Mapping[str,int]`},
		{"a.ts", "Input<(A | 'b')[]> /* c */ | undefined", `Input<"b"[]> Input<A[]> undefined`},
		{"a.ts", "extends A<B, C> implements D", "A<B,C> D"},
		{"a.go", "map[string] interface{}", "map[string]any"},
	} {
		if actual := strings.Join(Scan(c[0], sources[c[0]]).ListAlternatives(c[1]), " "); actual != c[2] {
			t.Errorf("%s gave %s, expected %s", c[1], actual, c[2])
		}
	}
}

func countBytes(file *File, symbol *Symbol) (bytes int) {
	file.ExtractDocs(symbol)
	file.ListAlternatives(symbol.Type)
	for _, piece := range slices.Concat(symbol.Docs, symbol.Signature, symbol.Body) {
		bytes += len(piece)
	}
	for _, member := range symbol.Members {
		bytes += countBytes(file, member)
	}
	return bytes
}

func FuzzEveryByteIsAssigned(f *testing.F) {
	for _, text := range sources {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name := range sources {
			file := Scan(name, text)
			if file.ListAlternatives(text); countBytes(file, &file.Symbol) != len(text) {
				t.Errorf("as %s, the symbols hold %d of %d bytes", name, countBytes(file, &file.Symbol), len(text))
			}
		}
	})
}

// Truncating a file or deleting its middle at every offset reaches most states in which a scanner expects more input.
func TestMalformedSource(t *testing.T) {
	for name, text := range sources {
		for cut := range len(text) {
			for _, broken := range []string{text[:cut], text[cut:], text[:cut] + text[min(len(text), cut+7):]} {
				if file := Scan(name, broken); countBytes(file, &file.Symbol) != len(broken) {
					t.Fatalf("%s loses bytes of %q", name, broken)
				}
			}
		}
	}
}

// Each of these would overflow the stack or run for hours if the work were not bounded.
func TestDeepAndLongSource(t *testing.T) {
	for _, unit := range []string{"(", "[a", "namespace a {", "`${", "a<", "def f(", "class A ", "export ", "type A<", "x = 1;", "f<a,", "'", "a|"} {
		text := strings.Repeat(unit, 20_000)
		for name := range sources {
			Scan(name, "").ListAlternatives(text)
			for _, whole := range []string{text, "class A {" + text + "}", text + strings.Repeat("}", 20_000)} {
				if file := Scan(name, whole); countBytes(file, &file.Symbol) != len(whole) {
					t.Errorf("%s loses bytes of %q repeated", name, unit)
				}
			}
		}
	}
}

// Random runs of each language's own tokens reach many more states of a scanner than random bytes do.
func TestShuffledSource(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		words := lexSource(sources[name], DetectLanguage(name))
		for range 5000 {
			var text strings.Builder
			for range 1 + random.IntN(8) {
				from := random.IntN(len(words.list) - 1)
				text.WriteString(words.getSpan(from, min(from+1+random.IntN(4), len(words.list)-1)) + []string{" ", " ", "\n", "\n    "}[random.IntN(4)])
			}
			file := Scan(name, text.String())
			if file.ListAlternatives(text.String()); countBytes(file, &file.Symbol) != text.Len() {
				t.Fatalf("%s loses bytes of %q", name, &text)
			}
		}
	}
}
