package schemagen

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/internal/atomicfile"
	"github.com/schemagen/schemagen/model"
)

// PrependResult is the outcome of [PrependRelease].
type PrependResult uint8

// The outcomes. Only the first modifies the file.
const (
	PrependWritten PrependResult = iota
	PrependUpToDate
	// PrependHandWritten means that the file has edited or hand-written notes for the release.
	PrependHandWritten
	// PrependGateTripped means that the document's gate rejects the release.
	PrependGateTripped
)

// PrependRelease adds the notes of a release to a changelog file, as [changelog.Prepend] does.
// It replaces the notes of a version only if git shows that it has no tag, locally or on a remote. Concurrent calls wait for each other.
func PrependRelease(file string, document *changelog.Document) (PrependResult, error) {
	if reason, err := document.Gate.Check(document.Report); err != nil || reason != "" {
		return PrependGateTripped, err
	}
	var isEdited bool
	changed, err := atomicfile.Update(file, func(content []byte) (updated []byte, err error) {
		updated, isEdited, err = changelog.Prepend(file, content, document)
		if err == nil && !bytes.Equal(updated, content) && changelog.HasRelease(content, document.New) {
			if err := checkUnreleased(file, document); err != nil {
				return nil, err
			}
		}
		return updated, err
	})
	switch {
	case isEdited:
		return PrependHandWritten, err
	case !changed:
		return PrependUpToDate, err
	}
	return PrependWritten, err
}

// computeBaseline returns a digest of a schema's owners and fields.
func computeBaseline(pkg *model.Package) string {
	hash := sha256.New()
	for _, owner := range pkg.Owners {
		_, _ = fmt.Fprintf(hash, "%q%d%x", owner.Path(), len(owner.Body.Fields), owner.Body.Structure) // A hash accepts every write.
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
}
