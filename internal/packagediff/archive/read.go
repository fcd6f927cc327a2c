package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/schemagen/schemagen/internal/textdiff"
)

func (p *Package) newCorruptError(err error) error {
	return p.newError("the archive cannot be read: %v", err).WithFix("download it again; it must be a zip or a tar, gzipped or not")
}

func (p *Package) readZip(data []byte) error {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return p.newCorruptError(err)
	}
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)
	for _, entry := range reader.File {
		// The reader fails on an entry that outgrows the size it declares.
		size := int64(entry.UncompressedSize64)
		name, err := p.validateEntry(entry.Name, size)
		if err != nil {
			return err
		}
		if !entry.Mode().IsDir() {
			p.Files = append(p.Files, File{name, getMode(entry.Mode()), func() (string, error) {
				text, err := p.readFrom(name, size, entry.Open)
				if err != nil {
					return "", p.newCorruptError(err)
				}
				return text, nil
			}})
		}
	}
	return nil
}

// readTar keeps every file in memory, because a tar can only be read from its start.
func (p *Package) readTar(data []byte) error {
	var stream io.Reader = bytes.NewReader(data)
	if isGzip(data) {
		var err error
		if stream, err = gzip.NewReader(stream); err != nil {
			return p.newCorruptError(err)
		}
	}
	// The headers expand too, and no entry's size counts them.
	stream = io.LimitReader(stream, MaxExpandedBytes+MaxEntries*4096)
	reader, contents := tar.NewReader(stream), map[string]string{}
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			// Reading on to the end checks gzip's checksum. Padding after that is ignored.
			if _, err = io.Copy(io.Discard, stream); err == nil || errors.Is(err, gzip.ErrHeader) {
				return nil
			}
		}
		if err != nil {
			return p.newCorruptError(err)
		}
		if err := p.addTarEntry(header, reader, contents); err != nil {
			return err
		}
	}
}

func (p *Package) addTarEntry(header *tar.Header, reader io.Reader, contents map[string]string) error {
	var (
		text   string
		linked bool
	)
	if header.Typeflag == tar.TypeLink {
		text, linked = contents[path.Clean(header.Linkname)]
	}
	name, err := p.validateEntry(header.Name, header.Size+int64(len(text)))
	switch kind := header.Typeflag; {
	case err != nil || kind == tar.TypeDir || kind == tar.TypeXGlobalHeader:
		return err
	case kind == tar.TypeSymlink:
		text = header.Linkname
	case kind == tar.TypeReg || kind == tar.TypeGNUSparse:
		if text, err = p.readContent(name, header.Size, reader); err != nil {
			return p.newCorruptError(err)
		}
	case !linked:
		return p.newFileTypeError(name)
	}
	contents[name] = text
	p.Files = append(p.Files, File{name, getMode(header.FileInfo().Mode()), func() (string, error) { return text, nil }})
	return nil
}

func (p *Package) readDirectory(directory fs.FS) error {
	return fs.WalkDir(directory, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return p.newError("%v", err).WithFix("make the whole directory readable")
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.Name() == ".git":
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			_, err = p.validateEntry(name, info.Size())
		}
		switch {
		case err != nil || entry.IsDir():
			return err
		case info.Mode()&fs.ModeSymlink != 0:
			p.Files = append(p.Files, File{name, textdiff.Link, func() (string, error) { return fs.ReadLink(directory, name) }})
		case !info.Mode().IsRegular():
			return p.newFileTypeError(name)
		default:
			p.Files = append(p.Files, File{name, getMode(info.Mode()), func() (string, error) {
				text, err := p.readFrom(name, info.Size(), func() (io.ReadCloser, error) { return directory.Open(name) })
				if err != nil {
					return "", p.newError("%v", err).WithFix("make the whole directory readable")
				}
				return text, nil
			}})
		}
		return nil
	})
}

func (p *Package) newFileTypeError(name string) error {
	return p.newError("%q is not a file, a directory or a link to one", name).WithFix("remove it from the package")
}

func getMode(mode fs.FileMode) textdiff.Mode {
	switch {
	case mode&fs.ModeSymlink != 0:
		return textdiff.Link
	case mode&0o100 != 0:
		return textdiff.Executable
	}
	return textdiff.Regular
}

func (p *Package) readFrom(name string, size int64, open func() (io.ReadCloser, error)) (string, error) {
	reader, err := open()
	if err != nil {
		return "", err
	}
	text, err := p.readContent(name, size, reader)
	return text, errors.Join(err, reader.Close())
}

// smallFileBytes is the size up to which a derived file is always kept: some hold metadata.
const smallFileBytes = 4 << 10

var copyBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func (p *Package) readContent(name string, size int64, reader io.Reader) (string, error) {
	buffer := copyBuffers.Get().(*[64 << 10]byte)
	defer copyBuffers.Put(buffer)
	// One byte more reaches the end of a zip entry, where its checksum is checked.
	reader = io.LimitReader(reader, size+1)
	if !p.keepsDerivedContent && size > smallFileBytes && IsDerived(name) {
		return computeDigest(reader, buffer[:])
	}
	var text strings.Builder
	text.Grow(int(size))
	if _, err := io.CopyBuffer(&text, reader, buffer[:]); err != nil || p.keepsDerivedContent {
		return text.String(), err
	}
	return shortenSourceMap(text.String()), nil
}
