package load

import (
	"os/exec"
	"strings"
	"testing"
)

func TestVersionAndOrigin(t *testing.T) {
	t.Chdir(t.TempDir())
	for name := range strings.FieldsSeq(`plain/schema.json plain/cloud-v2-1.2.3-rc.1.json plain/cloud-1.0.0-schema.json plain/cloud-1.0.0-devices.json
		plain/cloud-0.8.0a17.json plain/cloud-1.0.0-beta2-schema.json locked/schema.json locked/cloud-1.2.3.json locked/cloud-4.5.6.json`) {
		writeFile(t, name, dump)
	}
	writeFile(t, "locked/.terraform.lock.hcl", "provider \"example.com/acme/cloud\" {\n  version = \"4.5.6\"\n  hashes = []\n}\n")
	for _, args := range []string{"init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a", "tag v7.8.9", "branch v3.0.0"} {
		if out, err := exec.Command("git", strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %s", args, out)
		}
	}
	for name, expected := range map[string]string{
		"plain/schema.json":                   "",
		"v3.0.0:./plain/schema.json":          "",
		"plain/cloud-v2-1.2.3-rc.1.json":      "1.2.3-rc.1 file name",
		"plain/cloud-1.0.0-schema.json":       "1.0.0 file name",
		"plain/cloud-1.0.0-devices.json":      "1.0.0 file name",
		"plain/cloud-1.0.0-beta2-schema.json": "1.0.0-beta2 file name",
		"plain/cloud-0.8.0a17.json":           "0.8.0a17 file name",
		"locked/cloud-4.5.6.json":             "4.5.6 lock file",
		"v7.8.9:locked/schema.json":           "4.5.6 lock file",
		"v7.8.9:plain/schema.json":            "7.8.9 git tag",
	} {
		pkg, diagnostics := ReadPackage(name, Options{})
		if pkg == nil {
			t.Fatal(diagnostics)
		}
		if actual := strings.TrimSpace(pkg.Version + " " + string(pkg.VersionOrigin.Source)); actual != expected {
			t.Errorf("%s: got %q, expected %q", name, actual, expected)
		}
		if notes := DescribeInferredVersion(pkg); (notes == nil) != (expected == "") {
			t.Errorf("%s: notes are %v", name, notes)
		}
	}
	for _, name := range []string{"locked/cloud-1.2.3.json", "v7.8.9:plain/cloud-1.0.0-schema.json"} {
		if pkg, diagnostics := ReadPackage(name, Options{}); pkg != nil || !strings.Contains(diagnostics.Error(), "--package-version") {
			t.Errorf("%s: ambiguous version gave %v", name, diagnostics)
		}
		if pkg, diagnostics := ReadPackage(name, Options{Version: "v9.0.0"}); pkg == nil || pkg.Version != "9.0.0" {
			t.Errorf("%s: the option was ignored: %v", name, diagnostics)
		}
	}
	if _, diagnostics := ReadPackage("--batch:x", Options{}); !strings.Contains(diagnostics.Error(), "REF:PATH") {
		t.Errorf("a ref that looks like an option gave %v", diagnostics)
	}
}

func TestInvalidVersionsAreRejected(t *testing.T) {
	for _, text := range []string{"01.2.3", "1.2.0-01", "1.2.0-a..b", "1.2.0post1"} {
		if pkg, _ := ReadPackage("-", Options{Stdin: strings.NewReader(dump), Version: text}); pkg != nil {
			t.Errorf("%s is accepted", text)
		}
	}
}
