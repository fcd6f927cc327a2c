package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
)

// The fault is an error, after which cleanup runs, or a crash, after which it does not.
func TestPrependRecoversFromAFaultAtEachWrite(t *testing.T) {
	const original = "# Changelog\n\n## 1.0.0\n\nHand-written.\n"
	document := &changelog.Document{Report: diff.NewReport(diff.Release{Name: "shop", Version: "1.0.0"}, diff.Release{Name: "shop", Version: "2.0.0"}, nil)}
	prepend := func(content []byte) ([]byte, error) {
		updated, _, err := changelog.Prepend("CHANGELOG.md", content, document)
		return updated, err
	}
	expected, _ := prepend([]byte(original))
	errInjected := errors.New("injected fault")
	t.Cleanup(func() { beforeWrite = func() error { return nil } })
	for _, crashes := range []bool{false, true} {
		for faultIndex := 1; ; faultIndex++ {
			name, writeCount := filepath.Join(t.TempDir(), "CHANGELOG.md"), 0
			if err := os.WriteFile(name, []byte(original), 0o600); err != nil {
				t.Fatal(err)
			}
			beforeWrite = func() error {
				if writeCount++; writeCount != faultIndex {
					return nil
				} else if crashes {
					panic(errInjected)
				}
				return errInjected
			}
			err := updateAndRecover(name, prepend)
			if err == nil {
				if faultIndex < 5 || writeCount >= faultIndex {
					t.Fatalf("no error at fault %d of %d writes", faultIndex, writeCount)
				}
				break
			}
			entries, _ := os.ReadDir(filepath.Dir(name))
			if content, _ := os.ReadFile(name); string(content) != original || !crashes && len(entries) != 1 {
				t.Errorf("fault %d left %v, with content %q", faultIndex, entries, content)
			}
			_, err = Update(name, prepend)
			content, _ := os.ReadFile(name)
			if info, _ := os.Stat(name); err != nil || string(content) != string(expected) || info.Mode().Perm() != 0o600 {
				t.Errorf("the run after fault %d gave %q, mode %v, error %v", faultIndex, content, info.Mode(), err)
			}
		}
	}
}

func updateAndRecover(name string, update func([]byte) ([]byte, error)) (err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = recovered.(error)
		}
	}()
	_, err = Update(name, update)
	return err
}

func TestUpdateFollowsADanglingLink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("docs/real.md", "link.md"); err != nil {
		t.Fatal(err)
	}
	_, err := Update("link.md", func([]byte) ([]byte, error) { return []byte("new"), nil })
	if content, _ := os.ReadFile("docs/real.md"); err != nil || string(content) != "new" {
		t.Errorf("the target has %q, error %v", content, err)
	}
}
