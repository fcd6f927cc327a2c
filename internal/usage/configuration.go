package usage

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// ownerKinds maps a block type, which also starts a reference, to the kind of its owner.
var ownerKinds = map[string]model.OwnerKind{
	"resource": model.Resource, "data": model.DataSource, "ephemeral": model.Ephemeral, "action": model.Action, "list": model.ListResource,
}

// moduleScope records what one module uses.
type moduleScope struct {
	*Index
	module *tfconfig.Module
	// instancesByAddress holds the instances by their address in the module. That of another provider is nil.
	instancesByAddress map[string]*Instance
	// locals caches what each local value refers to.
	locals     map[string][]alias
	localDepth int
	// deferredLocals holds the local values at which a chain of them was cut.
	deferredLocals []hclsyntax.Expression
}

// addConfiguration records every module, and returns those that use the provider or may.
func (x *Index) addConfiguration(configuration *tfconfig.Configuration) (usesProvider map[*tfconfig.Module]bool) {
	x.hasConfiguration, x.modules, x.configuredModules = true, configuration.UnreadSources, configuration.Modules
	_, _, providerName := x.Package.Address()
	provider := x.Package.Provider()
	usesProvider = map[*tfconfig.Module]bool{}
	needsProvider, configuresProvider := map[*tfconfig.Module]bool{}, map[*tfconfig.Module]bool{}
	for _, module := range configuration.Modules {
		previousCount, previousProviders := x.instanceCount, len(x.ListInstances(provider))
		(&moduleScope{Index: x, module: module, instancesByAddress: map[string]*Instance{}, locals: map[string][]alias{}}).addModule()
		needsProvider[module] = x.instanceCount > previousCount
		usesProvider[module] = needsProvider[module] || module.RequiresProvider(providerName)
		configuresProvider[module] = slices.ContainsFunc(x.ListInstances(provider)[previousProviders:], func(instance *Instance) bool {
			return instance.Block == nil || instance.Block.File.Kind != tfconfig.TestFile
		})
	}
	for _, unread := range configuration.UnreadSources {
		usesProvider[unread.Caller] = true
	}
	// A provider without a block has an empty configuration.
	for _, root := range configuration.Modules {
		if !root.IsRoot {
			continue
		}
		reachable := tfconfig.ListReachableModules(root)
		if slices.ContainsFunc(reachable, func(m *tfconfig.Module) bool { return needsProvider[m] }) &&
			!slices.ContainsFunc(reachable, func(m *tfconfig.Module) bool { return configuresProvider[m] }) {
			// The directory may be a reusable module, whose callers configure the provider.
			implicit := x.addInstance(provider, diff.UsageLocation{Address: "provider." + x.Package.ProviderName})
			implicit.addObject("", &Object{IsImplicit: true})
			break
		}
	}
	return usesProvider
}

func (s *moduleScope) addModule() {
	instances := xslices.Map(s.module.Blocks, s.declareBlock)
	for i, block := range s.module.Blocks {
		s.walkTopLevelBlock(block, instances[i])
	}
	for i := 0; i < len(s.deferredLocals); i++ { // The loop may append.
		s.consumeExpression(s.deferredLocals[i], nil, Read{Kind: ValueRead})
	}
}

// isComparedProvider reports whether a local name represents the package's provider.
func (s *moduleScope) isComparedProvider(localName string) bool {
	_, _, sourceName := s.Package.Address()
	name, isDeclared := s.module.ResolveProvider(localName)
	return strings.EqualFold(name, sourceName) || !isDeclared && name == s.Package.ProviderName && !s.module.RequiresProvider(sourceName)
}

// findOwner returns the owner of a type, unless the module gives the type to another provider. body may be nil.
func (s *moduleScope) findOwner(kind model.OwnerKind, typeName string, body *hclsyntax.Body) *model.Owner {
	owner := s.Package.Find(kind, typeName)
	if owner == nil {
		return nil
	}
	if body != nil && body.Attributes["provider"] != nil {
		if references := body.Attributes["provider"].Expr.Variables(); len(references) > 0 && !s.isComparedProvider(references[0].RootName()) {
			return nil
		}
		return owner
	}
	impliedName, _, _ := strings.Cut(typeName, "_")
	if _, isDeclared := s.module.ResolveProvider(impliedName); isDeclared && !s.isComparedProvider(impliedName) {
		return nil
	}
	return owner
}

func (s *moduleScope) newInstance(owner *model.Owner, address string, source hcl.Range) *Instance {
	instance := s.addInstance(owner, diff.UsageLocation{Address: s.module.QualifyAddress(address), File: source.Filename, Line: source.Start.Line})
	instance.Module = s.module
	return instance
}

func formatAddress(blockType string, labels ...string) string {
	return strings.TrimPrefix(blockType+"."+strings.Join(labels, "."), "resource.")
}

// declareBlock returns the instance of a block, or nil.
func (s *moduleScope) declareBlock(block *tfconfig.Block) *Instance {
	var owner *model.Owner
	address := formatAddress(block.Type, block.Labels...)
	if kind, isOwner := ownerKinds[block.Type]; isOwner && len(block.Labels) == 2 {
		owner = s.findOwner(kind, block.Labels[0], block.Body)
		s.instancesByAddress[address] = nil
	} else if block.Type == "provider" && len(block.Labels) > 0 && s.isComparedProvider(block.Labels[0]) {
		owner = s.Package.Provider()
	} else if block.Type == "terraform" {
		s.declareStateStores(block)
	}
	if owner == nil {
		return nil
	}
	instance := s.newInstance(owner, address, block.TypeRange)
	instance.Block = block
	instance.IsRepeated = block.Body.Attributes["count"] != nil || block.Body.Attributes["for_each"] != nil
	s.instancesByAddress[address] = instance
	if owner.Kind == model.Action || owner.Kind == model.ListResource || block.File.Kind == tfconfig.ComponentFile {
		configured := append(tfconfig.FindBlocks(block.Body, "config"), &hclsyntax.Block{Body: &hclsyntax.Body{}})[0]
		instance.addBody("", owner.Body, &Object{Range: block.TypeRange, Block: configured})
	} else {
		instance.addParts(block)
	}
	return instance
}

func (s *moduleScope) declareStateStores(settings *tfconfig.Block) {
	declare := func(owner *model.Owner, block *hclsyntax.Block) {
		s.newInstance(owner, formatAddress(block.Type, block.Labels...), block.TypeRange).addBody("", owner.Body, &Object{Range: block.TypeRange, Block: block})
	}
	for _, store := range tfconfig.FindBlocks(settings.Body, "state_store") {
		if owner := s.Package.Find(model.StateStore, strings.Join(store.Labels, ".")); owner != nil {
			declare(owner, store)
			for _, provider := range tfconfig.FindBlocks(store.Body, "provider") {
				declare(s.Package.Provider(), provider)
			}
		}
	}
}
