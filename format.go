package schemagen

import (
	"os"

	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// Format applies the standard formatting to a directory or file of canonical HCL, and keeps its comments.
// With check it only finds the files that need it. A syntax error anywhere changes nothing on disk.
func Format(path string, check bool) (*Result, error) {
	if info, err := os.Stat(path); err != nil || path == "-" || !info.IsDir() && !info.Mode().IsRegular() {
		return nil, model.Errorf(model.Position{File: path}, "there is no such file or directory").WithFix("name a directory or file of canonical HCL on disk")
	}
	src, err := source.Open(path, nil)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	changed, unchanged, err := canonical.FormatFiles(src, check)
	if err != nil {
		return nil, err
	}
	return &Result{Written: changed, Unchanged: unchanged}, nil
}
