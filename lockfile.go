package schemagen

import (
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

func readLockFile(name string, options SourceOptions) ([]tfconfig.LockedProvider, error) {
	input, err := source.ReadFile(name, options.Stdin, "expected a lock file", "pass .terraform.lock.hcl")
	if err != nil {
		return nil, err
	}
	return tfconfig.ParseLockFile(name, input.Data)
}

// findLockedProvider returns the index of the provider with that address, or else of the only one
// that it can represent, or -1. The host differs between Terraform and OpenTofu, and a provider can change its namespace.
func findLockedProvider(providers []tfconfig.LockedProvider, address string) int {
	for parts := strings.Split(strings.ToLower(address), "/"); len(parts) > 0; parts = parts[1:] {
		matches := func(provider tfconfig.LockedProvider) bool {
			return strings.HasSuffix("/"+provider.Address, "/"+strings.Join(parts, "/"))
		}
		if index := slices.IndexFunc(providers, matches); index >= 0 && !slices.ContainsFunc(providers[index+1:], matches) {
			return index
		}
	}
	return -1
}

func formatRelease(provider tfconfig.LockedProvider) string {
	return provider.Address + "@" + provider.Version
}

// loadBesideLockFile loads one side, and then the release of that provider which the lock file on the other side selects.
func loadBesideLockFile(names [2]string, options [2]SourceOptions, lockSide int) (sides [2]*model.Package, notes model.Diagnostics, err error) {
	providers, err := readLockFile(names[lockSide], options[lockSide])
	if err != nil {
		return sides, nil, err
	}
	other := 1 - lockSide
	if sides[other], notes, err = Load(names[other], options[other]); err != nil {
		return sides, nil, err
	}
	host, namespace, name := sides[other].Address()
	index := findLockedProvider(providers, path.Join(host, namespace, name))
	if index < 0 || sides[other].Host != model.TerraformHost {
		return sides, nil, model.Errorf(model.Position{File: names[lockSide]}, "the lock file does not select the provider %s/%s", namespace, name).
			WithFix("check the provider's address, or run terraform init")
	}
	locked, moreNotes, err := Load(formatRelease(providers[index]), options[lockSide])
	sides[lockSide] = locked
	return sides, append(notes, moreNotes...), err
}

// listChangedProviders returns the two releases of each provider that differs between two lock files,
// and a note for each provider that only one of them has.
func listChangedProviders(names [2]string, options [2]SourceOptions) (pairs [][2]string, notes []string, err error) {
	oldProviders, oldErr := readLockFile(names[0], options[0])
	newProviders, newErr := readLockFile(names[1], options[1])
	if err := model.AsDiagnostics(oldErr, newErr).Err(); err != nil {
		return nil, nil, err
	}
	if selected := options[1].Provider; selected != "" {
		index := findLockedProvider(newProviders, selected)
		if index < 0 {
			return nil, nil, model.Errorf(model.Position{File: names[1]}, "the lock file does not select exactly one provider %q", selected).WithFix("check --provider")
		}
		newProviders = newProviders[index : index+1]
	}
	isPaired := map[string]bool{}
	for _, provider := range newProviders {
		index := findLockedProvider(oldProviders, provider.Address)
		// Another provider of the same name may be the old one's real counterpart.
		if index < 0 || newProviders[max(0, findLockedProvider(newProviders, oldProviders[index].Address))] != provider {
			notes = append(notes, "The provider "+diff.Code(provider.Address)+" is new.")
			continue
		}
		old := oldProviders[index]
		if isPaired[old.Address] = true; old.Version != provider.Version || path.Base(path.Dir(old.Address)) != path.Base(path.Dir(provider.Address)) {
			pairs = append(pairs, [2]string{formatRelease(old), formatRelease(provider)})
		}
	}
	for _, provider := range oldProviders {
		if !isPaired[provider.Address] && options[1].Provider == "" {
			notes = append(notes, "The provider "+diff.Code(provider.Address)+" is no longer in the lock file.")
		}
	}
	if len(pairs) == 0 {
		notes = append(notes, "No provider has another version.")
	}
	for _, each := range options {
		if len(pairs) > 1 && (each.Docs != "" || each.Version != "" || each.Name != "" || each.Overrides != "") {
			return nil, nil, model.Errorf(model.Position{}, "%d providers changed, and the flags for docs, overrides, a name or a version describe one", len(pairs)).
				WithFix("select one with --provider")
		}
	}
	return pairs, notes, nil
}
