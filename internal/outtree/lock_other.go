//go:build !unix

package outtree

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const nonBlockingFlag = 0

// newDirectoryLock locks a temporary file named for the directory, because only files can be locked here.
func newDirectoryLock(dir string) *flock.Flock {
	return flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("schemagen-%x.lock", computeChecksum([]byte(strings.ToLower(dir))))))
}
