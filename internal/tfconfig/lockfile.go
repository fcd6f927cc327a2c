package tfconfig

import (
	"strings"

	"github.com/schemagen/schemagen/model"
)

// LockedProvider is one provider block of a dependency lock file.
type LockedProvider struct {
	// Address is HOST/NAMESPACE/NAME, in lower case.
	Address, Version string
}

// IsLockFile reports whether a name is that of a dependency lock file, or of a copy such as old.lock.hcl.
func IsLockFile(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".lock.hcl") }

// ParseLockFile returns the providers of a dependency lock file, in its order.
func ParseLockFile(name string, content []byte) (providers []LockedProvider, err error) {
	file, err := Parse(name, content)
	if err != nil {
		return nil, err
	}
	// Terraform starts even a lock file without providers with a comment.
	if strings.TrimSpace(strings.TrimPrefix(string(file.Data), "\ufeff")) == "" {
		return nil, model.Errorf(model.Position{File: name}, "the lock file is empty").WithFix("check the command that wrote it, or run terraform init")
	}
	seen := map[string]bool{}
	for _, block := range FindBlocks(file.Body, "provider") {
		provider := LockedProvider{strings.ToLower(strings.Join(block.Labels, " ")), GetString(FindExpression(block.Body, "version"))}
		if strings.Count(provider.Address, "/") != 2 || provider.Version == "" || seen[provider.Address] {
			return nil, model.Errorf(GetPosition(block.TypeRange), "expected one provider block for each HOST/NAMESPACE/NAME, with a version").
				WithFix("run terraform init to repair the lock file")
		}
		seen[provider.Address], providers = true, append(providers, provider)
	}
	if len(providers) == 0 && len(file.Body.Blocks)+len(file.Body.Attributes) > 0 {
		return nil, model.Errorf(model.Position{File: name}, "this is not a dependency lock file: it has no provider block").WithFix("pass .terraform.lock.hcl")
	}
	return providers, nil
}
