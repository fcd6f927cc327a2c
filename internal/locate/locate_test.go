package locate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/model"
)

func FuzzLineIsInsideTheFile(f *testing.F) {
	f.Add("resource \"a\" {\n  block \"b\" {\n    shape = \"s\"\n  }\n}\nshape \"s\" {\n  attribute \"c\" {}\n}\n")
	f.Add(`{"provider_schemas":{"p":{"resource_schemas":{"a":{"block":{"attributes":{` + "\n" + `"b":{"type":["object",{"c":"string"}]}}}}}}}}`)
	f.Fuzz(func(t *testing.T, content string) {
		file := filepath.Join(t.TempDir(), "schema")
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		var locator Locator
		declaration := locator.FindOwner(model.Position{File: file}, &model.Owner{Kind: model.Resource, Name: "a"})
		declaration.Line = max(declaration.Line, 1)
		lineCount := 1 + strings.Count(content, "\n") + strings.Count(content, "\r")
		if line := locator.FindField(declaration, []string{"b", "c"}).Line; line < 1 || line > lineCount {
			t.Errorf("line = %d, expected 1 to %d", line, lineCount)
		}
	})
}
