//go:build unix

package outtree

import (
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// nonBlockingFlag saves the four system calls with which Go switches a new file to non-blocking and back.
const nonBlockingFlag = syscall.O_NONBLOCK

// newDirectoryLock locks the directory itself, which leaves nothing behind.
func newDirectoryLock(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }
