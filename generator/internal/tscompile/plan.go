package tscompile

import (
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// Layout specifies where the compiled form of a source goes. Each directory is empty or ends in a slash.
type Layout struct{ SourceDirectory, OutputDirectory string }

func (l Layout) getOutputStem(sourcePath string) string {
	return l.OutputDirectory + strings.TrimSuffix(strings.TrimPrefix(sourcePath, l.SourceDirectory), ".ts")
}

// PlanGeneratedFiles returns each printed source with its script and its declarations. The index of a bundle should follow its members.
func (l Layout) PlanGeneratedFiles(sources []target.File, bundles ...Bundle) []target.File {
	printed, scripts, declarations := slices.Clone(sources), make([]target.File, len(sources)), make([]target.File, len(sources))
	shared, printBundled := make(map[string]*sharedSource, len(sources)), map[string]func(*printer.Printer){}
	for _, bundle := range bundles {
		printBundled[bundle.Index.Path] = func(p *printer.Printer) { bundle.printDeclarations(p, shared) }
		for memberPath, names := range bundle.Members {
			printBundled[memberPath] = func(p *printer.Printer) { printReexport(p, names) }
		}
	}
	for i, source := range sources {
		s, stem := &sharedSource{file: source}, l.getOutputStem(source.Path)
		shared[source.Path], printed[i].Print = s, s.printSource
		scripts[i] = target.File{Path: stem + ".js", Owner: source.Owner, IsCompiled: true, Print: s.printScript}
		declarations[i] = target.File{Path: stem + ".d.ts", Owner: source.Owner, IsCompiled: true, Print: s.printDeclarations}
		if printBundled[source.Path] != nil {
			declarations[i].Print = printBundled[source.Path]
		}
	}
	// Each form follows the last closely, so that little is held in memory, but not so closely that workers wait for it.
	const lag = 8
	files := make([]target.File, 0, 3*len(sources))
	for i := range len(sources) + 2*lag {
		for stage, form := range [][]target.File{printed, scripts, declarations} {
			if index := i - stage*lag; index >= 0 && index < len(form) {
				files = append(files, form[index])
			}
		}
	}
	return files
}

// PlanOverlayFiles returns the compiled forms of a user's file, which displayName names in errors.
// Only a type checker can derive its declarations, so a copy of the source substitutes for them.
func (l Layout) PlanOverlayFiles(path, displayName, content string) ([]target.File, error) {
	files := []target.File{outtree.NewFixedFile(l.OutputDirectory+strings.TrimPrefix(path, l.SourceDirectory), content)}
	if strings.HasSuffix(path, ".ts") && !strings.HasSuffix(path, ".d.ts") {
		script, err := transformSource(displayName, content)
		if err != nil {
			return nil, err
		}
		files = append(files, outtree.NewFixedFile(l.getOutputStem(path)+".js", "// "+target.GeneratedNotice+"\n"+script))
	}
	for i := range files {
		files[i].IsCompiled = true
	}
	return files, nil
}

func transformSource(name, source string) (string, error) {
	result := esbuild.Transform(source, esbuild.TransformOptions{
		Loader: esbuild.LoaderTS, Format: esbuild.FormatCommonJS, Platform: esbuild.PlatformNode, Target: esbuild.ES2022, Charset: esbuild.CharsetUTF8,
		// A field without an initializer must not erase the output that a resource's base class has set.
		TsconfigRaw: `{"compilerOptions": {"strict": true, "useDefineForClassFields": false}}`,
	})
	var failures []error
	for _, message := range result.Errors {
		pos := model.Position{File: name}
		if message.Location != nil {
			pos.Line, pos.Column = message.Location.Line, message.Location.Column+1
		}
		failures = append(failures, model.Errorf(pos, "invalid TypeScript: %s", message.Text).WithFix("correct the file"))
	}
	return string(result.Code), model.AsDiagnostics(failures...).Err()
}
