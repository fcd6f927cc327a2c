package lint

import (
	"testing"

	"github.com/schemagen/schemagen/internal/schematest"
)

func TestReleaseThatThePluginRejectsIsAnError(t *testing.T) {
	for name, isRejected := range map[string]bool{"test_till": false, "store_till": true} {
		pkg := schematest.LoadPackage(t, `resource "test_cart" {}`+"\n"+`resource "`+name+`" {}`)
		if err := Check(pkg, "", nil).Diagnostics.Err(); (err != nil) != isRejected {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
