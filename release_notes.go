package schemagen

import (
	"cmp"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// readReleaseNotes parses the files in a directory of hand-written entries. When the old
// release is REF:PATH, it skips the files that REF has, since that release published them.
func readReleaseNotes(directory, oldName string) (notes []changelog.Note, diagnostics model.Diagnostics, err error) {
	if directory == "" {
		return nil, nil, nil
	}
	src, err := source.Open(directory, nil)
	if err != nil {
		return nil, nil, err
	}
	defer src.Close()
	if !src.IsDirectory {
		return nil, nil, model.Errorf(model.Position{File: directory}, "--notes takes a directory, and this is a file").WithFix("name the directory that holds the entries")
	}
	published := listPublishedNotes(directory, oldName)
	err = fs.WalkDir(src.Directory, ".", func(name string, entry fs.DirEntry, err error) error {
		base := strings.ToLower(path.Base(name))
		switch isHidden := name != "." && strings.HasPrefix(base, "."); {
		case err != nil:
			return err
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case isHidden, entry.IsDir(), published[name], strings.HasPrefix(base, "readme"), path.Ext(base) == ".tmpl":
			return nil
		case !slices.Contains([]string{"", ".txt", ".md", ".markdown"}, path.Ext(base)):
			diagnostics = append(diagnostics, model.Errorf(model.Position{File: src.Prefix + name}, "--notes reads only .txt and .md files").
				WithFix("rename the file, or move it out of %s", directory))
			return nil
		}
		content, err := fs.ReadFile(src.Directory, name)
		parsed, found := changelog.ParseNotes(src.Prefix+name, content)
		notes, diagnostics = append(notes, parsed...), append(diagnostics, found...)
		return err
	})
	return notes, diagnostics, cmp.Or(err, diagnostics.Err())
}

// listPublishedNotes returns the files that directory had at the git ref of oldName, if it names one.
func listPublishedNotes(directory, oldName string) map[string]bool {
	ref, _, hasRef := strings.Cut(oldName, ":")
	if _, err := os.Stat(oldName); err == nil || !hasRef {
		return nil
	}
	if workingDirectory, err := os.Getwd(); err == nil && filepath.IsAbs(directory) {
		directory, _ = filepath.Rel(workingDirectory, directory) // Another volume is outside the repository.
	}
	src, err := source.Open(ref+":./"+filepath.ToSlash(filepath.Clean(directory)), nil)
	if err != nil {
		return nil // The directory did not exist at that ref.
	}
	published := map[string]bool{}
	_ = fs.WalkDir(src.Directory, ".", func(name string, _ fs.DirEntry, err error) error { // The files are in memory.
		published[name] = true
		return err
	})
	return published
}

// getRepositoryURL returns the web URL of a package's repository, or "".
func getRepositoryURL(pkg *model.Package) string {
	if pkg.Publishing.Repository == "" {
		// The public registries publish only from GitHub repositories of this name.
		if host, namespace, name := pkg.Address(); strings.Count(pkg.Source, "/") == 2 && (host == "registry.terraform.io" || host == "registry.opentofu.org") {
			return toWebURL("https://github.com/" + namespace + "/terraform-provider-" + name)
		}
	}
	return toWebURL(pkg.Publishing.Repository)
}

// toWebURL returns the page of a repository that is cloned over HTTP, and "" for any other URL.
func toWebURL(repository string) string {
	parsed, err := url.Parse(strings.TrimPrefix(repository, "git+"))
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return ""
	}
	web := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: strings.TrimSuffix(strings.TrimSuffix(parsed.Path, "/"), ".git")}
	return strings.NewReplacer("(", "%28", ")", "%29").Replace(web.String())
}
