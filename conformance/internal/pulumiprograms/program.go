package pulumiprograms

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// SecretPrefix starts every string that the schema or the program declares secret.
const SecretPrefix = "secret-"

const anyReference = "pulumi.json#/Any"

type stepKind int

const (
	createStep stepKind = iota
	getStep
	existsStep
	invokeStep
	invokeOutputStep
	// callStep calls a method of the resource that the preceding step creates.
	callStep
)

// step is one statement. Its member is the class, function or method.
type step struct {
	kind         stepKind
	name, member string
	arguments    []member
	// positional orders the arguments of a function that takes them separately.
	positional []string
	// receiver is the class of a method, and usesArgsClass picks one of Python's two constructors.
	receiver      string
	usesArgsClass bool
}

type valueKind int

const (
	scalarValue valueKind = iota
	enumValue
	listValue
	mapValue
	objectValue
)

type wrapper int

const (
	noWrapper wrapper = iota
	outputWrapper
	secretWrapper
	// dependencyWrapper is an output that depends on another resource.
	dependencyWrapper
)

// value is an expression. Its typeName is that of the innermost scalar, enum or object.
type value struct {
	kind     valueKind
	typeName string
	// element is the kind of a collection's elements.
	element valueKind
	scalar  any
	members []member
	wrapper wrapper
	// isUntyped marks a value of a union or of any type, and isDict an object that Python writes as a dict.
	isUntyped, isDict bool
}

type member struct {
	name       string
	value      value
	isRequired bool
}

// Program is a list of calls into one SDK, which prints in each language.
type Program struct {
	steps []step
	// isBridged marks the SDK of a Terraform provider, which has one input class for each type.
	isBridged bool
}

type programGenerator struct {
	random
	spec *schema.PackageSpec
}

// valueContext specifies what the position of a value allows.
type valueContext struct {
	// isPlain forbids outputs. isSecret indicates that the schema declares the position secret.
	isPlain, isSecret bool
	// isTranslated indicates that Pulumi's Python SDK translates the keys of a dict.
	isTranslated bool
	// hasOnlySimpleOutputs forbids secrets and dependencies in the arguments of a function that
	// may have defaults. Pulumi's Go SDK then sends no arguments at all.
	hasOnlySimpleOutputs bool
}

// NewProgram returns a program that uses every resource, method and function of a schema in each round.
func NewProgram(spec *schema.PackageSpec, seed uint64, roundCount int) *Program {
	g, program := &programGenerator{newRandom(seed), spec}, &Program{isBridged: spec.Parameterization != nil}
	resources := maps.Clone(spec.Resources)
	resources["::Provider"] = *spec.Provider
	for range roundCount {
		for _, token := range sortKeys(resources) {
			program.steps = append(program.steps, g.newResourceSteps(getTokenName(token), resources[token])...)
		}
		for _, token := range sortKeys(spec.Functions) {
			if function := spec.Functions[token]; !isMethod(function) {
				kind := pickElement(g.random, invokeStep, invokeOutputStep)
				context := valueContext{isPlain: kind == invokeStep, hasOnlySimpleOutputs: !program.isBridged}
				arguments := g.newMembers(function.Inputs.Properties, function.Inputs.Required, context)
				program.steps = append(program.steps, step{kind: kind, member: getTokenName(token), arguments: arguments, positional: function.MultiArgumentInputs})
			}
		}
	}
	for i := range program.steps {
		program.steps[i].name = "step" + strconv.Itoa(i)
	}
	return program
}

func isMethod(function schema.FunctionSpec) bool {
	_, hasReceiver := function.Inputs.Properties["__self__"]
	return hasReceiver
}

func getTokenName(token string) string { return token[strings.LastIndexByte(token, ':')+1:] }

