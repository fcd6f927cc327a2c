package golang

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/sdkapi"
)

// describer implements [cdktf.Describer].
type describer struct{}

func describeAPI(job *target.Job) (*sdkapi.API, error) {
	pkg, err := job.WholeCDKTF()
	if err != nil {
		return nil, err
	}
	api, named := pkg.DescribeAPI(describer{}, language, gosyntax.Language, cdktf.CDKTF), pkg.ForRuntime(cdktf.CDKTF)
	api.Distribution = named.GoModule()
	api.PublishedNames = []string{named.UnversionedGoModule()}
	return api, nil
}

func (describer) DescribeInput(_ cdktf.Runtime, m *cdktf.Member) *sdkapi.Slot {
	goType := m.Type.GoType()
	return &sdkapi.Slot{Type: goType, RequiredType: goType, Sample: formatSample(m.Type)}
}

func (describer) DescribeOutput(_ cdktf.Runtime, m *cdktf.Member) *sdkapi.Slot {
	goType := formatGetterType(m)
	return &sdkapi.Slot{Type: goType, RequiredType: goType}
}

var scalarSamples = map[cdktf.Kind]string{
	cdktf.Any: "...", cdktf.String: `jsii.String("...")`, cdktf.Number: "jsii.Number(1)", cdktf.Bool: "jsii.Bool(true)",
}

func formatSample(t *cdktf.Type) string {
	if sample, isScalar := scalarSamples[t.Kind]; isScalar {
		return sample
	}
	return "&" + strings.TrimPrefix(t.GoLiteralType(""), "*") + "{...}"
}

func (describer) DeclareStruct(_ cdktf.Runtime, c *cdktf.Class, s *cdktf.Struct) []sdkapi.Declaration {
	inputs := sdkapi.NewType(s.Name)
	inputs.Members = make([]sdkapi.Declaration, 0, len(s.Members))
	for m := range s.IterateInputs {
		inputs.Members = append(inputs.Members, sdkapi.Declaration{Kind: sdkapi.Input, Name: m.Name(language), Type: m.Type.GoType(), Source: m.Field})
	}
	declarations := []sdkapi.Declaration{inputs}
	if s == c.Config {
		return append(declarations, declareClass(buildConstructClass(c))...)
	}
	for _, wrapper := range listWrappers(s) {
		declarations = append(declarations, declareClass(wrapper)...)
	}
	return declarations
}

func declareClass(c *class) []sdkapi.Declaration {
	declared := sdkapi.NewType(c.name)
	declared.Members = make([]sdkapi.Declaration, 0, len(c.methods))
	for _, m := range c.methods {
		function := sdkapi.NewFunction(m.name, m.result, declareParameters(m.parameter)...)
		if m.member != nil {
			function.Source = m.member.Field
		}
		declared.Members = append(declared.Members, function)
	}
	return []sdkapi.Declaration{declared, declareNewFunction(c.name, c.parameters)}
}

func (describer) DeclareConstructor(_ cdktf.Runtime, c *cdktf.Class) sdkapi.Declaration {
	return declareNewFunction(c.Name, formatConstructParameters(c))
}

func declareNewFunction(className, parameters string) sdkapi.Declaration {
	return sdkapi.NewFunction("New"+className, className, declareParameters(parameters)...)
}

// declareParameters splits a list such as "id *string, config *Config".
func declareParameters(list string) (parameters []sdkapi.Declaration) {
	for parameter := range strings.SplitSeq(list, ", ") {
		if name, typ, found := strings.Cut(parameter, " "); found {
			parameters = append(parameters, sdkapi.NewParameter(name, typ, false))
		}
	}
	return parameters
}

// DeclareMethod is never called: the cdktf runtime has no provider functions.
func (describer) DeclareMethod(*cdktf.Method) sdkapi.Declaration { return sdkapi.Declaration{} }
