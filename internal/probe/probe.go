// Package probe loads a schema from a Terraform provider's binary, with the facts that a dump omits.
package probe

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/load/terraform"
	"github.com/schemagen/schemagen/internal/probe/cache"
	"github.com/schemagen/schemagen/internal/probe/discovery"
	"github.com/schemagen/schemagen/internal/probe/plugin"
	"github.com/schemagen/schemagen/internal/probe/release"
	"github.com/schemagen/schemagen/internal/probe/sandbox"
	"github.com/schemagen/schemagen/internal/probe/scratch"
	"github.com/schemagen/schemagen/internal/probe/settings"
	"github.com/schemagen/schemagen/model"
)

const (
	// resultVersion is part of the cache key. Raise it with any change to what probing finds, or to the model.
	resultVersion = 10

	schemaTimeout      = 5 * time.Minute
	defaultCallTimeout = 20 * time.Second
)

// Options specify how a provider is probed.
type Options struct {
	// Skip reads only the schema.
	Skip bool
	// ProviderConfig names a file with a provider block of placeholder settings.
	ProviderConfig string
	// Only, if not nil, limits probing to the owners with these paths, such as "aws_instance" or "data.aws_ami".
	Only []string
	// CallTimeout limits each call to the provider. Zero means 20 seconds.
	CallTimeout time.Duration
	// Progress, if not nil, is called after each resource or other owner, by one goroutine at a time.
	Progress func(providerName string, doneCount, totalCount int)
}

var (
	// probeLock lets one provider run at a time. Each already uses several cores, and much memory.
	probeLock sync.Mutex
	// verifyIsolation is replaced in tests.
	verifyIsolation = sandbox.VerifyIsolation
)

// IsProvider reports whether name is a provider's binary, its installed directory or zip, or [HOST/]NAMESPACE/NAME@VERSION.
func IsProvider(name string) bool { return release.IsRelease(name) }

// Load runs the provider that name refers to, unless its result is cached. The provider argument is that of --provider.
// An interrupt stops the provider and fails the load. The package is nil after an error.
func Load(ctx context.Context, name, provider string, options Options) (*model.Package, model.Diagnostics) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	directory, err := scratch.Create(os.TempDir())
	if err != nil {
		return nil, model.AsDiagnostics(err)
	}
	defer directory.Remove()

	options.CallTimeout = cmp.Or(options.CallTimeout, defaultCallTimeout)
	l := &loader{options: options, scratchDirectory: directory.Path, pos: model.Position{File: name}}
	pkg, err := l.loadProvider(ctx, provider)
	if ctx.Err() != nil {
		err = model.Errorf(l.pos, "reading the provider was interrupted")
	}
	if err != nil {
		return nil, model.AsDiagnostics(err)
	}
	return pkg, l.warnings
}

// loader holds the state of one [Load].
type loader struct {
	options          Options
	scratchDirectory string
	pos              model.Position
	release          *release.Release
	settings         *settings.Blocks
	isIsolated       bool
	warnings         model.Diagnostics
}

func (l *loader) loadProvider(ctx context.Context, provider string) (pkg *model.Package, err error) {
	if l.release, l.warnings, err = release.Locate(ctx, l.pos.File, provider, l.scratchDirectory); err != nil {
		return nil, err
	}
	name := path.Base(l.release.Address)
	if l.settings, err = settings.Read(name, l.options.ProviderConfig); err != nil {
		return nil, err
	}
	if l.options.ProviderConfig != "" && !l.settings.HasUserSettings() {
		l.addWarning("add one, or leave the flag out", "%s has no block for provider %q", l.options.ProviderConfig, name)
	}
	isolationErr := verifyIsolation()
	if l.isIsolated = isolationErr == nil; !l.isIsolated && !l.options.Skip {
		l.addWarning("probe on Linux or macOS", "the provider cannot be isolated from the network (%v), so it was only asked to validate: its defaults and replacement triggers are unknown", isolationErr)
	}
	result, err := l.getResult(ctx)
	if err != nil {
		return nil, err
	}
	l.reportFailures(result)
	for _, owner := range result.Owners {
		owner.Pos = l.pos
	}
	return &model.Package{Name: name, ProviderName: name, Source: l.release.Address, Version: l.release.Version, Owners: result.Owners, Pos: l.pos}, nil
}

