// Command dist writes the release archives and their checksums into dist/.
//
//	dist VERSION OS-ARCH...
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"
)

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: dist VERSION OS-ARCH...")
		os.Exit(2)
	}
	if err := buildRelease(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildRelease(version string, platforms []string) error {
	if err := os.MkdirAll("dist", 0o777); err != nil {
		return err
	}
	var checksums []byte
	for _, platform := range platforms {
		files, err := buildBinary(version, platform)
		if err != nil {
			return err
		}
		name, pack := "schemagen-"+version+"-"+platform+".tar.gz", packTarball
		if strings.HasPrefix(platform, "windows") {
			name, pack = strings.TrimSuffix(name, "tar.gz")+"zip", packZip
		}
		var archive bytes.Buffer
		if err := errors.Join(pack(&archive, files), os.WriteFile(filepath.Join("dist", name), archive.Bytes(), 0o666)); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	}
	return os.WriteFile(filepath.Join("dist", "SHA256SUMS"), checksums, 0o666)
}

// buildBinary returns an archive's files. Their times are fixed, so that the same commit gives the same bytes.
func buildBinary(version, platform string) (_ fs.FS, err error) {
	dir, err := os.MkdirTemp("", "dist")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	system, architecture, _ := strings.Cut(platform, "-")
	command := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X github.com/schemagen/schemagen/internal/cli.version="+version, "-o", dir, "./cmd/...")
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture), os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	programs, _ := filepath.Glob(filepath.Join(dir, "*"))
	files := fstest.MapFS{}
	for _, path := range append(programs, "README.md") {
		file := &fstest.MapFile{Mode: 0o755, ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if path == "README.md" {
			file.Mode = 0o644
		}
		if file.Data, err = os.ReadFile(path); err != nil {
			return nil, err
		}
		files[filepath.Base(path)] = file
	}
	return files, nil
}

func packTarball(archive *bytes.Buffer, files fs.FS) error {
	compressed := gzip.NewWriter(archive)
	tarball := tar.NewWriter(compressed)
	return errors.Join(tarball.AddFS(files), tarball.Close(), compressed.Close())
}

func packZip(archive *bytes.Buffer, files fs.FS) error {
	packed := zip.NewWriter(archive)
	return errors.Join(packed.AddFS(files), packed.Close())
}
