package source

import (
	"os"
	"path/filepath"
	"strings"
)

// FindWorkTreePath returns where the work tree has the input name if that is REF:PATH, and otherwise name.
func FindWorkTreePath(name string) string {
	_, target, isInGit := strings.Cut(name, ":")
	if _, err := os.Stat(name); err == nil || !isInGit {
		return name
	}
	if strings.HasPrefix(target, "./") || strings.HasPrefix(target, "../") {
		return target
	}
	root, _ := runGit("", "rev-parse", "--show-cdup") // Outside a repository, opening the input fails.
	return filepath.Join(".", strings.TrimSpace(string(root)), target)
}
