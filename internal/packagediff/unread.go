package packagediff

import (
	"path"
	"slices"

	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// unsupportedExtensions mark files that declare public API in a language that has no scanner.
var unsupportedExtensions = []string{".java", ".class", ".jar", ".kt", ".cs", ".fs"}

// findUnreadInput returns an error for each input whose API was not compared. With targets, only their files count.
func (c *comparison) findUnreadInput(targets []string) (unread model.Diagnostics) {
	// The new release may have lost every declaration, and that is reported as a change.
	for i, pkg := range []*archive.Package{c.old, c.new} {
		if !c.hasReadableAPI(pkg, i == 0) {
			unread = append(unread, model.Errorf(model.Position{File: pkg.Source}, "no public Python, TypeScript or Go API was read from this package").
				WithFix("pass a published SDK in one of those languages, or the schema itself"))
		}
	}
	if unread != nil {
		return unread
	}
	for _, f := range c.files {
		if !f.isGated(targets) {
			continue
		}
		if slices.Contains(unsupportedExtensions, path.Ext(f.Path())) {
			unread = append(unread, model.Errorf(model.Position{File: c.new.Source}, "%q changed, and its language has no scanner", f.Path()).
				WithFix("pass --target with the consumers to gate, or compare the schemas"))
			break
		}
		if f.unparsedPackage != nil {
			unread = append(unread, model.Errorf(model.Position{File: f.unparsedPackage.Source}, "%q changed, and has a syntax error or exceeds the scanner's limits", f.Path()).
				WithFix("correct or split the file, or compare the schemas"))
		}
	}
	return unread
}

// isGated reports whether the file can declare API of one of targets, or of any consumer if there are none.
func (f *changedFile) isGated(targets []string) bool {
	return !f.IsDerived && !isExcludedPath(f.Path()) && (len(targets) == 0 || slices.Contains(targets, f.consumers[f.language]))
}

// findSyntaxErrors returns an error for each changed TypeScript or JavaScript file that a full parser rejects.
func (c *comparison) findSyntaxErrors(targets []string) model.Diagnostics {
	errs := make([]error, len(c.files))
	parallel.For(len(c.files), func(i int) { // The errors are collected in order.
		f := c.files[i]
		for side, pkg := range []*archive.Package{c.old, c.new} {
			if f.scannedFiles[side] == nil || !f.isGated(targets) {
				continue
			}
			if line, message := f.scannedFiles[side].FindSyntaxError(); message != "" {
				errs[i] = model.Errorf(model.Position{File: pkg.Source}, "%q changed, and has a syntax error on line %d: %s", f.Path(), line, message).
					WithFix("correct the file, or compare the schemas")
			}
		}
	})
	return model.AsDiagnostics(errs...)
}

// hasReadableAPI reports whether pkg has an importable source file, with a public declaration if needsDeclaration is set.
func (c *comparison) hasReadableAPI(pkg *archive.Package, needsDeclaration bool) bool {
	return slices.ContainsFunc(pkg.Files, func(file archive.File) bool {
		if scan.DetectLanguage(file.Path) == "" || isExcludedPath(file.Path) {
			return false
		}
		if !needsDeclaration {
			return true
		}
		scanned := scan.Scan(file.Path, readText(file))
		c.hideUnpublishedSymbols(pkg, file.Path, scanned)
		// An opaque file gets a more specific error if it changed.
		return scanned.IsOpaque && c.isChanged(file.Path) || len(scanned.CommonJSExports) > 0 ||
			slices.ContainsFunc(scanned.Members, func(s *scan.Symbol) bool { return s.IsPublic })
	})
}
