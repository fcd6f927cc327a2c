package tfconfig

import (
	"os"
	"path/filepath"
	"strings"

	"encoding/json/v2"

	"github.com/hashicorp/go-version"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
)

// manifest is the record that "terraform get" keeps of a root module's installed modules.
type manifest struct {
	// entries is keyed by the names of the calls, joined with dots.
	entries map[string]manifestEntry
	// ancestors holds each proper prefix of a key.
	ancestors map[string]bool
}

type manifestEntry struct{ Key, Source, Version, Dir string }

func (m *manifest) hasModulesBeneath(key string) bool { return m != nil && m.ancestors[key] }

// readManifest returns nil when there is no readable manifest. Each remote call is then unread.
func (l *loader) readManifest(root *Module) *manifest {
	installed, isCached := l.manifests[root]
	if isCached || len(root.Calls) == 0 {
		return installed
	}
	l.manifests[root] = nil
	var record struct{ Modules []manifestEntry }
	content, err := os.ReadFile(filepath.Join(root.Directory, ".terraform", "modules", "modules.json"))
	if err != nil || json.Unmarshal(text.Decode(content), &record) != nil {
		return nil
	}
	installed = &manifest{entries: map[string]manifestEntry{}, ancestors: map[string]bool{"": true}}
	for _, entry := range record.Modules {
		if !filepath.IsAbs(entry.Dir) {
			entry.Dir = filepath.Join(root.Directory, entry.Dir)
		}
		installed.entries[entry.Key] = entry
		for i, c := range entry.Key {
			if c == '.' {
				installed.ancestors[entry.Key[:i]] = true
			}
		}
	}
	l.manifests[root] = installed
	return installed
}

// findInstalledCallee returns the installed copy of a remote module, or records the call as unread.
func (l *loader) findInstalledCallee(call *Call, installed *manifest, key, address string) *Module {
	unread := UnreadSource{Caller: call.Caller, Address: address, Range: call.Range, Reason: "is not on disk", Fix: "run terraform get in the root module"}
	var entry manifestEntry
	if installed != nil && call.Name != "" {
		entry = installed.entries[key]
	}
	switch {
	case call.Name == "":
		unread.Reason, unread.Fix = "has a source that is not a local path", "check the source out, and pass its directory in place of this one"
	case entry.Dir == "":
	case call.Source != "" && normalizeSource(entry.Source) != normalizeSource(call.Source) || !satisfiesConstraint(entry.Version, call.Version):
		unread.Reason, unread.Fix = "is installed from another source or version than its call states", "run terraform get -update in the root module"
	default:
		if callee, err := l.readModule(entry.Dir); err == nil && len(callee.Files) > 0 {
			callee.IsInstalled = true
			return callee
		}
	}
	l.addUnreadModule(unread)
	return nil
}

// sourceDecoration matches what Terraform adds to a source address when it records it.
var sourceDecoration = lazy.Regexp(`^(\w+::)?(\w+://)?(git@)?(registry\.(terraform\.io|opentofu\.org)/)?|\.git\b`)

func normalizeSource(source string) string {
	source, query, _ := strings.Cut(source, "?")
	source = sourceDecoration().ReplaceAllString(strings.ToLower(source), "")
	return strings.TrimSuffix(strings.ReplaceAll(source, ":", "/"), "/") + "?" + strings.ReplaceAll(query, "%2F", "/")
}

func satisfiesConstraint(installed, constraint string) bool {
	if constraint == "" {
		return true
	}
	parsedVersion, versionErr := version.NewVersion(installed)
	parsedConstraint, constraintErr := version.NewConstraint(constraint)
	return versionErr == nil && constraintErr == nil && parsedConstraint.Check(parsedVersion)
}
