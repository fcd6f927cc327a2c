package outtree

// FormatManifestEntry returns the line, with its line feed, by which a manifest records a file with that content.
func FormatManifestEntry(path string, content []byte) string {
	return string(appendEntry(nil, path, computeChecksum(content)))
}
