package typescript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// indexOverlays finds what each directory's index must export, and plans an index for each directory that has none.
// As in Pulumi's generator, tests/ is not exported. A directory with a hand-written index decides for itself.
func (s *sdkPlanner) indexOverlays(overlays []target.Overlay) {
	s.overlayExports = map[string][]string{}
	hasOwnIndex, isGenerated := map[string]bool{}, map[string]bool{}
	s.Root.Walk(func(m *TSModule) { isGenerated[m.Dir] = s.directories[m] })
	for _, overlay := range overlays {
		if directory, name := path.Split(overlay.Path); name == "index.ts" {
			hasOwnIndex[directory] = true
		}
	}
	add := func(directory, statement string) {
		if !slices.Contains(s.overlayExports[directory], statement) {
			s.overlayExports[directory] = append(s.overlayExports[directory], statement)
		}
	}
	for _, overlay := range overlays {
		stem, isSource := strings.CutSuffix(overlay.Path, ".ts")
		if !isSource || strings.HasSuffix(stem, ".d") || strings.HasPrefix(stem, "tests/") || strings.HasPrefix(stem, "types/") {
			continue
		}
		directory := ""
		for element := range strings.SplitSeq(stem, "/") {
			child, specifier := directory+element+"/", tssyntax.Quote("./"+element)
			if hasOwnIndex[directory] {
				break
			}
			if directory+element == stem {
				add(directory, "export * from "+specifier+";")
			} else if !isGenerated[child] {
				add(directory, "export * as "+tssyntax.ToIdentifier(casing.Camel(element))+" from "+specifier+";")
				s.overlayDirectories = append(s.overlayDirectories, child)
			}
			directory = child
		}
	}
	for _, directory := range slices.Sorted(maps.Keys(s.overlayExports)) {
		if !isGenerated[directory] {
			s.addFile(directory+"index.ts", nil, func(f *filePrinter) { f.exportOverlays(directory) })
		}
	}
}

// exportOverlays comes last in an index, since a hand-written file may import from the index as it loads.
func (f *filePrinter) exportOverlays(directory string) {
	for i, statement := range f.overlayExports[directory] {
		if i == 0 {
			f.Blank()
		}
		f.Line(statement)
	}
}

func (s *sdkPlanner) planOverlays(overlays []target.Overlay) (err error) {
	if s.plan.Files, err = target.AddOverlayFiles(s.plan.Files, "", overlays); err != nil {
		return err
	}
	for _, overlay := range overlays {
		if strings.HasPrefix(overlay.Path, "tests/") {
			continue
		}
		compiled, err := compiledLayout.PlanOverlayFiles(overlay.Path, overlay.DisplayName, overlay.Content)
		if err != nil {
			return err
		}
		s.plan.Files = append(s.plan.Files, compiled...)
	}
	return nil
}
