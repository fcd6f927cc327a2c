package golang

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/model"
)

// toGoTitleCase formats a name as Pulumi's generator does: a hyphen or slash starts a word, and an underscore stays.
func toGoTitleCase(name string) string {
	if name = strings.TrimLeft(name, "$"); strings.ContainsAny(name, "-/") {
		words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '/' })
		for i, word := range words {
			words[i] = casing.UpperFirst(word)
		}
		name = strings.Join(words, "")
	}
	return gosyntax.ToExportedName(name)
}

// suffixWords are what the names of a type's variants end in.
var suffixWords = []string{"Args", "Array", "Input", "Map", "Output", "Ptr"}

// resolveNames gives each declaration the first name for which every derived name is free. The order and
// the alternatives are those of Pulumi's generator, which checks fewer derived names and so can fail to compile.
func (g *Go) resolveNames() {
	resourceTokens, maxTokenLength := casing.Set{IgnoreCase: true}, 0
	for _, r := range g.pkg.Resources {
		// A pin moves a resource out of the way of the type that has its token.
		if r.Owner.Pin(pulumi.PinKey, "") == "" {
			resourceTokens.Add(r.Token)
			maxTokenLength = max(maxTokenLength, len(r.Token))
		}
	}
	// The tokens of nested types are long, and lowering them all is slow.
	isResourceToken := func(token string) bool {
		return utf8.RuneCountInString(token) <= maxTokenLength && resourceTokens.Has(token)
	}
	for _, p := range g.Packages {
		p.names.Words = suffixWords
		p.names.Grow(len(p.Decls))
		for _, d := range p.Decls {
			g.nameDecl(d, isResourceToken)
		}
		// These come last because no type should lose its name to them.
		for _, d := range p.Decls {
			d.CollectionStem = d.reserveName(d.listCollectionNames)
			if r := d.Resource; r != nil && !r.IsProvider && !r.IsComponent {
				d.Exists = p.names.ReserveUnique(d.Name + "Exists")
			} else if d.Enum != nil {
				d.nameConstants()
			}
		}
	}
	for _, variable := range g.pkg.Config {
		g.Getters = append(g.Getters, g.Config.names.ReserveUnique("Get"+toGoTitleCase(variable.Name)))
	}
}

func (g *Go) nameDecl(d *GoDecl, isResourceToken func(string) bool) {
	switch {
	case d.Object != nil && isResourceToken(d.Symbol.Token) && (d.Object.Pin() == "" || d.hasResourceName()):
		d.Name += "Type"
	case d.Enum != nil && "pulumi."+strings.TrimSuffix(d.Name, "Ptr") == g.Type(d.Enum.Elem).FormatLiteral(nil):
		// It needs methods such as ToStringOutput for its underlying type.
		d.Name += "Enum"
	}
	d.Name = d.reserveName(d.listDerivedNames)
	if d.Resource != nil {
		d.nameMethods()
	}
}

func (d *GoDecl) reserveName(derive func(string) []string) string {
	// Only a resource derives names with a prefix.
	if d.Resource == nil && d.Package.names.AddGroup(d.Name, derive("")) {
		return d.Name
	}
	return d.Package.reserveName(d.Name, d.listAlternativeNames, derive)
}

// reserveName takes the derived names of a name, else of one of its alternatives, else of the name with a number.
func (p *GoPackage) reserveName(name string, alternatives func() []string, derive func(string) []string) string {
	take := func(candidate string) bool { return p.names.AddGroup("", derive(candidate)) }
	if take(name) {
		return name
	}
	others := alternatives()
	if i := slices.IndexFunc(others, take); i >= 0 {
		return others[i]
	}
	key := strings.Join(derive(name), " ")
	return name + strconv.Itoa(p.numbers.Next(key, 2, func(number int) bool { return take(name + strconv.Itoa(number)) }))
}

