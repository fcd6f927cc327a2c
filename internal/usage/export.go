package usage

import (
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// deployment is the content of a Pulumi stack export.
type deployment struct {
	Resources []struct {
		URN     string         `json:"urn"`
		Type    string         `json:"type"`
		Inputs  map[string]any `json:"inputs"`
		Outputs map[string]any `json:"outputs"`
	} `json:"resources"`
}

func (x *Index) addExport(export *deployment, file string) error {
	// Tokens and wire names are the same in every Pulumi SDK.
	apis, err := generator.DescribeAPIs(x.Package, diff.PulumiTypeScript)
	if err != nil {
		return err
	}
	byToken := map[string]*sdkapi.Symbol{}
	for _, symbol := range apis[0].ListSymbols() {
		if symbol.Token != "" && (symbol.Origin.Owner.Kind == model.Resource || symbol.Origin.Owner.Kind == model.Provider) {
			byToken[symbol.Token] = symbol
		}
	}
	previousCount := x.instanceCount
	for _, resource := range export.Resources {
		symbol := byToken[resource.Type]
		if symbol == nil {
			if strings.HasPrefix(resource.Type, x.Package.Name+":") {
				return model.Errorf(model.Position{File: file}, "the stack has a resource of type %s, which the old release lacks", resource.Type).
					WithFix("give as OLD the release that the stack runs on; for a published Pulumi provider, that is its Pulumi schema")
			}
			continue
		}
		instance := x.addInstance(symbol.Origin.Owner, diff.UsageLocation{Address: resource.URN})
		getKey := func(path string, field *model.Field) string {
			if described := symbol.FindPath(path); described != nil {
				return described.WireName
			}
			return field.Name
		}
		recorder{instance: instance, isInput: true, getKey: getKey}.recordObject(resource.Inputs, "", symbol.Origin.Owner.Body)
		recorder{instance: instance, isOutput: true, getKey: getKey}.recordObject(resource.Outputs, "", symbol.Origin.Owner.Body)
	}
	// A function call leaves only its provider in the stack.
	if x.instanceCount > previousCount {
		x.exports = append(x.exports, file)
	}
	return nil
}
