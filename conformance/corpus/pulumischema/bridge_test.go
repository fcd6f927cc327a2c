package pulumischema_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator/testbinding/pulumi"
)

func readSpec(t *testing.T, path string) (spec schema.PackageSpec) {
	t.Helper()
	data, err := os.ReadFile(path)
	harness.Must(t, err)
	harness.Must(t, json.Unmarshal(data, &spec))
	return spec
}

// comparison walks the plugin's schema and ours together.
type comparison struct {
	peerSpec, generatedSpec schema.PackageSpec
	// objects holds the peer's token for each of our type tokens.
	objects map[string]*pulumi.Object
	// mistypedFields lists the folded fields to which the plugin gives a type of another owner.
	mistypedFields []string
	isCompared     map[[2]string]bool
	propertyCount  int
	differences    []string
}

func (c *comparison) checkEqual(at, aspect string, theirs, ours any) bool {
	equal := fmt.Sprint(theirs) == fmt.Sprint(ours)
	if !equal {
		c.differences = append(c.differences, fmt.Sprintf("%s: %s is %.300v, and the plugin has %.300v", at, aspect, fmt.Sprint(ours), fmt.Sprint(theirs)))
	}
	return equal
}

func listSortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

func sortNames(names []string) []string { return slices.Sorted(slices.Values(names)) }

func (c *comparison) compareObjects(at string, theirs, ours *schema.ObjectTypeSpec) {
	if !c.checkEqual(at, "absent", theirs == nil, ours == nil) || theirs == nil {
		return
	}
	c.checkEqual(at, "required", sortNames(theirs.Required), sortNames(ours.Required))
	c.checkEqual(at, "the list of properties", listSortedKeys(theirs.Properties), listSortedKeys(ours.Properties))
	for name, their := range theirs.Properties {
		if our, ok := ours.Properties[name]; ok {
			c.propertyCount++
			c.checkEqual(at+"."+name, "secret", their.Secret, our.Secret)
			c.compareTypes(at+"."+name, &their.TypeSpec, &our.TypeSpec)
		}
	}
}

func (c *comparison) compareTypes(at string, theirs, ours *schema.TypeSpec) {
	if !c.checkEqual(at, "absent", theirs == nil, ours == nil) || theirs == nil {
		return
	}
	their, isNamed := strings.CutPrefix(theirs.Ref, "#/types/")
	our := strings.TrimPrefix(ours.Ref, "#/types/")
	if object, collidingObject := c.objects[our], c.objects[their]; object == nil || !object.IsFolded {
		c.checkEqual(at, "the reference", their, our)
	} else if collidingObject != nil && collidingObject.Owner != object.Owner {
		c.mistypedFields = append(c.mistypedFields, at)
		return
	}
	if theirs.Ref == "" {
		c.checkEqual(at, "the type", theirs.Type, ours.Type)
	}
	c.compareTypes(at+"[]", theirs.Items, ours.Items)
	c.compareTypes(at+"{}", theirs.AdditionalProperties, ours.AdditionalProperties)
	if pair := [2]string{their, our}; isNamed && !c.isCompared[pair] {
		c.isCompared[pair] = true
		a, b := c.peerSpec.Types[their].ObjectTypeSpec, c.generatedSpec.Types[our].ObjectTypeSpec
		c.compareObjects(their, &a, &b)
		c.checkEqual(their, "TypeScript's requiredness", strings.Join(strings.Fields(string(a.Language["nodejs"])), ""),
			strings.Join(strings.Fields(string(b.Language["nodejs"])), ""))
	}
}

func (c *comparison) compareResources(at string, theirs, ours schema.ResourceSpec) {
	c.compareObjects(at+" outputs", &theirs.ObjectTypeSpec, &ours.ObjectTypeSpec)
	c.compareObjects(at+" inputs", &schema.ObjectTypeSpec{Properties: theirs.InputProperties, Required: theirs.RequiredInputs},
		&schema.ObjectTypeSpec{Properties: ours.InputProperties, Required: ours.RequiredInputs})
	c.compareObjects(at+" state", theirs.StateInputs, ours.StateInputs)
	c.checkEqual(at, "methods", theirs.Methods, ours.Methods)
}

