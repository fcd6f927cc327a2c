package packagediff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
)

func TestPrivateTypesThatUsersReachAreAPI(t *testing.T) {
	for name, test := range map[string]struct {
		files    directory
		removed  string
		expected diff.Severity
	}{
		"base class":           {directory{"a.py": "class _Base:\n    def keep(self): ...\n    def close(self): ...\nclass Box(_Base): ...\n"}, "    def close(self): ...\n", diff.Breaking},
		"private module":       {directory{"_base.py": "class Base:\n    size: int\n    name: str\n", "a.py": "from . import _base\nclass Box(_base.Base): ...\n"}, "    size: int\n", diff.Breaking},
		"base in another file": {directory{"a.py": "class _Base:\n    size: int\n    name: str\nclass Lid: ...\n", "b.py": "from .a import _Base\nclass Box(_Base): ...\n"}, "    size: int\n", diff.Breaking},
		"unrelated class":      {directory{"a.py": "class _State:\n    size: int\n    name: str\nclass Box: ...\n"}, "    size: int\n", diff.Risky},
		"interface":            {directory{"a.ts": "interface Base { a: string; b: string }\nexport interface Box extends Base {}\n"}, " b: string", diff.Breaking},
		"alias":                {directory{"a.ts": "type Size = string | number;\nexport function open(size: Size) {}\n"}, " | number", diff.Breaking},
		"embedded struct":      {directory{"a.go": "package a\ntype base struct{}\nfunc (base) Close() {}\ntype Box struct{ *base }\n"}, "func (base) Close() {}\n", diff.Breaking},
	} {
		after := directory{}
		for path, content := range test.files {
			after[path] = strings.Replace(content, test.removed, "", 1)
		}
		if report := compareDirectories(t, test.files, after); len(report.Changes) != 1 || report.Changes[0].Severity != test.expected {
			t.Errorf("%s: expected one %s change, got:\n%s", name, test.expected, formatReport(report))
		}
	}
}

func TestDefaultOfASecretIsMasked(t *testing.T) {
	for path, source := range map[string]string{
		"a.py": "def create(password):\n    if password is None:\n        password = '%s'\n    return pulumi.Output.secret(password)\n",
		"b.py": "def create(password='%s'):\n    return pulumi.Output.secret(password)\n",
		"a.ts": "export const a = 1;\nconst layout = {\n  defaults: {\n    password: \"%s\",\n  },\n  secretInputs: [[\"password\"]],\n};\n",
	} {
		report := compareDirectories(t, directory{path: fmt.Sprintf(source, "madeup1")}, directory{path: fmt.Sprintf(source, "madeup2")})
		if len(report.Changes) != 1 || strings.Contains(fmt.Sprint(report.Changes[0], report.Changes[0].Example), "madeup") {
			t.Errorf("%s: expected one change without the default, got %+v", path, report.Changes)
		}
	}
}
