package projectfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	f.Add("schema = \"v1:cloud\"\ntargets = [\"pulumi-go=sdk\"]\nno_probe = true\n")
	f.Add("schema = null\ntargets = [null]\n")
	f.Fuzz(func(t *testing.T, content string) {
		directory := t.TempDir()
		if err := os.WriteFile(filepath.Join(directory, Name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		settings, err := Read(directory)
		if err != nil && !strings.Contains(err.Error(), Name) || err == nil && settings.Out == "" {
			t.Errorf("Read = %+v, %v; expected an output directory, or an error that names the file", settings, err)
		}
	})
}
