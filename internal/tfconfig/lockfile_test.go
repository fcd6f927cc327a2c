package tfconfig

import (
	"strings"
	"testing"
)

func FuzzParseLockFile(f *testing.F) {
	f.Add("provider \"example.com/Acme/cloud\" {\n  version = \"1.2.0\"\n  hashes = [\"h1:a\"]\n}\n")
	f.Fuzz(func(t *testing.T, content string) {
		providers, err := ParseLockFile("a.lock.hcl", []byte(content))
		if err != nil && !strings.HasPrefix(err.Error(), "a.lock.hcl") {
			t.Errorf("the error %q does not name the file", err)
		}
		for _, provider := range providers {
			if provider.Version == "" || strings.Count(provider.Address, "/") != 2 {
				t.Errorf("provider = %+v, expected a full address and a version", provider)
			}
		}
	})
}
