package python

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/internal/xslices"
)

// FormatName formats a wire name in snake case as Pulumi's SDKs do. An acronym keeps its digits
// and its plural ("podIPs" is "pod_ips"), and Python 2's keywords still count.
func FormatName(wire string) string {
	wire = casing.ASCII(wire)
	var buf [96]byte
	snake, capitals := buf[:0], 0
	for i := range len(wire) {
		c := wire[i]
		if !isCapital(c) {
			if capitals > 1 && c != 's' && (c < '0' || c > '9') {
				snake = slices.Insert(snake, len(snake)-1, '_')
			}
			snake, capitals = append(snake, c), 0
			continue
		}
		if capitals == 0 && i > 0 {
			snake = append(snake, '_')
		}
		snake, capitals = append(snake, c-'A'+'a'), capitals+1
	}
	name := wire
	if string(snake) != wire {
		name = string(snake)
	}
	if name == "exec" || name == "print" {
		return name + "_"
	}
	if name == "" || name[0] < 'a' || pysyntax.IsKeyword(name) {
		name = pysyntax.ToIdentifier(name)
	}
	if name[0] == '_' && slices.Contains(pythonPrivateNames, name) {
		return name + "_"
	}
	return name
}

func isCapital(c byte) bool { return c >= 'A' && c <= 'Z' }

// pythonPrivateNames are what a generated file imports, and what a resource keeps for itself.
var pythonPrivateNames = []string{
	"_builtins", "_utilities", "_inputs", "_outputs", "_enums", "_pulumi", "_overload", "_internal_init",
	"_name", "_type", "_aliases", "_protect", "_provider", "_providers", "_transformations", "_version",
	"_plugin_download_url", "_translate_property", "_remote", "_get_providers",
}

// pythonResourceMembers are what every resource has from the runtime.
var pythonResourceMembers = []string{
	"get_provider", "translate_input_property", "translate_output_property", "register_outputs",
	"pulumi_resource_type", "pulumi_resource_name", "pulumi_type",
}

func formatPythonClass(name string) string {
	if strings.Contains(name, "-") {
		name = strings.ReplaceAll(pulumi.ToTitleCase(name), "-", "")
	}
	return pysyntax.ToIdentifier(casing.AddPrefix("Type", casing.UpperFirst(strings.TrimLeft(casing.ASCII(name), "_"))))
}

// FieldNames names the properties that share a class. It holds only those whose [FormatName] is taken.
type FieldNames map[string]string

// Name returns a property's name as an attribute, as a key of a TypedDict, and as an argument of a class.
func (fields FieldNames) Name(p *pulumi.Property) string {
	if name, ok := fields[p.Name]; ok {
		return name
	}
	return FormatName(p.Name)
}

// Argument returns a property's name as an argument of a resource's constructor, beside resource_name and opts.
func (fields FieldNames) Argument(p *pulumi.Property) string {
	name := fields.Name(p)
	if name == "resource_name" || name == "opts" {
		return name + "_"
	}
	return name
}

// NameResourceFields names the properties of a resource in all its views.
func NameResourceFields(r *pulumi.Resource) FieldNames {
	return namePythonFields(listPythonReserved(r), r.Inputs, r.Outputs, r.State)
}

var (
	resourceReserved = slices.Concat([]string{"resource_name_", "opts_", "id_"}, pythonResourceMembers)
	providerReserved = slices.Concat([]string{"package"}, resourceReserved)
)

func listPythonReserved(r *pulumi.Resource) []string {
	if r.IsProvider {
		return providerReserved
	}
	return resourceReserved
}

// NameFunctionFields names the inputs and outputs of a function or method.
func NameFunctionFields(f *pulumi.Function) FieldNames {
	result, _ := f.Result()
	return namePythonFields([]string{"opts"}, f.Inputs, result)
}

