package canonical

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// FormatFiles applies the standard formatting to a schema's HCL files; with check it writes nothing. It returns the names
// of the files that were not laid out so, and how many were. One file with a syntax error leaves all as they are.
func FormatFiles(src *source.Source, check bool) (changed []string, unchanged int, err error) {
	f, paths := &schemaDirectory{Source: src}, []string{filepath.Base(src.Name)}
	if src.IsDirectory {
		if paths, err = f.listSchemaPaths(); err != nil {
			return nil, 0, err
		}
	}
	contents, diagnostics := make([]string, len(paths)), make([]error, len(paths))
	parallel.For(len(paths), func(i int) {
		saved, err := src.Data, error(nil)
		if src.IsDirectory {
			saved, err = f.readBytes(paths[i])
		}
		if err != nil {
			diagnostics[i] = f.reportUnreadableFile(paths[i], err)
		} else {
			contents[i], diagnostics[i] = formatFile(f.getDisplayName(paths[i]), saved)
		}
	})
	if err := model.AsDiagnostics(diagnostics...).Err(); err != nil {
		return nil, 0, err
	}
	for i, content := range contents {
		if content == "" {
			continue
		}
		if changed = append(changed, f.getDisplayName(paths[i])); check {
			continue
		}
		if err := outtree.WriteAtomically(f.getDisplayName(paths[i]), content); err != nil {
			return nil, 0, err
		}
	}
	return changed, len(paths) - len(changed), nil
}

// formatFile returns the new content of a file, with the line ends that it had, or "" when it needs none.
func formatFile(name string, saved []byte) (string, error) {
	before := &syntax.File{Name: name, Text: string(text.Decode(saved))}
	items, diagnostics := before.Parse()
	if diagnostics != nil {
		return "", diagnostics
	}
	after := &syntax.File{Name: name, Text: strings.TrimRight(string(hclwrite.Format([]byte(before.Text))), " \n") + "\n"}
	if after.Text == before.Text || before.Text == "" {
		return "", nil
	}
	if again, diagnostics := after.Parse(); diagnostics != nil || !syntax.Equal(items, again) {
		return "", before.Errorf(0, "formatting would change what this file says").WithFix("lay it out by hand")
	}
	return convertLineEndings(saved, after.Text), nil
}

func convertLineEndings(saved []byte, content string) string {
	if bytes.Contains(saved, []byte("\r\n")) {
		return strings.ReplaceAll(content, "\n", "\r\n")
	}
	return content
}
