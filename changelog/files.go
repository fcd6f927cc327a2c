package changelog

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/textdiff"
)

// FileNeed specifies how much of the changed files a format prints.
type FileNeed uint8

// The needs.
const (
	NoFiles FileNeed = iota
	// SourceFiles is the files if there are any, without derived content such as source maps.
	SourceFiles
	// WholeFiles is every byte. Such a format has nothing else to print.
	WholeFiles
)

// writeFiles prints a title, and then each changed file's path and hunks.
func writeFiles(w io.Writer, d *Document) error {
	if _, err := io.WriteString(w, d.formatFilesTitle(d.Builds)+"\n"); err != nil {
		return err
	}
	return writeEachFile(w, d.maskFiles(), func(out []byte, file textdiff.File) []byte {
		if file.IsCompiled {
			return out
		}
		out = append(out, "\n"+quotePath(file.Path(), false)+"\n\n"...)
		if note := describeFile(file); note != "" {
			return append(out, note+"\n"...)
		}
		return textdiff.Compare(file.Old.Text, file.New.Text).AppendUnified(out)
	})
}

func (d *Document) maskFiles() []textdiff.File {
	if d.FileMask == nil {
		return d.Files
	}
	files := slices.Clone(d.Files)
	for i := range files {
		files[i].Old.Text, files[i].New.Text = d.FileMask.Replace(files[i].Old.Text), d.FileMask.Replace(files[i].New.Text)
	}
	return files
}

func (d *Document) formatFilesTitle(builds [2]string) string {
	label := func(name, version, build string) string {
		if build != "" {
			version += "__" + build
		}
		return quotePath(strings.TrimSpace(name+" "+version), false)
	}
	newName := d.New.Name
	if newName == d.Old.Name && d.New.Version != "" {
		newName = ""
	}
	return label(d.Old.Name, d.Old.Version, builds[0]) + " → " + label(newName, d.New.Version, builds[1])
}

// describeFile describes what happened to a file that has no hunks to show, and is "" for any other.
func describeFile(file textdiff.File) string {
	kind := "Empty"
	if file.Binary() {
		kind = "Binary"
	}
	switch same := file.Old.Text == file.New.Text; {
	case !same && !file.Binary():
		return ""
	case file.Old.Path == "":
		return kind + " file added"
	case file.New.Path == "":
		return kind + " file removed"
	case !same:
		return "Binary files differ"
	case file.Old.Mode != file.New.Mode:
		return "Mode changed from " + string(file.Old.Mode) + " to " + string(file.New.Mode)
	}
	return "Renamed from " + quotePath(file.Old.Path, false)
}

// writeEachFile prints a few files at a time in parallel, and writes them in order.
func writeEachFile(w io.Writer, files []textdiff.File, appendFile func([]byte, textdiff.File) []byte) error {
	var printed [64][]byte
	for ; len(files) > 0; files = files[min(len(files), len(printed)):] {
		batch := printed[:min(len(files), len(printed))]
		parallel.For(len(batch), func(i int) { batch[i] = appendFile(batch[i][:0], files[i]) })
		for _, text := range batch {
			if _, err := w.Write(text); err != nil {
				return err
			}
		}
	}
	return nil
}

// quotePath quotes a name that could break its line, as git does. For git itself, a quote or a backslash is enough.
func quotePath(name string, forGit bool) string {
	if utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl) && (!forGit || !strings.ContainsAny(name, `"\`)) {
		return name
	}
	quoted := []byte{'"'}
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', c)
		case c < ' ' || c > '~':
			quoted = append(append(quoted, '\\'), strconv.FormatInt(0o1000+int64(c), 8)[1:]...)
		default:
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}
