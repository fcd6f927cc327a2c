package usage

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/model"
)

// plan has the parts of "terraform show -json" that only a plan has.
type plan struct {
	PlannedValues   *shownValues `json:"planned_values"`
	ResourceChanges []struct {
		Address string `json:"address"`
		Change  struct {
			AfterUnknown any `json:"after_unknown"`
		} `json:"change"`
	} `json:"resource_changes"`
	Configuration struct {
		Root map[string]any `json:"root_module"`
	} `json:"configuration"`
}

func (x *Index) addPlan(input *plan) {
	if input.PlannedValues != nil {
		unknowns := make(map[string]any, len(input.ResourceChanges))
		for _, resource := range input.ResourceChanges {
			unknowns[resource.Address] = resource.Change.AfterUnknown
		}
		x.addShownModule(input.PlannedValues.Root, unknowns)
	}
	x.addPlannedModule("", input.Configuration.Root)
}

// mergeUnknowns returns a copy of value with an [unknownValue] wherever mask is true.
func mergeUnknowns(value, mask any) any {
	switch mask := mask.(type) {
	case bool:
		if mask {
			return unknownValue{}
		}
	case map[string]any:
		members, _ := value.(map[string]any)
		merged := make(map[string]any, len(members))
		maps.Copy(merged, members)
		for key, inner := range mask {
			merged[key] = mergeUnknowns(members[key], inner)
		}
		return merged
	case []any:
		items, _ := value.([]any)
		merged := make([]any, max(len(items), len(mask)))
		copy(merged, items)
		for i, inner := range mask {
			merged[i] = mergeUnknowns(merged[i], inner)
		}
		return merged
	}
	return value
}

// addPlannedModule records the arguments and the references that a plan lists for a module.
// It adds what the values lack, such as a resource whose count is zero, or a reference to a null.
func (x *Index) addPlannedModule(address string, module map[string]any) {
	instances := map[string]*Instance{}
	resources, _ := module["resources"].([]any)
	for _, item := range resources {
		resource, _ := item.(map[string]any)
		getText := func(key string) string {
			value, _ := resource[key].(string)
			return value
		}
		instance := x.addStateInstance(address, stateResource{Mode: getText("mode"), Type: getText("type"), Name: getText("name")})
		if instance != nil {
			instances[getText("address")] = instance
			instance.addPlannedArguments("", instance.Owner.Body, resource["expressions"])
		}
	}
	calls, _ := module["module_calls"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		call, _ := calls[name].(map[string]any)
		callee, _ := call["module"].(map[string]any)
		x.addPlannedModule(model.JoinPath(address, "module."+name), callee)
	}
	addPlannedReferences(instances, module)
}

func (i *Instance) addPlannedArguments(path string, shape *model.Shape, expressions any) {
	if blocks, isList := expressions.([]any); isList {
		for _, block := range blocks {
			i.addPlannedArguments(path, shape, block)
		}
		return
	}
	arguments, _ := expressions.(map[string]any)
	object := i.addObject(path, &Object{isPartial: true})
	for _, field := range shape.Fields {
		if arguments[field.Name] != nil {
			object.addSetting(&Setting{Name: field.Name})
			if field.IsBlock() {
				i.addPlannedArguments(model.JoinPath(path, field.Name), field.Shape(), arguments[field.Name])
			}
		}
	}
}

// addPlannedReferences finds each list of references beneath a node of a module, outside the modules that it calls.
func addPlannedReferences(instances map[string]*Instance, node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			addPlannedReferences(instances, item)
		}
	case map[string]any:
		references, _ := node["references"].([]any)
		for _, reference := range references {
			if reference, isText := reference.(string); isText {
				addPlannedReference(instances, reference)
			}
		}
		for key, child := range node {
			if _, isCall := node["source"].(string); key != "constant_value" && (key != "module" || !isCall) {
				addPlannedReferences(instances, child)
			}
		}
	}
}

func addPlannedReference(instances map[string]*Instance, reference string) {
	parts, length := strings.Split(instanceKey().ReplaceAllString(reference, ""), "."), 2
	if parts[0] == "data" {
		length = 3
	}
	instance := instances[strings.Join(parts[:min(length, len(parts))], ".")]
	if instance == nil {
		return
	}
	current, found := newAlias(instance, 0), true
	for _, name := range parts[length:] {
		if found && hclsyntax.ValidIdentifier(name) {
			current, found = current.selectField(name, hcl.Range{}, hcl.Range{})
		}
	}
}
