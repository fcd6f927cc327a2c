package target

import (
	"io/fs"
	"path"
	"strings"

	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// Overlay is a hand-written file to include in an SDK.
type Overlay struct {
	// Path is relative to its language's directory, and DisplayName is how the user would write it.
	Path, DisplayName string
	Content           string
}

// ReadOverlays returns the files beneath the language's sub-directory of the job's overlays, sorted by path.
func (j *Job) ReadOverlays(language string) (overlays []Overlay, err error) {
	if j.OverlayDirectory == "" {
		return nil, nil
	}
	src, err := source.Open(j.OverlayDirectory, nil)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	if !src.IsDirectory {
		return nil, model.Errorf(model.Position{File: src.Name}, "--overlays takes a directory, and this is a file").
			WithFix("name the directory that holds nodejs/, python/ and go/")
	}
	entries, err := fs.ReadDir(src.Directory, ".")
	if err != nil {
		return nil, err
	}
	root := ""
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), language) {
			root = entry.Name()
		}
	}
	if root == "" {
		return nil, nil
	}
	err = fs.WalkDir(src.Directory, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isIgnored := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || entry.Name() == "__pycache__"
		if isIgnored && entry.IsDir() {
			return fs.SkipDir
		}
		if isIgnored || entry.IsDir() {
			return nil
		}
		content, err := fs.ReadFile(src.Directory, name)
		if extension := path.Ext(name); extension == ".ts" || extension == ".py" || extension == ".go" {
			content = text.Decode(content)
		}
		overlays = append(overlays, Overlay{Path: name[len(root)+1:], DisplayName: src.Prefix + name, Content: string(content)})
		return err
	})
	return overlays, err
}

// AddOverlayFiles appends each overlay, beneath directory, to the generated files. One that would replace a generated file is an error.
func AddOverlayFiles(files []File, directory string, overlays []Overlay) ([]File, error) {
	if overlays == nil {
		return files, nil
	}
	isGenerated := make(map[string]bool, len(files))
	for _, file := range files {
		isGenerated[strings.ToLower(file.Path)] = true
	}
	for _, overlay := range overlays {
		filePath := path.Join(directory, overlay.Path)
		if isGenerated[strings.ToLower(filePath)] {
			return nil, model.Errorf(model.Position{File: overlay.DisplayName}, "this overlay has the path of the generated file %s", filePath).
				WithFix("rename it, or mark what it implements with isOverlay in the schema")
		}
		files = append(files, outtree.NewFixedFile(filePath, overlay.Content))
	}
	return files, nil
}
