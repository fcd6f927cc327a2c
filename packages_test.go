package schemagen

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
)

// writePackageDirectory writes files. A content may start with "link " or "exec ".
func writePackageDirectory(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o777)
		if target, isLink := strings.CutPrefix(content, "link "); isLink {
			err = os.Symlink(target, name)
		} else if err == nil {
			err = os.WriteFile(name, []byte(content), map[bool]fs.FileMode{true: 0o777, false: 0o666}[strings.HasPrefix(content, "exec ")])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func printPackageDiff(t *testing.T, before, after, formatName string) string {
	t.Helper()
	format, _ := changelog.FindFormat(formatName)
	document, _, err := Diff(before, after, DiffOptions{Files: format.Files})
	var out bytes.Buffer
	if err == nil {
		err = format.Write(&out, document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPatchRebuildsThePackage(t *testing.T) {
	before := writePackageDirectory(t, map[string]string{
		"a.py": "one\ntwo\n", "gone.py": "x", "was empty": "", "fills": "", "mode": "text\n", "crlf": "a\r\nb\r\n", "relinked": "link a.py",
		"becomes link": "text", "binary": "\x00a", "binary gone": "\x00", "p-1.0.info/same": "s", "p-1.0.info/edit": "1\n", "was file": "f",
		"a.js.map": strings.Repeat("1", 9000), "b.js": "b\n//# sourceMappingURL=data:1",
	})
	after := writePackageDirectory(t, map[string]string{
		"a.py": "one\n2", "new \"é\"\t\n.py": "y\n", "now empty": "", "fills": "f\n", "mode": "exec text\n", "crlf": "a\r\nc\r\n", "relinked": "link mode",
		"becomes link": "link a.py", "binary": "\x00" + fmt.Sprint(make([]int, 900), 1<<60), "binary new": "\x00\xff", "p-1.1.info/same": "s",
		"p-1.1.info/edit": "2\n", "was file/inner": "f", "a.js.map": strings.Repeat("2", 9000), "b.js": "b\n//# sourceMappingURL=data:2",
	})
	git := exec.Command("git", "apply", "--whitespace=nowarn")
	git.Dir, git.Stdin = before, strings.NewReader(printPackageDiff(t, before, after, "patch"))
	git.Env = append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(before))
	if output, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if output, err := exec.Command("git", "diff", "--no-index", before, after).CombinedOutput(); err != nil {
		t.Errorf("the patch leaves\n%s", output)
	}
}

func TestPackagesInEveryFormat(t *testing.T) {
	before := writePackageDirectory(t, map[string]string{"package.json": `{"name": "p", "version": "1.0.0"}` + "\n", "a.d.ts": "export class Gone {}\n", "b": "\x00"})
	after := writePackageDirectory(t, map[string]string{"package.json": `{"name": "p", "version": "1.1.0"}` + "\n", "a.d.ts": "export {}\n", "b": "\x00\x00"})
	expected := `p 1.0.0 → 1.1.0

a.d.ts

@@ -1 +1 @@
-export class Gone {}
+export {}

b

Binary files differ

package.json

@@ -1 +1 @@
-{"name": "p", "version": "1.0.0"}
+{"name": "p", "version": "1.1.0"}
`
	if actual := printPackageDiff(t, before, after, "files"); actual != expected {
		t.Errorf("got\n%s", actual)
	}
	for _, format := range changelog.Formats() {
		if !strings.Contains(printPackageDiff(t, before, after, format), "Gone") {
			t.Errorf("%s does not name the removed class", format)
		}
	}
	document, _, _ := Diff(before, after, DiffOptions{Targets: []string{"typescript"}})
	for _, gate := range diff.Gates() {
		if reason, err := diff.Gate(gate).Check(document.Report); reason == "" {
			t.Errorf("the gate %s passes (%v)", gate, err)
		}
	}
}
