package load

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/schemagen/schemagen/internal/probe"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// readNamedSource runs a provider, or opens and reads any other source. The caller closes the source, which is never nil.
func readNamedSource(ctx context.Context, name string, options Options) (*source.Source, *model.Package, model.Diagnostics) {
	if probe.IsProvider(name) {
		pkg, diagnostics := probe.Load(ctx, name, options.Provider, options.Probe)
		return &source.Source{Name: name}, pkg, diagnostics
	}
	src, err := source.Open(name, cmp.Or[io.Reader](options.Stdin, os.Stdin))
	if err != nil {
		return &source.Source{Name: name}, nil, model.AsDiagnostics(err)
	}
	pkg, diagnostics := readSource(src, options)
	return src, pkg, diagnostics
}
