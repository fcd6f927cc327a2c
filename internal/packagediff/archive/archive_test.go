package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/source"
)

// buildZip and buildTar take names and contents in turn. They write to memory, which cannot fail.
func buildZip(files ...string) []byte {
	var data bytes.Buffer
	writer := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		entry, _ := writer.Create(files[i])
		_, _ = io.WriteString(entry, files[i+1])
	}
	_ = writer.Close()
	return data.Bytes()
}

func buildTar(files ...string) []byte {
	var data bytes.Buffer
	packer := gzip.NewWriter(&data)
	writer := tar.NewWriter(packer)
	for i := 0; i < len(files); i += 2 {
		_ = writer.WriteHeader(&tar.Header{Name: files[i], Size: int64(len(files[i+1]))})
		_, _ = io.WriteString(writer, files[i+1])
	}
	_, _ = writer.Close(), packer.Close()
	return data.Bytes()
}

func readAllFiles(data []byte) (string, error) {
	pkg, err := Open(&source.Source{Name: "input", Data: data}, false)
	if err != nil {
		return "", err
	}
	summary := fmt.Sprintf("%s|%s|%s", pkg.Name, pkg.Version, pkg.BuildTag)
	for _, file := range pkg.Files {
		if _, err := file.Read(); err != nil {
			return "", err
		}
		summary += " " + file.Path
	}
	return summary, nil
}

func TestIdentity(t *testing.T) {
	for expected, data := range map[string][]byte{
		"my-sdk|1.0a1|py2.py3-none-any.whl m-1.dist-info/METADATA m-1.dist-info/WHEEL m/a.py": buildZip("m/a.py", "",
			"m-1.dist-info/METADATA", "Name: My_SDK\r\nVersion: 1.0a1\r\n", "m-1.dist-info/WHEEL", "Tag: py2-none-any\nTag: py3-none-any\n"),
		"@a/b|2.0.0| lib/a.js package.json": buildTar("package/package.json", "\uFEFF"+`{"name":"@a/b","version":"2.0.0"}`,
			"./package/lib/a.js", "same", "package/lib/a.js", "same"),
		"example.com/m/v2|v2.1.0| a/a.go go.mod": buildZip("example.com/m/v2@v2.1.0/go.mod", "", "example.com/m/v2@v2.1.0/a/a.go", ""),
		"||":                                     buildZip(),
	} {
		if actual, err := readAllFiles(data); actual != expected {
			t.Errorf("got %q (%v), expected %q", actual, err, expected)
		}
	}
}

func TestRejectedArchives(t *testing.T) {
	declared := func(sizes ...uint64) []byte {
		var data bytes.Buffer
		writer := zip.NewWriter(&data)
		for i, size := range sizes {
			entry, _ := writer.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i), UncompressedSize64: size, CompressedSize64: 2})
			_, _ = io.WriteString(entry, "ab")
		}
		_ = writer.Close()
		return data.Bytes()
	}
	whole := buildTar("a", strings.Repeat("text", 100))
	for _, c := range []struct {
		data     []byte
		expected string
	}{
		{buildTar("../a", ""), "lies outside"},
		{buildZip("/a", ""), "lies outside"},
		{buildZip("a", "1", "a", "2"), "two different entries"},
		{declared(MaxFileBytes + 1), "limit of 1024 MiB for one file"},
		{declared(1 << 63), "for one file"},
		{declared(MaxFileBytes, MaxFileBytes, 1), "expands past"},
		{declared(1), "cannot be read"},
		{whole[:len(whole)-4], "cannot be read"},
		{buildZip("a", "1")[:40], "cannot be read"},
		{[]byte(`{"name": "schema"}`), "not a package"},
	} {
		if _, err := readAllFiles(c.data); err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("got %v, expected %q", err, c.expected)
		}
	}
	if _, err := (&Package{entryCount: MaxEntries}).validateEntry("a", 0); err == nil {
		t.Error("one entry too many was admitted")
	}
}

func TestIsPackage(t *testing.T) {
	for names, expected := range map[string]bool{
		"a.py": true, "package.json examples/a.hcl": true, "a.go .terraform.lock.hcl": true,
		"package.hcl go.mod": false, "resources/a.HCL README.md": false, ".hidden": false,
		"schema.json README.md": false, "data.json": true,
	} {
		dir := t.TempDir()
		for name := range strings.FieldsSeq(names) {
			name = filepath.Join(dir, name)
			if os.MkdirAll(filepath.Dir(name), 0o777) != nil || os.WriteFile(name, nil, 0o666) != nil {
				t.Fatal("cannot write", name)
			}
		}
		if IsPackage(dir) != expected {
			t.Errorf("a directory of %s is a package: %t", names, !expected)
		}
	}
}

func TestCodeAfterASourceMapStaysCode(t *testing.T) {
	const sourceMap = "//# sourceMappingURL=data:x"
	for text, expected := range map[string]string{
		"a\n" + sourceMap + "\r\n": "a\n", "a\n" + sourceMap + "\nrun()": "", "a\n" + sourceMap + "\u2028run()": "", "run('" + sourceMap + "')": "",
	} {
		if code, _ := CutSourceMap(text); expected != "" && code != expected || expected == "" && code != text {
			t.Errorf("the code of %q is %q", text, code)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(buildZip("m@v1/go.mod", "module m"))
	f.Add(buildTar("package/package.json", "{}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := readAllFiles(data); err != nil && !strings.Contains(err.Error(), "fix: ") {
			t.Errorf("no fix in %v", err)
		}
	})
}
