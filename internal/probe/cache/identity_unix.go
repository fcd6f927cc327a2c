//go:build unix

package cache

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// identifyFile uses the inode's change time, which unlike the modification time cannot be set.
func identifyFile(file *os.File) (identity string, changed time.Time, err error) {
	var stat unix.Stat_t
	err = unix.Fstat(int(file.Fd()), &stat)
	return fmt.Sprint(stat.Dev, stat.Ino, stat.Size, stat.Mtim), time.Unix(stat.Ctim.Unix()), err
}
