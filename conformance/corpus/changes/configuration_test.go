package changes

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

type dumpBlock struct {
	Attributes map[string]struct {
		Type               cty.Type
		Required, Optional bool
	}
	BlockTypes map[string]struct {
		NestingMode string `json:"nesting_mode"`
		MinItems    int    `json:"min_items"`
		MaxItems    int    `json:"max_items"`
		Block       dumpBlock
	} `json:"block_types"`
}

func dumpOwners(t *testing.T, file string) map[string]dumpBlock {
	var dump struct {
		Providers map[string]struct {
			Resources   map[string]struct{ Block dumpBlock } `json:"resource_schemas"`
			DataSources map[string]struct{ Block dumpBlock } `json:"data_source_schemas"`
		} `json:"provider_schemas"`
	}
	content, err := os.ReadFile(file)
	harness.Must(t, err)
	harness.Must(t, json.Unmarshal(content, &dump))
	owners := map[string]dumpBlock{}
	for _, provider := range dump.Providers {
		for _, section := range []map[string]struct{ Block dumpBlock }{provider.Resources, provider.DataSources} {
			for name, owner := range section {
				owners[name] = owner.Block
			}
		}
	}
	return owners
}

// runConfigurationOracle decodes configurations that suit the old schema against the new, with the library that
// Terraform uses. Of the invalid ones, it calls rejected those whose values no language could pass.
func runConfigurationOracle(t *testing.T, files [2]string) (invalid, rejected findings) {
	invalid, rejected = findings{}, findings{}
	before, after := dumpOwners(t, files[0]), dumpOwners(t, files[1])
	for name, block := range before {
		for fullDepth := range 4 {
			for _, optional := range []bool{false, true} {
				file, diagnostics := hclsyntax.ParseConfig([]byte(block.formatConfiguration(fullDepth, optional)), name, hcl.InitialPos)
				if _, more := hcldec.Decode(file.Body, block.buildSpec(), nil); diagnostics.HasErrors() || more.HasErrors() {
					t.Fatalf("the configuration does not suit the old schema: %v %v", diagnostics, more)
				}
				_, diagnostics = hcldec.Decode(file.Body, after[name].buildSpec(), nil)
				for _, diagnostic := range diagnostics {
					if invalid.addFinding(diagnostic.Error()); diagnostic.Summary != "Unsupported block type" && diagnostic.Summary != "Incorrect attribute value type" {
						rejected.addFinding(diagnostic.Error())
					}
				}
			}
		}
	}
	return invalid, rejected
}

func (b dumpBlock) buildSpec() hcldec.Spec {
	spec := hcldec.ObjectSpec{}
	for name, attribute := range b.Attributes {
		if attribute.Type == cty.NilType {
			attribute.Type = cty.DynamicPseudoType
		}
		if attribute.Required || attribute.Optional {
			spec[name] = &hcldec.AttrSpec{Name: name, Type: attribute.Type, Required: attribute.Required}
		}
	}
	for name, nested := range b.BlockTypes {
		spec[name] = &hcldec.BlockTupleSpec{TypeName: name, Nested: nested.Block.buildSpec(), MinItems: nested.MinItems, MaxItems: nested.MaxItems}
		if nested.NestingMode == "single" {
			spec[name] = &hcldec.BlockSpec{TypeName: name, Nested: nested.Block.buildSpec()}
		}
	}
	return spec
}

// formatConfiguration has up to three of each block down to a depth, and as few as it may below that.
func (b dumpBlock) formatConfiguration(fullDepth int, optional bool) string {
	var text strings.Builder
	for name, attribute := range b.Attributes {
		value := `"text"`
		switch t := attribute.Type; {
		case t == cty.Number:
			value = "2"
		case t == cty.Bool:
			value = "true"
		case t.IsMapType():
			value = `{ key = "text" }`
		case t.IsCollectionType():
			value = `["text"]`
		}
		if attribute.Required || attribute.Optional && optional {
			fmt.Fprintf(&text, "%s = %s\n", name, value)
		}
	}
	for name, nested := range b.BlockTypes {
		count := nested.MinItems
		if fullDepth > 0 {
			if count = 3; nested.NestingMode == "single" || nested.MaxItems == 1 {
				count = 1
			}
		}
		text.WriteString(strings.Repeat(name+" {\n"+nested.Block.formatConfiguration(fullDepth-1, optional)+"}\n", count))
	}
	return text.String()
}