func (l *loader) addWarning(fix, format string, args ...any) {
	l.warnings = append(l.warnings, model.Warningf(l.pos, format, args...).WithFix("%s", fix))
}

func (l *loader) reportFailures(result *cache.Result) {
	const maxListedCount = 3
	if result.ConfigureError != "" && l.settings.HasUserSettings() {
		l.addWarning("choose settings that need no network", "the provider rejected the settings of --provider-config: %s", result.ConfigureError)
	}
	if count := len(result.Failed); count > 0 {
		listed := strings.Join(result.Failed[:min(count, maxListedCount)], ", ")
		if count > maxListedCount {
			listed += ", ..."
		}
		note := model.Notef("the provider crashed or timed out on %d of %d schemas, so some of their facts may be unknown: %s", count, len(result.Owners), listed)
		note.Position = l.pos
		l.warnings = append(l.warnings, note)
	}
}

func (l *loader) getResult(ctx context.Context) (*cache.Result, error) {
	checksum, err := cache.ComputeChecksum(l.release.Path)
	if err != nil {
		return nil, err
	}
	key := cache.NewKey(resultVersion, getModuleVersion(), checksum, l.release.Address, l.settings.Text, l.isIsolated, l.options.Skip, l.options.Only, l.options.CallTimeout)
	if result := cache.Load(key); result != nil {
		return result, nil
	}
	probeLock.Lock()
	defer probeLock.Unlock()
	// The other side of a diff may be the same binary.
	if result := cache.Load(key); result != nil {
		return result, nil
	}
	result, err := l.runProbe(ctx)
	if err == nil {
		cache.Store(key, result)
	}
	return result, err
}

// getModuleVersion returns the version of this module in the running program, so that an upgrade discards cached results.
func getModuleVersion() string {
	const modulePath = "github.com/schemagen/schemagen"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath {
				// Every build from a source directory shares one key.
				return strings.TrimPrefix(cmp.Or(module.Replace, module).Version, "(devel)")
			}
		}
	}
	return ""
}

func (l *loader) runProbe(ctx context.Context) (*cache.Result, error) {
	executable, err := l.release.PrepareExecutable(l.scratchDirectory)
	if err != nil {
		return nil, model.Errorf(l.pos, "cannot extract the provider's binary: %v", err).WithFix("download the provider again")
	}
	dump, err := l.readDump(ctx, executable)
	if err != nil {
		return nil, model.Errorf(l.pos, "cannot read the provider's schema: %s", strings.ReplaceAll(err.Error(), executable, path.Base(executable))).
			WithFix("check that this is a provider for protocol 5 or 6, built for %s/%s", runtime.GOOS, runtime.GOARCH)
	}
	pkg, diagnostics := terraform.Read(jsonscan.Document{File: l.pos.File, Data: dump.JSON}, "")
	if err := diagnostics.Err(); err != nil {
		return nil, err
	}
	if l.options.Skip {
		return &cache.Result{Owners: pkg.Owners}, nil
	}
	options := discovery.Options{Executable: executable, IsSchemaOptional: dump.IsSchemaOptional, Process: l.getStartOptions(), Only: l.options.Only, CallTimeout: l.options.CallTimeout}
	if options.Settings, err = l.settings.Decode(pkg.Provider().Body); err != nil {
		return nil, err
	}
	if l.options.Progress != nil {
		options.Progress = func(doneCount, totalCount int) { l.options.Progress(pkg.Name, doneCount, totalCount) }
	}
	result, err := discovery.Run(ctx, pkg, options)
	if err != nil {
		return nil, model.Errorf(l.pos, "%v", err).WithFix("pass --no-probe to read only the schema")
	}
	return (*cache.Result)(result), nil
}

func (l *loader) getStartOptions() plugin.StartOptions {
	return plugin.StartOptions{IsIsolated: l.isIsolated, Environment: l.settings.Environment, Commands: l.settings.Commands}
}

func (l *loader) readDump(ctx context.Context, executable string) (*plugin.Dump, error) {
	ctx, cancel := context.WithTimeout(ctx, schemaTimeout)
	defer cancel()
	client, err := plugin.Start(ctx, executable, l.getStartOptions())
	if err != nil {
		return nil, err
	}
	defer client.Close()
	return client.GetDump(ctx, l.release.Address)
}
