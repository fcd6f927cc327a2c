// Package upgrades collects real Terraform configuration, and validates it with real provider binaries and no network.
package upgrades

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/tfconfig"
)

// Case is one directory of configuration, with the local modules that it calls.
type Case struct {
	// Name specifies where the case comes from.
	Name string
	// Entry is the directory of the root module, and Files holds the content by relative path.
	Entry string
	Files map[string]string
}

func (c Case) computeDigest() string {
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		_, _ = fmt.Fprintf(digest, "%q%q%q", c.Entry, name, c.Files[name]) // A hash accepts every write.
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// WriteCases writes each case to a subdirectory that is named by its index.
func WriteCases(t harness.T, directory string, cases []Case) {
	for i, each := range cases {
		for name, content := range each.Files {
			harness.WriteFile(t, filepath.Join(directory, fmt.Sprint(i), name), content)
		}
	}
}

// GetCaseIndex returns the index in a path of the form "cases/INDEX/...", or -1.
func GetCaseIndex(path string) int {
	var index int
	if _, err := fmt.Sscanf(path, "cases/%d/", &index); err != nil {
		return -1
	}
	return index
}

var (
	hclFence    = regexp.MustCompile("(?ms)^```(?:hcl|terraform|tf)[ \t]*\n(.*?)^```")
	declaration = regexp.MustCompile(`(?m)^(resource|data|ephemeral|provider) "`)
)

// ReadDocsExamples returns each distinct example of a provider's docs that declares something, outside the guides.
func ReadDocsExamples(t harness.T, directory string) (cases []Case) {
	seen := map[string]bool{}
	harness.Must(t, fs.WalkDir(os.DirFS(directory), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(path, "guides/") || !strings.HasSuffix(path, ".md") && !strings.HasSuffix(path, ".markdown") {
			return err
		}
		page, err := os.ReadFile(filepath.Join(directory, path))
		for i, fence := range hclFence.FindAllStringSubmatch(string(page), -1) {
			if code := fence[1]; !seen[code] && declaration.MatchString(code) {
				seen[code] = true
				cases = append(cases, Case{Name: fmt.Sprintf("%s#%d", path, i+1), Entry: ".", Files: map[string]string{"main.tf": code}})
			}
		}
		return err
	}))
	return cases
}

// ReadModules returns a case for each directory of configuration beneath root whose modules are all on disk.
func ReadModules(t harness.T, root string) (cases []Case) {
	harness.Must(t, filepath.WalkDir(root, func(directory string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		names, _ := filepath.Glob(filepath.Join(directory, "*.tf")) // The pattern is valid.
		configuration, diagnostics := tfconfig.Load(names, nil)
		if isReadable := diagnostics.Err() == nil && len(configuration.UnreadSources) == 0; len(names) == 0 || !isReadable {
			return nil
		}
		relative := func(path string) string { return strings.TrimPrefix(path, filepath.Clean(root)+"/") }
		each := Case{Name: relative(directory), Entry: relative(directory), Files: map[string]string{}}
		for _, module := range configuration.Modules {
			for _, file := range module.Files {
				each.Files[relative(file.Name)] = string(file.Data)
			}
			// Validation reads the templates that an expression names.
			for _, pattern := range []string{"*.tpl", "*/*.tpl", "../../templates/*", "*.yaml", "*.json", "*.sh"} {
				templates, _ := filepath.Glob(filepath.Join(module.Directory, pattern))
				for _, name := range templates {
					if content, err := os.ReadFile(name); err == nil && relative(name) != name {
						each.Files[relative(name)] = string(content)
					}
				}
			}
		}
		cases = append(cases, each)
		return nil
	}))
	return cases
}
