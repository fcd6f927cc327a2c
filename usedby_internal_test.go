package schemagen

import (
	"testing"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
)

func TestLockedProvidersShareNoChangeID(t *testing.T) {
	compared := &releaseComparison{hasLockFile: true}
	for _, name := range []string{"cloud", "cloud-beta"} {
		release := diff.Release{Name: name}
		changes := []diff.Change{{Rule: "field-removed", Path: "provider.region"}, {Rule: "field-removed", Path: "data.cloud_box.size"}}
		compared.providers = append(compared.providers, providerComparison{document: &changelog.Document{Report: diff.NewReport(release, release, changes)}})
	}
	document, _, _, err := compared.buildDocument(nil)
	if err != nil {
		t.Fatal(err)
	}
	if id := diff.ID("field-removed", "data.cloud_box.size", "", ""); document.Changes[0].ID != id {
		t.Errorf("a path that names its provider has the ID %s, expected %s", document.Changes[0].ID, id)
	}
	ids := map[string]bool{}
	for _, change := range document.Changes {
		ids[change.ID] = true
	}
	if len(ids) != len(document.Changes) {
		t.Errorf("%d changes have %d IDs", len(document.Changes), len(ids))
	}
}
