package pulumi

import (
	"cmp"
	"slices"

	"github.com/schemagen/schemagen/model"
)

// The engine takes a list of paths, with no wildcard for depth, and types can produce infinitely many.
const (
	maxVisitsPerType  = 2
	maxVisitedObjects = 2000
)

// findReplacements gives each resource its ReplaceOnChanges. As in Pulumi's SDKs, the provider has none.
func (p *Package) findReplacements() {
	leading := p.findContainers(func(p *Property) bool { return p.ReplaceOnChanges }, func(t *Type, visit func(*Type)) { visit(t.Innermost()) })
	for _, r := range p.Resources {
		var unlisted []string
		r.ReplaceOnChanges, unlisted = listReplacementPaths(r.Outputs, leading)
		// A program cannot change what is only an output, so there the shortest paths suffice.
		for _, input := range r.Inputs {
			if slices.Contains(unlisted, input.Name) {
				p.replacementErrors = append(p.replacementErrors, model.Errorf(r.Owner.Pos,
					"the type of the input %q of %s leads to replaceOnChanges through itself or through more than %d objects, and an SDK cannot list every such path",
					input.Name, r.Token, maxVisitedObjects).
					WithFix("set replaceOnChanges on %q itself, or remove it from the nested properties and let the provider's Diff request the replacement", input.Name))
			}
		}
	}
}

// CheckSDKSupport returns an error if an SDK of the package would misbehave at run time.
func (p *Package) CheckSDKSupport() error {
	return cmp.Or(p.CheckPluginVersion(), p.Whole.replacementErrors.Err())
}

// listReplacementPaths goes breadth first. It also returns the outputs beneath which it reached a limit.
func listReplacementPaths(outputs []*Property, leading map[*Object]bool) (paths, unlisted []string) {
	type step struct {
		output     string
		prefix     string
		properties []*Property
		through    []*Object
	}
	queue := []step{{properties: outputs}}
	for i := 0; i < len(queue); i++ {
		for _, p := range queue[i].properties {
			switch at, object := queue[i], p.Type.Innermost().Resolve().Object; {
			case p.ReplaceOnChanges:
				paths = append(paths, at.prefix+p.Name+collectionWildcards[p.Type.Kind])
			case !leading[object]:
			case len(queue) > maxVisitedObjects || countOccurrences(at.through, object) == maxVisitsPerType:
				unlisted = append(unlisted, cmp.Or(at.output, p.Name))
			default:
				queue = append(queue, step{cmp.Or(at.output, p.Name), at.prefix + p.Name + formatWildcards(p.Type) + ".", object.Properties, append(slices.Clip(at.through), object)})
			}
		}
	}
	slices.Sort(paths)
	return paths, unlisted
}

func countOccurrences(objects []*Object, target *Object) (count int) {
	for _, object := range objects {
		if object == target {
			count++
		}
	}
	return count
}

var collectionWildcards = map[model.Kind]string{model.List: "[*]", model.Map: ".*"}

func formatWildcards(t *Type) string {
	if wildcard := collectionWildcards[t.Kind]; wildcard != "" {
		return wildcard + formatWildcards(t.Elem)
	}
	return ""
}
