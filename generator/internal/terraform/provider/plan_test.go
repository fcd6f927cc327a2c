package provider_test

import (
	"bytes"
	"go/format"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/generator/internal/terraform/provider"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/schematest"
)

func TestOutputIsFormatted(t *testing.T) {
	for _, name := range []string{"local", "mail", "random"} {
		pkg, _ := load.ReadPackage("../../../../schemas/"+name, load.Options{})
		plan, err := provider.Plan(&target.Job{Package: pkg})
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range plan.Files {
			if formatted, err := format.Source(file.Bytes()); strings.HasSuffix(file.Path, ".go") && !bytes.Equal(formatted, file.Bytes()) {
				t.Errorf("gofmt changes %s of %s (%v):\n%s", file.Path, name, err, file.Bytes())
			}
		}
	}
}

func TestInexpressibleFieldIsNamed(t *testing.T) {
	for _, field := range []string{
		"attribute \"x\" {\ntype = tuple([string])\noptional = true\n}",
		"attribute \"x\" {\ntype = list(any)\noptional = true\n}",
		"attribute \"x\" {\ntype = object({ a = optional(string) })\noptional = true\n}",
		"attribute \"x\" {\ntype = string\nrequired = true\nenvironment = [\"X\"]\n}",
		"attribute \"x\" {\ntype = string\noptional = true\ncomputed = true\nwrite_only = true\n}",
		"attribute \"xY\" {\ntype = string\noptional = true\n}",
		"block \"x\" {\nnesting = \"map\"\n}",
	} {
		_, err := provider.Plan(&target.Job{Package: schematest.LoadPackage(t, "resource \"test_box\" {\n"+field+"\n}\n")})
		if err == nil || !strings.Contains(err.Error(), "test_box.x") {
			t.Errorf("%s gave %v", field, err)
		}
	}
}
