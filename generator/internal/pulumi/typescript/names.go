package typescript

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// FormatTypeName formats the name of a resource, object or enum before any collision is resolved.
// It needs no [TypeScript], so it is cheap.
func FormatTypeName(name string) string {
	return tssyntax.ToIdentifier(casing.UpperFirst(removeHyphens(name)))
}

// FormatFunctionName is like [FormatTypeName], for a function or method.
func FormatFunctionName(name string) string { return tssyntax.ToIdentifier(toTSCamelCase(name)) }

func removeHyphens(name string) string {
	if strings.IndexByte(name, '-') < 0 {
		return name
	}
	parts := strings.Split(name, "-")
	for i := 1; i < len(parts); i++ {
		parts[i] = casing.UpperFirst(parts[i])
	}
	return strings.Join(parts, "")
}

// toTSCamelCase lowers everything before the first lowercase letter, as Pulumi does: "URLMap" becomes "urlmap".
func toTSCamelCase(name string) string {
	name = removeHyphens(name)
	end := strings.IndexFunc(name, unicode.IsLower)
	if end < 0 {
		end = len(name)
	}
	return strings.ToLower(name[:end]) + name[end:]
}

// nameMembers allocates the names that the schema gives before any that is derived from one.
func (ts *TypeScript) nameMembers(m *TSModule) {
	if m == ts.Config {
		m.files.Reserve("vars")
		ts.Variables = map[*pulumi.Property]string{}
		for _, variable := range ts.pkg.Config {
			ts.Variables[variable] = reserveTSName(&m.names, tssyntax.ToIdentifier(variable.Name))
		}
	}
	for _, d := range m.Members {
		switch {
		case d.Resource != nil:
			d.Name = reserveTSName(&m.names, FormatTypeName(d.Resource.Name))
		case d.Function != nil:
			d.Name = reserveTSName(&m.names, FormatFunctionName(d.Function.Name))
		default:
			d.Name = reserveTSName(&m.names, FormatTypeName(d.Enum.Name))
		}
	}
	for _, d := range m.Members {
		if d.Enum != nil {
			continue
		}
		d.File = reserveTSName(&m.files, casing.FileStem(toTSCamelCase(d.Name)))
		if d.Resource != nil {
			d.nameResource(&m.names)
		} else {
			d.nameFunction(&m.names)
		}
	}
}

func (d *TSDecl) nameResource(names *casing.Set) {
	d.Args = names.ReserveUnique(d.Name + "Args")
	if d.Resource.HasState && !d.Resource.IsComponent && !d.Resource.IsProvider {
		d.State = names.ReserveUnique(d.Name + "State")
	}
	if len(d.Resource.Methods) == 0 {
		return
	}
	var members casing.Set
	members.Reserve(inheritedMembers...)
	members.Reserve("id")
	for _, output := range d.Resource.Outputs {
		members.Add(output.Name)
	}
	var types casing.Set
	for _, method := range d.Resource.Methods {
		named, f := TSMethod{Method: method, Name: reserveTSName(&members, toTSCamelCase(method.Name))}, method.Function
		if len(f.Inputs) > 0 {
			named.Args = types.ReserveUnique(FormatTypeName(method.Name + "Args"))
		}
		if hasOutputs(f) || f.Returns != nil && f.Returns.Object != nil {
			named.Result = types.ReserveUnique(FormatTypeName(method.Name + "Result"))
		}
		d.Methods = append(d.Methods, named)
	}
}

// inheritedMembers are the members that a resource class already has.
var inheritedMembers = []string{"constructor", "getProvider", "urn"}

func hasOutputs(f *pulumi.Function) bool { return len(f.Outputs) > 0 || f.EmptyOutputs }

func (d *TSDecl) nameFunction(names *casing.Set) {
	f, stem := d.Function, FormatTypeName(d.Name)
	if hasOutputs(f) {
		d.Result = names.ReserveUnique(stem + "Result")
	}
	if d.Result != "" || f.Returns != nil || f.OutputFormOnly {
		d.Output = names.ReserveUnique(d.Name + "Output")
	}
	if f.Positional {
		var parameters casing.Set
		parameters.Reserve("opts", "undefined")
		for _, input := range f.Inputs {
			d.Parameters = append(d.Parameters, reserveTSName(&parameters, tssyntax.ToIdentifier(input.Name)))
		}
		return
	}
	if len(f.Inputs) > 0 || f.EmptyInputs {
		d.Args = names.ReserveUnique(stem + "Args")
	}
	if len(f.Inputs) > 0 && d.Output != "" {
		d.OutputArgs = names.ReserveUnique(stem + "OutputArgs")
	}
}

func (ts *TypeScript) nameObjects(m *TSModule, withDefaults map[*pulumi.Object]bool) {
	var names casing.Set
	names.Grow(len(m.Objects))
	for _, d := range m.Objects {
		d.Name = reserveTSName(&names, FormatTypeName(d.Object.Name))
	}
	// In the compatibility modes an input takes the bare name, unless a plain form needs it.
	bare := pulumi.IsCompatibilityMode(ts.Settings.Compatibility)
	for _, d := range m.Objects {
		if d.Args = d.Name; d.Forms&TSPlain != 0 || d.Forms&TSInput != 0 && !bare {
			d.Args = names.ReserveUnique(d.Name + "Args")
		}
		if withDefaults[d.Object] {
			d.FillName = m.namespaces.ReserveUnique(toTSCamelCase(d.Name) + "ProvideDefaults")
			if d.FillArgs = d.FillName; d.Args != d.Name {
				d.FillArgs = m.namespaces.ReserveUnique(toTSCamelCase(d.Args) + "ProvideDefaults")
			}
		}
	}
}

func (ts *TypeScript) nameLocals() {
	var taken casing.Set
	ts.Root.Walk(func(m *TSModule) {
		taken.Reserve(strings.Split(m.Namespace, ".")...)
		for _, d := range m.Members {
			taken.Add(d.Name)
			taken.Reserve(d.Parameters...)
		}
	})
	for _, name := range ts.Variables {
		taken.Add(name)
	}
	local := func(name string) string { return reserveTSName(&taken, name) }
	ts.Locals = TSLocals{local("pulumi"), local("utilities"), local("inputs"), local("outputs"), local("enums"), local("layout")}
}

var (
	tsShortValues = map[string]string{
		"": "Empty", "*": "Asterisk", "0": "Zero", "1": "One", "2": "Two", "3": "Three", "4": "Four",
		"5": "Five", "6": "Six", "7": "Seven", "8": "Eight", "9": "Nine",
	}
	underscoresPattern = lazy.Regexp(`__+`)
)

// Constants names the values of an enum.
func (d *TSDecl) Constants() []string {
	var taken casing.Set
	names := make([]string, len(d.Enum.Values))
	for i, member := range d.Enum.Values {
		text := string(member.Value)
		_ = json.Unmarshal([]byte(member.Value), &text) // Any value but a string keeps its JSON form.
		text = cmp.Or(member.Name, text)
		name := tssyntax.ToIdentifier(casing.UpperFirst(cmp.Or(tsShortValues[text], text)))
		if name = underscoresPattern().ReplaceAllString(name, "_"); name[0] == '_' {
			name = d.Name + name
		}
		names[i] = taken.ReserveUnique(name)
	}
	return names
}

// InheritsMember reports whether the class of a resource has a member of that name from its base.
func InheritsMember(r *pulumi.Resource, name string) bool {
	return slices.Contains(inheritedMembers, name) || name == "id" && !r.IsComponent
}
