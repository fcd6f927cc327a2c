package textdiff

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// applyEdits rebuilds the new text from the old lines and the edits.
func applyEdits(d *Diff) string {
	var text strings.Builder
	at := 0
	for _, e := range d.Edits {
		text.WriteString(strings.Join(d.Old[at:e.Old], "") + strings.Join(d.New[e.New:e.NewEnd], ""))
		at = e.OldEnd
	}
	return text.String() + strings.Join(d.Old[at:], "")
}

// classifyLines prints code as a generator would: much the same lines around each name.
func classifyLines(fields [][]int) string {
	var text strings.Builder
	for class, names := range fields {
		fmt.Fprintf(&text, "class Resource%d(%s):\n", class, strings.Repeat("Basé", class*5))
		for _, name := range names {
			fmt.Fprintf(&text, "    @property\n    def field_%d(self):\n        \"\"\"\n        Text %d.\n        \"\"\"\n        return get(self)\n\n", name, name)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestHunksMatchGit(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	const cases = 40
	agreed := 0
	for range cases {
		var before, after [][]int
		for class := range 5 {
			before, after = append(before, nil), append(after, nil)
			for name := class * 10; name < class*10+6; name++ {
				if roll := random.IntN(20); roll != 0 {
					before[class] = append(before[class], name)
				}
				if roll := random.IntN(20); roll != 0 {
					after[class] = append(after[class], name)
				}
			}
		}
		texts := [2]string{classifyLines(before), classifyLines(after) + strings.Repeat("end", random.IntN(2))}
		for i, text := range texts {
			if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		git := exec.Command("git", "diff", "--no-index", "0", "1")
		git.Dir, git.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		output, _ := git.Output() // It exits 1 on a difference.
		_, expected, _ := strings.Cut(string(output), "+++ b/1\n")
		if string(Compare(texts[0], texts[1]).AppendUnified(nil)) == expected {
			agreed++
		}
	}
	if agreed < cases*9/10 {
		t.Errorf("%d of %d diffs are git's", agreed, cases)
	}
}

func TestUnifiedForm(t *testing.T) {
	for _, c := range [][3]string{
		{"", "a\n", "@@ -0,0 +1 @@\n+a\n"},
		{"a\nb\n", "", "@@ -1,2 +0,0 @@\n-a\n-b\n"},
		{"a\n", "a", "@@ -1 +1 @@\n-a\n+a\n\\ No newline at end of file\n"},
		{"def f():  \n 1\n 2\n 3\n 4\n", "def f():  \n 1\n 2\n 3\n", "@@ -2,4 +2,3 @@ def f():\n  1\n  2\n  3\n- 4\n"},
		{"a\r\n", "a\r\n", ""},
	} {
		if actual := string(Compare(c[0], c[1]).AppendUnified(nil)); actual != c[2] {
			t.Errorf("%q to %q gave\n%s", c[0], c[1], actual)
		}
	}
}

// Each of these would take minutes if the work were not bounded.
func TestWorstCaseInputs(t *testing.T) {
	const n = 30_000
	random := rand.New(rand.NewPCG(3, 4))
	text := func(line func(i int) int) string {
		var all []byte
		for i := range n {
			all = fmt.Appendln(all, line(i))
		}
		return string(all)
	}
	counting, order := text(func(i int) int { return i }), random.Perm(n)
	for name, c := range map[string][2]string{
		"reversed":     {counting, text(func(i int) int { return n - i })},
		"shuffled":     {counting, text(func(i int) int { return order[i] })},
		"few distinct": {text(func(int) int { return random.IntN(50) }), text(func(int) int { return random.IntN(50) })},
		"one distinct": {text(func(int) int { return 0 }), text(func(i int) int { return i % 2 })},
	} {
		if d := Compare(c[0], c[1]); applyEdits(d) != c[1] {
			t.Errorf("%s: the edits do not give the new text", name)
		}
	}
	scattered := Compare(counting, text(func(i int) int { return i ^ (i % 1000 / 998) }))
	if added, removed := scattered.Counts(); added != n/1000 || removed != n/1000 {
		t.Errorf("swapping %d pairs of lines added %d and removed %d", n/1000, added, removed)
	}
}

func TestWords(t *testing.T) {
	before, after := "x: Optional[str] = 'v1.2.3'", "x: Optional[builtins.str] = 'v1.3.0'"
	var actual []string
	for _, e := range DiffWords(before, after) {
		actual = append(actual, before[e.Old:e.OldEnd]+">"+after[e.New:e.NewEnd])
	}
	if expected := []string{">builtins.", "v1.2.3>v1.3.0"}; !slices.Equal(actual, expected) {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("a\nb\n\n c\nb\n", "b\n\n c\n\na")
	f.Fuzz(func(t *testing.T, before, after string) {
		d := Compare(before, after)
		if d.AppendUnified(nil); applyEdits(d) != after {
			t.Errorf("the edits give %q", applyEdits(d))
		}
		DiffWords(before, after)
	})
}
