package usage

import (
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// unreadCode records the code that the sources refer to and do not hold. It may use anything.
type unreadCode struct {
	modules []tfconfig.UnreadSource
	// modulesInState holds the address of each module that has a resource in some state.
	modulesInState map[string]bool
	// states and exports are the names of the snapshots that use the provider.
	states, exports  []string
	hasConfiguration bool
}

// unreadSource is code that could not be read, and the kinds of owner that it may use.
type unreadSource struct {
	location diff.UsageLocation
	// kinds is nil for every kind.
	kinds []model.OwnerKind
	note  string
}

// statelessKinds are the kinds of owner that leave nothing in the state.
var statelessKinds = []model.OwnerKind{model.Ephemeral, model.Function, model.Action, model.ListResource, model.StateStore}

func locateUnreadSources(module tfconfig.UnreadSource) diff.UsageLocation {
	return diff.UsageLocation{Address: module.Address, File: module.Range.Filename, Line: module.Range.Start.Line, InDoubt: true}
}

// listUnreadSources leaves out what configuration and state show of each other.
func (u *unreadCode) listUnreadSources() (sources []unreadSource) {
	for _, module := range u.modules {
		source := unreadSource{
			location: locateUnreadSources(module),
			note:     diff.Code(module.Address) + " " + module.Reason + ", so every change that could affect it is kept; " + module.Fix + ".",
		}
		if u.modulesInState[module.Address] {
			source.kinds = statelessKinds
		}
		sources = append(sources, source)
	}
	for _, state := range u.states {
		if !u.hasConfiguration {
			sources = append(sources, unreadSource{diff.UsageLocation{Address: state, InDoubt: true}, statelessKinds,
				"State does not show ephemeral resources, actions or function calls, so every change to those is kept. Pass the configuration too."})
		}
	}
	for _, export := range u.exports {
		sources = append(sources, unreadSource{diff.UsageLocation{Address: export, InDoubt: true}, []model.OwnerKind{model.DataSource, model.Function, model.PulumiFunction},
			"A stack export does not show function calls, so every change to a function is kept."})
	}
	return sources
}

// mayBeAffected is false for a change to docs, which no code can depend on and no gate counts.
func (s *unreadSource) mayBeAffected(change *diff.Change) bool {
	return change.Severity > diff.Docs && slices.ContainsFunc(change.Paths, func(path diff.FieldPath) bool {
		return s.kinds == nil || path.Owner != nil && slices.Contains(s.kinds, path.Owner.Kind)
	})
}
