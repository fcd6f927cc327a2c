package usage

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"strings"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// snapshot has the parts of a state file, of "terraform show -json", and of a Pulumi stack export.
type snapshot struct {
	FormatVersion    string         `json:"format_version"`
	TerraformVersion string         `json:"terraform_version"`
	ProviderSchemas  jsontext.Value `json:"provider_schemas"`
	Version          int            `json:"version"`
	Encrypted        string         `json:"encrypted_data"`
	Resources        []struct {
		stateResource
		Module    string `json:"module"`
		Instances []struct {
			Attributes map[string]any `json:"attributes"`
		} `json:"instances"`
	} `json:"resources"`
	Values     *shownValues `json:"values"`
	PriorState *snapshot    `json:"prior_state"`
	plan
	Deployment *deployment `json:"deployment"`
	Checkpoint struct {
		Latest *deployment `json:"latest"`
	} `json:"checkpoint"`

	file string
}

type stateResource struct {
	Mode string `json:"mode"`
	Type string `json:"type"`
	Name string `json:"name"`
	// Provider is in a state file, and ProviderName in the output of "terraform show -json".
	Provider     string `json:"provider"`
	ProviderName string `json:"provider_name"`
}

type shownValues struct {
	Root shownModule `json:"root_module"`
}

type shownModule struct {
	Address   string `json:"address"`
	Resources []struct {
		stateResource
		Address string         `json:"address"`
		Values  map[string]any `json:"values"`
	} `json:"resources"`
	Children []shownModule `json:"child_modules"`
}

func (s *snapshot) getExport() *deployment { return cmp.Or(s.Deployment, s.Checkpoint.Latest) }

func newFormatError(position model.Position, cause string) error {
	return model.Errorf(position, "this is neither Terraform state nor a Pulumi stack export%s", cause).
		WithFix("pass Terraform configuration, a state file, or the output of terraform show -json or of pulumi stack export")
}

func parseSnapshot(file string, data []byte) (*snapshot, error) {
	position, parsed := model.Position{File: file}, &snapshot{file: file}
	if err := json.Unmarshal(data, parsed); err != nil {
		// The decoder's own message can quote the content.
		document := jsonscan.Document{File: file, Data: data}
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
			return nil, model.Errorf(document.Position(int(syntax.ByteOffset)), "invalid JSON").WithFix("export it again")
		} else if semantic, ok := errors.AsType[*json.SemanticError](err); ok && semantic.JSONPointer != "" {
			return nil, newFormatError(document.Position(int(semantic.ByteOffset)), ": this value has an unexpected type")
		}
		return nil, newFormatError(position, ": it is not a JSON object")
	}
	switch {
	case parsed.getExport() != nil:
	case parsed.Encrypted != "":
		return nil, model.Errorf(position, "this state is encrypted").WithFix("pass the output of: tofu show -json")
	// Before the first apply, "terraform show -json" prints only the format's version.
	case parsed.TerraformVersion == "" && (parsed.FormatVersion == "" || parsed.ProviderSchemas != nil):
		return nil, newFormatError(position, "")
	case parsed.Version != 0 && parsed.Version != 4:
		return nil, model.Errorf(position, "this state has version %d; expected 4", parsed.Version).WithFix("pass the output of: terraform show -json")
	}
	return parsed, nil
}

func (x *Index) addSnapshot(input *snapshot) error {
	if export := input.getExport(); export != nil {
		return x.addExport(export, input.file)
	} else if x.Package.Host != model.TerraformHost {
		return model.Errorf(model.Position{File: input.file}, "Terraform state cannot use a Pulumi package").WithFix("pass the output of: pulumi stack export")
	}
	previousCount := x.instanceCount
	for _, resource := range input.Resources {
		for _, each := range resource.Instances {
			x.addStateValues(resource.Module, resource.stateResource, each.Attributes)
		}
	}
	for _, shown := range []*shownValues{input.Values, cmp.Or(input.PriorState, &snapshot{}).Values} {
		if shown != nil {
			x.addShownModule(shown.Root, nil)
		}
	}
	x.addPlan(&input.plan)
	if x.instanceCount > previousCount {
		// State does not hold the provider's settings, so any of them may be in use.
		x.addInstance(x.Package.Provider(), diff.UsageLocation{Address: "provider." + x.Package.ProviderName}).addObject("", &Object{IsOpaque: true})
		x.states = append(x.states, input.file)
	}
	return nil
}

// addShownModule records a module's resources. unknowns holds a plan's after_unknown by resource address.
func (x *Index) addShownModule(module shownModule, unknowns map[string]any) {
	for _, resource := range module.Resources {
		values, _ := mergeUnknowns(resource.Values, unknowns[resource.Address]).(map[string]any)
		x.addStateValues(module.Address, resource.stateResource, values)
	}
	for _, child := range module.Children {
		x.addShownModule(child, unknowns)
	}
}

// instanceKey matches the key of a count or for_each, which is a value and so is never shown.
var instanceKey = lazy.Regexp(`\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\]`)

func (x *Index) addStateValues(module string, resource stateResource, values map[string]any) {
	module = instanceKey().ReplaceAllString(module, "")
	for outer := module; outer != ""; outer = outer[:max(0, strings.LastIndex(outer, ".module."))] {
		x.modulesInState[outer] = true
	}
	if instance := x.addStateInstance(module, resource); instance != nil {
		recorder{instance: instance, isInput: true, isOutput: true, getKey: getFieldName}.recordObject(values, "", instance.Owner.Body)
	}
}

// providerSource matches the source address in a state file's provider["HOST/NAMESPACE/NAME"].
var providerSource = lazy.Regexp(`provider\["([^"]*)"\]`)

// addStateInstance returns nil for a resource of another provider.
func (x *Index) addStateInstance(module string, resource stateResource) *Instance {
	kind, source := model.Resource, resource.ProviderName
	if resource.Mode == "data" {
		kind = model.DataSource
	}
	if match := providerSource().FindStringSubmatch(resource.Provider); match != nil {
		source = match[1]
	}
	owner := x.Package.Find(kind, resource.Type)
	if _, _, name := x.Package.Address(); owner == nil || strings.Contains(source, "/") && !strings.EqualFold(path.Base(source), name) {
		return nil
	}
	return x.addInstance(owner, diff.UsageLocation{Address: model.JoinPath(module, owner.Path()+"."+resource.Name)})
}