// NameObjectFields names the properties of an object.
func NameObjectFields(o *pulumi.Object) FieldNames { return namePythonFields(nil, o.Properties) }

// NameConfigFields names the configuration variables.
func NameConfigFields(p *pulumi.Package) FieldNames {
	return namePythonFields([]string{"outputs"}, p.Config)
}

func namePythonFields(reserved []string, views ...[]*pulumi.Property) FieldNames {
	// Names in regular camel case cannot collide, and most classes have no others.
	mayClash := func(p *pulumi.Property) bool {
		return !isRegularCamel(p.Name) || slices.ContainsFunc(reserved, func(name string) bool { return hasPythonName(p.Name, name) })
	}
	if !slices.ContainsFunc(views, func(view []*pulumi.Property) bool { return slices.ContainsFunc(view, mayClash) }) {
		return nil
	}
	wireNames := xslices.Map(slices.Concat(views...), func(p *pulumi.Property) string { return p.Name })
	slices.Sort(wireNames)
	var taken casing.Set
	taken.Reserve(reserved...)
	wireNames = slices.DeleteFunc(slices.Compact(wireNames), func(wire string) bool { return isRegularCamel(wire) && taken.Add(FormatName(wire)) })
	wireNames = slices.DeleteFunc(wireNames, func(wire string) bool { return taken.Add(FormatName(wire)) })
	fields := FieldNames{}
	for _, wire := range wireNames {
		fields[wire] = reserveWithUnderscores(&taken, FormatName(wire))
	}
	return fields
}

func isRegularCamel(wire string) bool {
	for i := range len(wire) {
		c := wire[i]
		if (c < 'a' || c > 'z') && (i == 0 || (c < '0' || c > '9') && (!isCapital(c) || isCapital(wire[i-1]))) {
			return false
		}
	}
	return wire != ""
}

// hasPythonName reports whether a wire name in regular camel case has that Python name.
func hasPythonName(wire, name string) bool {
	return wire[0] == name[0] && len(wire)+strings.Count(name, "_") == len(name) && FormatName(wire) == name
}

// NameEnumMembers returns the names of an enum's values, in their order.
func NameEnumMembers(e *pulumi.Enum) []string {
	var taken casing.Set
	names := make([]string, len(e.Values))
	for i, value := range e.Values {
		word := cmp.Or(value.Name, pysyntax.FormatText(value.Value), "empty")
		if word == "*" {
			word = "asterisk"
		} else if len(word) == 1 && word[0] >= '0' && word[0] <= '9' {
			word = pulumi.DigitWords[word[0]-'0']
		}
		name := FormatName(word)
		if name[0] == '_' {
			name = FormatName(formatPythonClass(e.Name)) + name
		}
		for strings.Contains(name, "__") {
			name = strings.ReplaceAll(name, "__", "_")
		}
		names[i] = reserveWithUnderscores(&taken, strings.ToUpper(name))
	}
	return names
}

// MethodNames is how a resource's class formats a method and the class of its result.
type MethodNames struct{ Name, Result string }

// NameResourceMethods names a resource's own methods in their order, and then its get and exists.
// A property keeps its name against them all.
func NameResourceMethods(r *pulumi.Resource) (methods []MethodNames, get, exists string) {
	var taken casing.Set
	fields := NameResourceFields(r)
	for _, p := range r.Outputs {
		if len(r.Methods) > 0 || strings.EqualFold(p.Name, "get") || strings.EqualFold(p.Name, "exists") {
			taken.Add(fields.Name(p))
		}
	}
	taken.Reserve(listPythonReserved(r)...)
	taken.Reserve("id", "urn")
	for _, m := range r.Methods {
		methods = append(methods, MethodNames{reserveWithUnderscores(&taken, FormatName(m.Name)), taken.ReserveUnique(formatPythonClass(m.Name) + "Result")})
	}
	return methods, reserveWithUnderscores(&taken, "get"), reserveWithUnderscores(&taken, "exists")
}
