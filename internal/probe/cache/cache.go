// Package cache keeps the results of probing in the user's cache directory.
// It is only an optimisation: an entry that cannot be read or written is treated as absent.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/cespare/xxhash/v2"
)

// timestampResolution is the age below which a file could change again without a change to its timestamps.
const timestampResolution = 2 * time.Second

// NewKey returns the key of an entry that depends on all of parts.
func NewKey(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:])
}

// ComputeChecksum returns the SHA-256 of a file. It remembers the result by the file's identity and
// timestamps, because hashing a large provider takes longer than comparing two schemas.
func ComputeChecksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	identity, changed, err := identifyFile(file)
	if err != nil {
		return "", err
	}
	key := NewKey("checksum", identity, changed.UnixNano())
	if checksum := readEntry(key); checksum != nil {
		return string(checksum), nil
	}
	isStable := time.Since(changed) > timestampResolution
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	checksum := hex.EncodeToString(hash.Sum(nil))
	if isStable {
		writeEntry(key, []byte(checksum))
	}
	return checksum, nil
}

func getEntryPath(key string) (string, error) {
	directory, err := os.UserCacheDir()
	return filepath.Join(directory, "schemagen", "providers", key), err
}

func computeHeader(content []byte) []byte {
	return binary.LittleEndian.AppendUint64(nil, xxhash.Sum64(content))
}

// readEntry returns nil for an entry that is missing or corrupt.
func readEntry(key string) []byte {
	const headerLength = 8
	path, err := getEntryPath(key)
	if err != nil {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil || len(data) < headerLength || !bytes.Equal(data[:headerLength], computeHeader(data[headerLength:])) {
		return nil
	}
	return data[headerLength:]
}

func writeEntry(key string, content []byte) {
	path, err := getEntryPath(key)
	if err != nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return
	}
	_, err = file.Write(append(computeHeader(content), content...))
	if errors.Join(err, file.Close()) != nil || os.Rename(file.Name(), path) != nil {
		_ = os.Remove(file.Name())
	}
}