func (g *programGenerator) newResourceSteps(class string, resource schema.ResourceSpec) []step {
	context := valueContext{isTranslated: class != "Provider"}
	arguments := g.newMembers(resource.InputProperties, resource.RequiredInputs, context)
	steps := []step{{kind: createStep, member: class, arguments: arguments, usesArgsClass: g.generateBool(3)}}
	for _, name := range sortKeys(resource.Methods) {
		inputs := g.spec.Functions[resource.Methods[name]].Inputs
		properties := maps.Clone(inputs.Properties)
		delete(properties, "__self__")
		steps = append(steps, step{kind: callStep, member: name, receiver: class, arguments: g.newMembers(properties, inputs.Required, valueContext{})})
	}
	if resource.StateInputs != nil {
		kind := pickElement(g.random, getStep, existsStep)
		steps = append(steps, step{kind: kind, member: class, arguments: g.newMembers(resource.StateInputs.Properties, nil, valueContext{isTranslated: kind == getStep})})
	}
	return steps
}

func (g *programGenerator) newMembers(properties map[string]schema.PropertySpec, required []string, context valueContext) (members []member) {
	for _, name := range sortKeys(properties) {
		property, isRequired := properties[name], slices.Contains(required, name)
		if !isRequired && g.generateBool(2) {
			continue
		}
		propertyContext := context
		propertyContext.isSecret = context.isSecret || property.Secret
		created := value{typeName: "string", scalar: property.Const}
		if property.Const == nil {
			created = g.newValue(property.TypeSpec, propertyContext)
		}
		members = append(members, member{name, created, isRequired})
	}
	return members
}

func (g *programGenerator) newValue(t schema.TypeSpec, context valueContext) value {
	chosenWrapper := noWrapper
	if !context.isPlain && g.generateBool(4) {
		chosenWrapper = pickElement(g.random, outputWrapper, secretWrapper, dependencyWrapper)
		if context.hasOnlySimpleOutputs {
			chosenWrapper = outputWrapper
		}
		context.isSecret = context.isSecret || chosenWrapper == secretWrapper
	}
	created := g.newLiteral(t, context)
	created.wrapper = chosenWrapper
	return created
}

func (g *programGenerator) newLiteral(t schema.TypeSpec, context valueContext) value {
	named, isNamed := g.spec.Types[strings.TrimPrefix(t.Ref, "#/types/")]
	switch {
	case t.Ref == anyReference || t.OneOf != nil:
		created := g.newLiteral(schema.TypeSpec{Type: pickElement(g.random, "string", "integer")}, context)
		created.isUntyped = true
		return created
	case isNamed && named.Enum != nil:
		return value{kind: enumValue, typeName: getTokenName(t.Ref), scalar: pickElement(g.random, named.Enum...).Value}
	case isNamed:
		members := g.newMembers(named.Properties, named.Required, context)
		return value{kind: objectValue, typeName: capitalizeWord(getTokenName(t.Ref)), members: members, isDict: context.isTranslated && g.generateBool(2)}
	case t.Items != nil:
		return g.newCollection(listValue, *t.Items, context)
	case t.AdditionalProperties != nil:
		return g.newCollection(mapValue, *t.AdditionalProperties, context)
	case context.isSecret:
		// Pulumi's TypeScript SDK drops a secret input that is falsy.
		return value{typeName: t.Type, scalar: map[string]any{"string": SecretPrefix + strconv.Itoa(g.IntN(1000)), "integer": 5, "number": 5.5, "boolean": true}[t.Type]}
	}
	return value{typeName: t.Type, scalar: g.newScalar(t.Type)}
}

func (g *programGenerator) newCollection(kind valueKind, element schema.TypeSpec, context valueContext) value {
	sample := g.newLiteral(element, context)
	created := value{kind: kind, typeName: sample.typeName, element: sample.kind}
	for _, key := range []string{"max_size", "zoneId", "a.b"}[:g.IntN(4)] {
		created.members = append(created.members, member{key, g.newValue(element, context), true})
	}
	return created
}

// joinMembers formats each member, and separates them with commas.
func joinMembers(members []member, format func(member) string) string {
	formatted := make([]string, len(members))
	for i, m := range members {
		formatted[i] = format(m)
	}
	return strings.Join(formatted, ", ")
}

// joinPositional formats a step's arguments in order, with the literal null for those that it omits.
func (s step) joinPositional(null string, format func(member) string) string {
	formatted := make([]string, len(s.positional))
	for i, name := range s.positional {
		formatted[i] = null
		if index := slices.IndexFunc(s.arguments, func(m member) bool { return m.name == name }); index >= 0 {
			formatted[i] = format(s.arguments[index])
		}
	}
	return strings.Join(formatted, ", ")
}
