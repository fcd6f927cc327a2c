package target

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// PulumiOverlays returns the overlay files of a language, named as in a Pulumi schema, and a warning for each overlay that they lack.
func (j *Job) PulumiOverlays(language string) ([]Overlay, model.Diagnostics, error) {
	pkg, err := j.Pulumi()
	if err != nil {
		return nil, nil, err
	}
	overlays, err := j.ReadOverlays(language)
	sources := xslices.Map(overlays, func(overlay Overlay) string { return overlay.Content })
	return overlays, append(pkg.CheckOverlays(language, sources), j.checkOverlayDirectories()...), err
}

// overlayLanguages are the sub-directories that Pulumi's generator reads.
var overlayLanguages = []string{"nodejs", "python", "go", "dotnet", "java"}

// checkOverlayDirectories warns of each sub-directory of the overlays that no SDK includes.
func (j *Job) checkOverlayDirectories() (warnings model.Diagnostics) {
	entries, _ := os.ReadDir(j.OverlayDirectory) // ReadOverlays reports the error.
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name[0] != '.' && !slices.Contains(overlayLanguages, strings.ToLower(name)) {
			warnings = append(warnings, model.Warningf(model.Position{File: filepath.Join(j.OverlayDirectory, name)}, "no SDK includes this directory of overlays").
				WithFix("name it nodejs, python or go"))
		}
	}
	return warnings
}
