package outtree

// History is what the last run recorded about a directory.
type History struct{ recordedFiles manifest }

// ReadHistory returns an empty history for a directory that schemagen never wrote to.
func ReadHistory(dir string) (History, error) {
	recorded, _, err := readManifest(dir)
	return History{recorded}, err
}

// IsEmpty reports whether the directory has no record of any file.
func (h History) IsEmpty() bool { return len(h.recordedFiles) == 0 }

// ListsFile reports whether we wrote a file at the path.
func (h History) ListsFile(path string) bool {
	_, listed := h.recordedFiles[path]
	return listed
}

// HasWritten reports whether content is what was written at the path, or may be part of a write that was interrupted.
func (h History) HasWritten(path, content string) bool {
	sum, listed := h.recordedFiles[path]
	return listed && (sum == unfinishedChecksum || sum == computeChecksum([]byte(content)))
}
