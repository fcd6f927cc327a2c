package packagediff

import (
	"fmt"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/outtree"
)

func TestRepeatedImportEditIsChurnOnlyIfItKeepsMeaning(t *testing.T) {
	const python = "%s\ndef make%d():\n    \"\"\"Makes a copy.\"\"\"\n    return _utilities.get(Any)\n"
	const golang = "package p\n\nimport (\n\t%q\n)\n\nfunc Make%d() { pulumi.Run() }\n"
	for _, test := range []struct {
		extension, template, before, after string
		expected                           diff.Severity
	}{
		{".py", python, "import copy\nfrom . import _utilities", "from . import _utilities", diff.Churn},
		{".py", python, "from typing import Any", "from typing_extensions import Any", diff.Churn},
		{".py", python, "import os\nfrom . import _utilities", "import os", diff.Risky},
		{".py", python, "from . import _utilities", "from . import _missing as _utilities", diff.Risky},
		{".go", golang, "example.com/sdk/v3/pulumi", "example.com/sdk/v4/pulumi", diff.Risky},
	} {
		before, after := directory{"p/__init__.py": "", "p/_utilities.py": ""}, directory{"p/__init__.py": "", "p/_utilities.py": ""}
		for i := range 5 {
			name := fmt.Sprint("p/thing", i, test.extension)
			before[name], after[name] = fmt.Sprintf(test.template, test.before, i), fmt.Sprintf(test.template, test.after, i)
		}
		if report := compareDirectories(t, before, after); len(report.Changes) == 0 || report.Changes[0].Severity != test.expected {
			t.Errorf("%q to %q gives\n%sexpected %s", test.before, test.after, formatReport(report), test.expected)
		}
	}
}

func TestEditedCompiledCopyIsCompared(t *testing.T) {
	newSDK := func(source, compiled, recorded string) directory {
		files := directory{"box.ts": source, outtree.ManifestName: "schemagen-manifest 1\n" + outtree.FormatManifestEntry("dist/box.js", []byte(recorded))}
		if compiled != "" {
			files["dist/box.js"] = compiled
		}
		return files
	}
	const source, compiled, recompiled = "export class Box {}\n", "exports.Box = class {};\n", "exports.Box = class Box {};\n"
	for _, test := range []struct {
		name     string
		after    directory
		expected diff.Severity
	}{
		{"recompiled", newSDK(source, recompiled, recompiled), diff.Churn},
		{"emptied", newSDK(source, "\n", compiled), diff.Breaking},
		{"deleted", newSDK(source, "", compiled), diff.Breaking},
	} {
		if report := compareDirectories(t, newSDK(source, compiled, compiled), test.after); report.Changes[0].Severity != test.expected {
			t.Errorf("%s gives\n%sexpected %s", test.name, formatReport(report), test.expected)
		}
	}
}
