// Package usage finds what a user's configuration, state and stack exports use of a provider,
// and keeps only the changes that affect it. It reports names and locations, and never a value.
package usage

import (
	"os"
	"path"
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// Sources are the parsed inputs of --used-by. They depend on no provider.
type Sources struct {
	// ConfigurationPaths are the names that are Terraform configuration.
	ConfigurationPaths []string
	configuration      *tfconfig.Configuration
	snapshots          []*snapshot
}

// ReadSources reads directories or files of Terraform configuration, Terraform state and plans, and Pulumi stack exports.
func ReadSources(names []string) (*Sources, model.Diagnostics) {
	sources := &Sources{}
	var diagnostics model.Diagnostics
	for _, name := range names {
		diagnostics = append(diagnostics, model.AsDiagnostics(sources.addPath(name))...)
	}
	return sources, append(diagnostics, sources.loadConfiguration(nil)...)
}

// ReloadConfiguration returns the sources as they are with the content of some configuration files replaced.
func (s *Sources) ReloadConfiguration(overlay map[string][]byte) (*Sources, error) {
	reloaded := *s
	return &reloaded, reloaded.loadConfiguration(overlay).Err()
}

func (s *Sources) addPath(name string) error {
	if info, err := os.Stat(name); err == nil && (info.IsDir() || tfconfig.ClassifyFile(name) != tfconfig.NotConfiguration) {
		s.ConfigurationPaths = append(s.ConfigurationPaths, name)
		return nil
	}
	input, err := source.Open(name, os.Stdin)
	if err != nil {
		return err
	}
	defer input.Close()
	if input.IsDirectory || tfconfig.ClassifyFile(name) != tfconfig.NotConfiguration {
		return model.Errorf(model.Position{File: name}, "--used-by cannot follow modules in git").WithFix("check the ref out and pass the directory")
	}
	parsed, err := parseSnapshot(input.Name, text.Decode(input.Data))
	if err == nil {
		s.snapshots = append(s.snapshots, parsed)
	}
	return err
}

func (s *Sources) loadConfiguration(overlay map[string][]byte) (diagnostics model.Diagnostics) {
	s.configuration, diagnostics = tfconfig.Load(s.ConfigurationPaths, overlay)
	for _, name := range s.ConfigurationPaths {
		if len(s.configuration.ByPath[name]) == 0 {
			diagnostics = append(diagnostics, model.Errorf(model.Position{File: name}, "there is no Terraform configuration in this directory").
				WithFix("pass a directory with .tf files, a state file, or the output of: pulumi stack export"))
		}
	}
	for _, unread := range s.configuration.UnreadSources {
		diagnostics = append(diagnostics, model.Warningf(tfconfig.GetPosition(unread.Range), "%s %s, so every change that could affect it is kept", unread.Address, unread.Reason).
			WithFix("%s", unread.Fix))
	}
	return diagnostics
}

// ListModules returns the modules of the configuration.
func (s *Sources) ListModules() []*tfconfig.Module { return s.configuration.Modules }

// ListUnread returns the code that the configuration refers to and that is not on disk.
func (s *Sources) ListUnread() []tfconfig.UnreadSource { return s.configuration.UnreadSources }

// GetDefaultTargets returns the consumers that count when the user names none: Terraform alone for configuration
// that no SDK program synthesized, and otherwise nil, which means all.
func (s *Sources) GetDefaultTargets() []string {
	isSynthesized := func(module *tfconfig.Module) bool {
		return slices.ContainsFunc(module.Files, func(file *tfconfig.File) bool { return path.Base(file.Name) == "cdk.tf.json" })
	}
	if len(s.ConfigurationPaths) == 0 || slices.ContainsFunc(s.configuration.Modules, isSynthesized) ||
		slices.ContainsFunc(s.snapshots, func(each *snapshot) bool { return each.getExport() != nil }) {
		return nil
	}
	return []string{diff.Terraform}
}

// Index is all that some sources use of one release.
type Index struct {
	// Package is the release that the sources use today.
	Package *model.Package
	// UnusedPaths lists the sources that do not use the provider, and IsUnused indicates that none does.
	UnusedPaths []string
	IsUnused    bool
	// instances is keyed by the path of the owner.
	instances     map[string][]*Instance
	instanceCount int
	// configuredModules holds every module of the configuration.
	configuredModules []*tfconfig.Module
	unreadCode
}

// NewIndex records what the sources use of a release.
func (s *Sources) NewIndex(pkg *model.Package) (*Index, error) {
	index := &Index{Package: pkg, instances: map[string][]*Instance{}, modulesInState: map[string]bool{}}
	if len(s.ConfigurationPaths) > 0 {
		if pkg.Host != model.TerraformHost {
			return nil, model.Errorf(model.Position{File: s.ConfigurationPaths[0]}, "Terraform configuration cannot use a Pulumi package").
				WithFix("pass the output of: pulumi stack export")
		}
		usesProvider := index.addConfiguration(s.configuration)
		for _, name := range s.ConfigurationPaths {
			if !slices.ContainsFunc(tfconfig.ListReachableModules(s.configuration.ByPath[name]...), func(module *tfconfig.Module) bool { return usesProvider[module] }) {
				index.UnusedPaths = append(index.UnusedPaths, name)
			}
		}
	}
	for _, each := range s.snapshots {
		previousCount := index.instanceCount
		if err := index.addSnapshot(each); err != nil {
			return nil, err
		}
		if index.instanceCount == previousCount {
			index.UnusedPaths = append(index.UnusedPaths, each.file)
		}
	}
	index.IsUnused = len(index.UnusedPaths) == len(s.ConfigurationPaths)+len(s.snapshots)
	return index, nil
}

// ListInstances returns the uses of an owner, in the order of the sources.
func (x *Index) ListInstances(owner *model.Owner) []*Instance {
	if owner == nil {
		return nil
	}
	return x.instances[owner.Path()]
}

func (x *Index) addInstance(owner *model.Owner, location diff.UsageLocation) *Instance {
	instance := &Instance{Owner: owner, Location: location, Objects: map[string][]*Object{}, Reads: map[string][]*Read{}}
	x.instances[owner.Path()] = append(x.instances[owner.Path()], instance)
	x.instanceCount++
	return instance
}
