package templates

import (
	"io/fs"
	"strings"
	"testing"
)

func TestEveryFileIsATemplate(t *testing.T) {
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(path, ".tmpl") {
			t.Errorf("%s must end in .tmpl", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
