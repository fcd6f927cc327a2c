package outtree

import (
	"encoding/binary"
	"encoding/hex"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// ManifestName is the file in each tree that lists what we wrote there.
const ManifestName = ".schemagen-manifest"

const (
	manifestHeader        = "schemagen-manifest 1"
	temporaryManifestName = ManifestName + ".new"
)

// checksum identifies a file's content.
type checksum uint64

// unfinishedChecksum is recorded for a file before it is written, so the run after a crash recognizes it as generated.
const unfinishedChecksum checksum = 0

// manifest holds the checksum of each file that we wrote, by path.
type manifest map[string]checksum

// readManifest also reports whether the manifest is still the journal of a run that did not finish.
func readManifest(dir string) (files manifest, hasJournal bool, err error) {
	pos := model.Position{File: filepath.Join(dir, ManifestName)}
	const fix = "restore the manifest, use the newer schemagen that wrote it, or generate into an empty directory"
	switch found, err := getFileType(os.Lstat(pos.File)); {
	case err != nil:
		return nil, false, err
	case found == missingFile:
		return manifest{}, false, nil
	case found != regularFile:
		return nil, false, model.Errorf(pos, "the manifest is not a plain file").WithFix(fix)
	}
	saved, err := os.ReadFile(pos.File)
	if err != nil {
		return nil, false, err
	}
	files = manifest{}
	for line := range strings.Lines(string(text.Decode(saved))) {
		pos.Line++
		line, whole := strings.CutSuffix(line, "\n")
		if pos.Line == 1 {
			if line != manifestHeader {
				return nil, false, model.Errorf(pos, "the manifest does not start with %q", manifestHeader).WithFix(fix)
			}
			continue
		}
		digits, path, _ := strings.Cut(line, " ")
		sum, err := strconv.ParseUint(digits, 16, 64)
		switch valid := err == nil && isTreePath(path); {
		case !whole && (!valid || checksum(sum) == unfinishedChecksum):
			// A full disk cut this line short, and what is left of the path may name a file of the user's.
		case !valid:
			return nil, false, model.Errorf(pos, "this line is not a checksum and a path inside the directory").WithFix(fix)
		default:
			files[path] = checksum(sum)
		}
	}
	return files, pos.Line > 1+len(files) || slices.Contains(slices.Collect(maps.Values(files)), unfinishedChecksum), nil
}

// writeManifest replaces the manifest in one step, so a crash leaves the old one or the new one.
func (m manifest) writeManifest(dir string) error {
	content := []byte(manifestHeader + "\n")
	for _, path := range slices.Sorted(maps.Keys(m)) {
		content = appendEntry(content, path, m[path])
	}
	temporaryPath := filepath.Join(dir, temporaryManifestName)
	if err := replaceFile(temporaryPath, content); err != nil {
		return err
	}
	return renameFile(temporaryPath, filepath.Join(dir, ManifestName))
}

func appendEntry(content []byte, path string, sum checksum) []byte {
	content = hex.AppendEncode(content, binary.BigEndian.AppendUint64(make([]byte, 0, 8), uint64(sum)))
	return append(append(append(content, ' '), path...), '\n')
}

// isTreePath reports whether a path stays inside a tree on every system and fits on a manifest line.
func isTreePath(path string) bool {
	return fs.ValidPath(path) && path != "." && !strings.ContainsAny(path, "\\:\r\n\x00")
}
