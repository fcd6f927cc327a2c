//go:build !unix

package cache

import (
	"os"
	"time"
)

// identifyFile reports that the file has just changed, because a modification time can be set. It is therefore hashed on every run.
func identifyFile(file *os.File) (identity string, changed time.Time, err error) {
	return file.Name(), time.Now(), nil
}