func (c *comparison) compareSpecs() {
	c.checkEqual("package", "name and version", c.peerSpec.Name+c.peerSpec.Version, c.generatedSpec.Name+c.generatedSpec.Version)
	// The plugin was run on OpenTofu's registry, and some dumps name Terraform's.
	_, theirAddress, _ := strings.Cut(string(c.peerSpec.Parameterization.Parameter), "/")
	_, ourAddress, _ := strings.Cut(string(c.generatedSpec.Parameterization.Parameter), "/")
	c.checkEqual("package", "the parameter", theirAddress, ourAddress)
	c.checkEqual("package", "the list of resources", listSortedKeys(c.peerSpec.Resources), listSortedKeys(c.generatedSpec.Resources))
	c.checkEqual("package", "the list of functions", listSortedKeys(c.peerSpec.Functions), listSortedKeys(c.generatedSpec.Functions))
	c.compareObjects("config", &schema.ObjectTypeSpec{Properties: c.peerSpec.Config.Variables, Required: c.peerSpec.Config.Required},
		&schema.ObjectTypeSpec{Properties: c.generatedSpec.Config.Variables, Required: c.generatedSpec.Config.Required})
	c.compareResources("provider", *c.peerSpec.Provider, *c.generatedSpec.Provider)
	for token, their := range c.peerSpec.Resources {
		c.compareResources(token, their, c.generatedSpec.Resources[token])
	}
	for token, their := range c.peerSpec.Functions {
		our := c.generatedSpec.Functions[token]
		c.compareObjects(token+" inputs", their.Inputs, our.Inputs)
		c.compareObjects(token+" outputs", getOutputs(their), getOutputs(our))
		c.checkEqual(token, "positional arguments", their.MultiArgumentInputs, our.MultiArgumentInputs)
		if their.ReturnType != nil && our.ReturnType != nil {
			c.compareTypes(token+" result", their.ReturnType.TypeSpec, our.ReturnType.TypeSpec)
		}
	}
	for token := range c.generatedSpec.Types {
		if _, served := c.peerSpec.Types[token]; !c.objects[token].IsFolded {
			c.checkEqual(token, "served", served, true)
		}
	}
}

func getOutputs(f schema.FunctionSpec) *schema.ObjectTypeSpec {
	if f.ReturnType != nil {
		return f.ReturnType.ObjectTypeSpec
	}
	return f.Outputs
}

func indexObjectsByToken(t *testing.T, dump string) map[string]*pulumi.Object {
	t.Helper()
	source, _, err := schemagen.Load(dump, schemagen.SourceOptions{})
	harness.Must(t, err)
	bound, err := pulumi.Bind(source)
	harness.Must(t, err)
	objects := map[string]*pulumi.Object{}
	for _, object := range bound.Objects {
		if !object.IsDisplaced {
			objects[object.Token] = object
		}
	}
	return objects
}

func TestMatchesThePlugin(t *testing.T) {
	for _, served := range harness.GlobCorpus(t, "bridge/*.json") {
		t.Run(strings.TrimSuffix(filepath.Base(served), ".json"), func(t *testing.T) {
			dump := harness.GetCorpusPath(t, "terraform", filepath.Base(served))
			ours := filepath.Join(harness.Generate(t, dump, "pulumi-schema", t.TempDir()), "schema.json")
			c := comparison{peerSpec: readSpec(t, served), generatedSpec: readSpec(t, ours), objects: indexObjectsByToken(t, dump), isCompared: map[[2]string]bool{}}
			c.compareSpecs()
			t.Logf("compared %d properties in %d of the plugin's %d types", c.propertyCount, len(c.isCompared), len(c.peerSpec.Types))
			if len(c.mistypedFields) > 0 {
				t.Logf("not compared, because the plugin's type is another owner's: %v", sortNames(c.mistypedFields))
			}
			if slices.Sort(c.differences); len(c.differences) > 0 {
				t.Errorf("%d differences:\n%s", len(c.differences), strings.Join(c.differences[:min(40, len(c.differences))], "\n"))
			}
			harness.Run(t, "", harness.BuildPeer(t, "pulumigen"), "bind", ours)
		})
	}
}
