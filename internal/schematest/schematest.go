// Package schematest lets a test state a schema as canonical HCL.
package schematest

import (
	"regexp"
	"testing"

	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

const defaultPackage = `
package "test" {
  version = "1.0.0"
  source  = "example/test"
}
`

var packageBlock = regexp.MustCompile(`(?m)^\s*package\s+"`)

// LoadPackage loads HCL, and fails the test on an error. Without a package block,
// the text describes version 1.0.0 of the Terraform provider example/test.
func LoadPackage(t testing.TB, hcl string) *model.Package {
	t.Helper()
	if !packageBlock.MatchString(hcl) {
		hcl += defaultPackage
	}
	pkg, diagnostics := canonical.Read(&source.Source{Name: "test.hcl", Data: []byte(hcl)})
	if err := diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	return pkg
}
