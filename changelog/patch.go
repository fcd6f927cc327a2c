package changelog

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/model"
)

// writePatch prints what "git apply" needs to turn the old files into the new ones.
// A masked patch would not apply, so one that has a sensitive value is an error.
func writePatch(w io.Writer, d *Document) error {
	for i, masked := range d.maskFiles() {
		if masked == d.Files[i] {
			continue
		}
		if patch := string(appendPatch(nil, d.Files[i])); d.FileMask.Replace(patch) != patch {
			return model.Errorf(model.Position{}, "the patch of %s would print the default or an allowed value of a sensitive field", quotePath(masked.Path(), false)).
				WithFix("use --format files, which masks it, or pass --show-sensitive")
		}
	}
	return writeEachFile(w, d.Files, appendPatch)
}

func appendPatch(out []byte, file textdiff.File) []byte {
	before, after := file.Old, file.New
	if before.Path != "" && after.Path != "" && (before.Mode == textdiff.Link) != (after.Mode == textdiff.Link) {
		// Git cannot edit a file into a link.
		return appendPatch(appendPatch(out, textdiff.File{Old: before}), textdiff.File{New: after})
	}
	oldPath := cmp.Or(before.Path, after.Path)
	oldName, newName := quotePath("a/"+oldPath, true), quotePath("b/"+file.Path(), true)
	out = fmt.Appendf(out, "diff --git %s %s\n", oldName, newName)
	switch {
	case before.Path == "":
		out, oldName = fmt.Appendf(out, "new file mode %s\n", after.Mode), "/dev/null"
	case after.Path == "":
		out, newName = fmt.Appendf(out, "deleted file mode %s\n", before.Mode), "/dev/null"
	case before.Mode != after.Mode:
		out = fmt.Appendf(out, "old mode %s\nnew mode %s\n", before.Mode, after.Mode)
	}
	if oldPath != file.Path() {
		out = fmt.Appendf(out, "rename from %s\nrename to %s\n", quotePath(before.Path, true), quotePath(after.Path, true))
	}
	switch {
	case before.Text == after.Text:
		return out
	case file.Binary():
		out = fmt.Appendf(out, "index %x..%x\nGIT binary patch\n", computeBlobID(before), computeBlobID(after))
		return appendLiteral(appendLiteral(out, after.Text), before.Text)
	}
	out = fmt.Appendf(out, "--- %s\n+++ %s\n", terminateName(oldName), terminateName(newName))
	return textdiff.Compare(before.Text, after.Text).AppendUnified(out)
}

// terminateName marks with a tab where a name that holds a space ends.
func terminateName(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

// computeBlobID is git's name for a content, which a binary patch must state. A missing file's is zero.
func computeBlobID(version textdiff.Version) (id [sha1.Size]byte) {
	if version.Path != "" {
		id = sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(version.Text), version.Text))
	}
	return id
}

// appendLiteral appends a whole content, deflated, in lines of base 85 that each start with their length.
func appendLiteral(out []byte, content string) []byte {
	const (
		digits  = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
		lengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	)
	var deflated bytes.Buffer
	writer := zlib.NewWriter(&deflated)
	_, _ = io.WriteString(writer, content) // A buffer takes every write.
	_ = writer.Close()
	out = fmt.Appendf(out, "literal %d\n", len(content))
	for line := range slices.Chunk(deflated.Bytes(), len(lengths)) {
		out = append(out, lengths[len(line)-1])
		for group := range slices.Chunk(line, 4) {
			var padded [4]byte
			copy(padded[:], group)
			value := binary.BigEndian.Uint32(padded[:])
			for weight := uint32(85 * 85 * 85 * 85); weight > 0; weight /= 85 {
				out = append(out, digits[value/weight%85])
			}
		}
		out = append(out, '\n')
	}
	return append(out, '\n')
}