func (d *GoDecl) listAlternativeNames() []string {
	switch {
	case d.Resource != nil:
		return []string{d.Name + "Resource", d.Name + "Res"}
	case d.Object != nil:
		return []string{d.Name + "Type", d.Name + "Typ"}
	case d.Enum != nil:
		return []string{d.Name + "Enum"}
	case strings.HasPrefix(d.Name, "Get"):
		return []string{"Lookup" + d.Name[len("Get"):]}
	case strings.HasPrefix(d.Name, "New"):
		return []string{"Create" + d.Name[len("New"):]}
	}
	return []string{d.Name + "Function"}
}

// Names lists the exported names that start with the declaration's own, apart from an enum's constants.
func (d *GoDecl) Names() []string {
	return append(d.listDerivedNames(d.Name), d.listCollectionNames(d.CollectionStem)...)
}

// listDerivedNames lists the exported names that a declaration would have, apart from its collections.
func (d *GoDecl) listDerivedNames(name string) []string {
	if d.Function != nil {
		return []string{name, name + "Args", name + "Result", name + "Output", name + "OutputArgs", name + "ResultOutput"}
	}
	names := append(make([]string, 0, 7), name)
	if !d.Package.isGeneric {
		names = append(names, name+"Input")
	}
	if !d.Package.isGeneric || d.Enum == nil {
		names = append(names, name+"Output")
	}
	if d.Enum == nil {
		names = append(names, name+"Args")
	}
	if d.HasPointer {
		names = append(names, name+"Ptr", name+"PtrInput", name+"PtrOutput")
	}
	if r := d.Resource; r != nil {
		if names = append(names, "New"+name); !r.IsProvider && !r.IsComponent {
			names = append(names, "Get"+name, name+"State")
		}
	}
	return names
}

func (d *GoDecl) listCollectionNames(stem string) []string {
	names := make([]string, 0, 3*len(d.Collections))
	for _, suffix := range d.Collections {
		names = append(names, stem+suffix, stem+suffix+"Input", stem+suffix+"Output")
	}
	return names
}

func (d *GoDecl) nameMethods() {
	if len(d.Resource.Methods) == 0 {
		return
	}
	var members casing.Set
	for _, field := range d.Members(d.Resource.ReadableOutputs()) {
		members.Add(field.Field)
	}
	for _, method := range d.Resource.Methods {
		name := toGoTitleCase(method.Name)
		if members.Has(name) || d.hasMember(name) {
			name += "Method"
		}
		name = members.ReserveUnique(name)
		types := d.Package.reserveName(d.Name+name,
			func() []string { return []string{d.Name + name + "Method"} },
			func(stem string) []string { return []string{stem + "Args", stem + "Result", stem + "ResultOutput"} })
		d.Methods = append(d.Methods, GoMethod{method, name, types})
	}
}

func (d *GoDecl) nameConstants() {
	for _, value := range d.Enum.Values {
		name := value.Name
		if name == "" && json.Unmarshal([]byte(value.Value), &name) != nil {
			name = string(value.Value)
		}
		if d.Package.isGeneric {
			// Pulumi's generic API repeats the enum's name.
			name = d.Name + formatGoConstantSuffix(name, d.Enum.Elem.Kind)
		}
		d.Constants = append(d.Constants, d.Package.names.ReserveUnique(d.Name+formatGoConstantSuffix(name, d.Enum.Elem.Kind)))
	}
}

var goDigits = strings.Fields("Zero One Two Three Four Five Six Seven Eight Nine")

// formatGoConstantSuffix formats what follows an enum's name in the name of one value.
func formatGoConstantSuffix(name string, kind model.Kind) string {
	switch {
	case name == "":
		return "Empty"
	case name == "*":
		return "Asterisk"
	case len(name) == 1 && '0' <= name[0] && name[0] <= '9':
		return goDigits[name[0]-'0']
	case name[0] == '$':
		return toGoTitleCase(name)
	case name[0] == '-' && kind != model.String:
		name = "_" + name[1:]
	}
	words := strings.Split(strings.TrimSuffix(name, "-"), "-")
	for i, word := range words {
		words[i] = casing.UpperFirst(word)
	}
	name = casing.AddPrefix("_", gosyntax.Sanitize(strings.Join(words, "_")))
	if strings.Contains(name, "_") {
		name = "_" + name
	}
	for strings.Contains(name, "__") {
		name = strings.ReplaceAll(name, "__", "_")
	}
	return name
}
