package doccomment_test

import (
	"testing"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	pulumigo "github.com/schemagen/schemagen/generator/internal/pulumi/golang"
	pulumipython "github.com/schemagen/schemagen/generator/internal/pulumi/python"
	pulumitypescript "github.com/schemagen/schemagen/generator/internal/pulumi/typescript"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/load/pulumi"
	"github.com/schemagen/schemagen/model"
)

const referenceSchema = `
name: test
provider: {inputProperties: &size {maxSize: {type: integer}}}
types: {"test:index:Disk": {type: object, properties: *size}}
resources: {"test:a/b:Thing": {inputProperties: *size, properties: {disk: {$ref: "#/types/test:index:Disk"}}}}
functions: {"test:index:getThing": {inputs: {properties: *size}, outputs: {properties: *size}}}
`

func TestReferenceMarkersResolveToNames(t *testing.T) {
	pkg, diagnostics := pulumi.ReadYAML("test.yaml", []byte(referenceSchema))
	if err := diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	job, within := &target.Job{Package: pkg}, pkg.Find(model.PulumiFunction, "test:index:getThing")
	for _, c := range []struct {
		language       *target.Target
		text, expected string
	}{
		{pulumipython.Target(), "See {{% ref #/functions/test:index:getThing %}} and {{%ref #/types/test:index:Disk%}}.", "See get_thing and Disk."},
		{pulumipython.Target(), "{{% ref #/types/test:index:Disk/properties/maxSize %}}", "Disk.max_size"},
		{pulumipython.Target(), "{{% ref #/functions/test:index:getThing/outputs/properties/maxSize %}}", "max_size"},
		{pulumitypescript.Target(), "{{% ref #/resources/test:a%2Fb:Thing/inputProperties/maxSize %}}", "a.b.Thing.maxSize"},
		{pulumigo.Target(), "{{% ref #/provider/inputProperties/maxSize %}}", "test.Provider.MaxSize"},
		{nil, "{{% ref #/provider %}} of {{% ref #/resources/test:a%2Fb:Thing %}}", "Provider of test:a/b:Thing"},
		{pulumigo.Target(), "{{% ref /tls/v4.0.0/schema.json#/resources/tls:index:Key/properties/pem %}}", "Key.pem"},
		{pulumigo.Target(), "{{% ref #/types/test:index:Gone/properties/x %}} {{% ref nonsense %}}", "Gone.x nonsense"},
		{pulumigo.Target(), "'{{% ref #/provider %}}'\n'''\n{{% ref #/provider %}}\n'''", "'{{% ref #/provider %}}'\n'''\n{{% ref #/provider %}}\n'''"},
	} {
		if actual := doccomment.New(job, c.language).FormatText(within, replaceBackticks(c.text)); actual != replaceBackticks(c.expected) {
			t.Errorf("got  %q\nexpected %q", actual, c.expected)
		}
	}
}
