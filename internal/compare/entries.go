package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// entryCategory selects the rule that evaluates an [entry].
type entryCategory uint8

const (
	settingTopic entryCategory = iota
	textTopic
	exampleTopic
	importTopic
	timeoutTopic
	methodTopic
	// callTopic is something that shapes how an SDK declares an owner or a type.
	callTopic
	nameTopic
	sourceTopic
	// namespaceTopic is a C# or Java name.
	namespaceTopic
	downloadURLTopic
	dependencyTopic
	probingTopic
)

// The entries that rules know by name.
const (
	emptyInputs      = "empty inputs"
	emptyOutputs     = "empty outputs"
	hasState         = "stateInputs"
	parameterization = "parameterization"
	// These two overrule a type's required fields in TypeScript.
	requiredInputs  = "nodejs.requiredInputs"
	requiredOutputs = "nodejs.requiredOutputs"
)

// entry is a fact that is only a name and a text, such as a licence or an example.
type entry struct {
	category    entryCategory
	name, value string
}

type entries []entry

// addEntry leaves out an entry without a value, so that it counts as absent.
func (e *entries) addEntry(topic entryCategory, name, value string) {
	if value != "" {
		*e = append(*e, entry{topic, name, value})
	}
}

func (e *entries) addFlag(topic entryCategory, name string, set bool) {
	if set {
		e.addEntry(topic, name, "true")
	}
}

// addLanguageSettings adds each key of each language's settings, as in "go.importBasePath".
func (e *entries) addLanguageSettings(settings model.Language) {
	for _, language := range slices.Sorted(maps.Keys(settings)) {
		var keys map[string]jsontext.Value
		if json.Unmarshal([]byte(settings[language]), &keys) != nil {
			e.addEntry(settingTopic, language, string(settings[language]))
			continue
		}
		for key, value := range keys {
			name, text, about := language+"."+key, string(value), settingTopic
			_ = json.Unmarshal(value, &text) // Only a string loses its quotes.
			switch {
			case consumersByPackageName[name] != nil:
				about = nameTopic
			case key == "readme" || key == "packageDescription":
				about = textTopic
			case slices.Contains(namespaceSettings, name):
				about = namespaceTopic
			}
			var namespaces map[string]string
			if about == namespaceTopic && json.Unmarshal(value, &namespaces) == nil {
				for module, namespace := range namespaces {
					e.addEntry(about, name+"."+module, namespace)
				}
				continue
			}
			e.addEntry(about, name, text)
		}
	}
}

func (e *entries) addOverlay(overlay model.Overlay) {
	e.addFlag(callTopic, "isOverlay", overlay.Is)
	e.addEntry(settingTopic, "overlaySupportedLanguages", strings.Join(overlay.Languages, ", "))
}

// consumersByPackageName lists the consumers that each name of a package can concern. Their API descriptions report whether it does.
var consumersByPackageName = map[string][]string{
	"name":               diff.Consumers()[1:],
	"go_module":          {diff.PulumiGo, diff.CDKTFGo},
	"npm_name":           {diff.PulumiTypeScript, diff.CDKTFTypeScript},
	"python_name":        {diff.PulumiPython, diff.CDKTFPython},
	"go.importBasePath":  {diff.PulumiGo},
	"go.modulePath":      {diff.PulumiGo},
	"go.rootPackageName": {diff.PulumiGo},
	"nodejs.packageName": {diff.PulumiTypeScript},
	"python.packageName": {diff.PulumiPython},
	"namespace":          {diff.PulumiPython, diff.PulumiTypeScript, diff.PulumiGo},
}

func getPackageEntries(pkg *model.Package, isProbed bool) (e entries) {
	e.addFlag(probingTopic, "probed", isProbed)
	e.addEntry(nameTopic, "name", pkg.Name)
	e.addEntry(nameTopic, "go_module", pkg.Publishing.GoModule)
	e.addEntry(nameTopic, "npm_name", pkg.Publishing.NPMName)
	e.addEntry(nameTopic, "python_name", pkg.Publishing.PythonName)
	e.addEntry(textTopic, "description", pkg.Description)
	e.addEntry(settingTopic, "license", pkg.Publishing.License)
	e.addEntry(settingTopic, "repository", pkg.Publishing.Repository)
	e.addEntry(settingTopic, "plugin_version", pkg.Publishing.PluginVersion)
	e.addEntry(settingTopic, "modules", strings.Join(pkg.Modules, ", "))
	if pkg.Host == model.TerraformHost {
		// The host says only whether Terraform or OpenTofu wrote the dump.
		_, namespace, name := pkg.Address()
		e.addEntry(sourceTopic, "source", strings.ToLower(namespace+"/"+name))
	}
	if own := pkg.Pulumi; own != nil {
		e.addEntry(textTopic, "displayName", own.DisplayName)
		e.addEntry(textTopic, "keywords", strings.Join(own.Keywords, ", "))
		e.addEntry(textTopic, "homepage", own.Homepage)
		e.addEntry(textTopic, "publisher", own.Publisher)
		e.addEntry(textTopic, "attribution", own.Attribution)
		e.addEntry(textTopic, "logoUrl", own.LogoURL)
		e.addEntry(nameTopic, "namespace", own.Namespace)
		e.addEntry(downloadURLTopic, "pluginDownloadURL", own.PluginDownloadURL)
		e.addEntry(settingTopic, "meta.moduleFormat", own.ModuleFormat)
		e.addFlag(settingTopic, "meta.supportPack", own.SupportPack)
		e.addEntry(settingTopic, "allowedPackageNames", strings.Join(own.AllowedPackageNames, ", "))
		e.addLanguageSettings(own.Language)
		versions := map[string][]string{}
		for _, dependency := range pkg.ListDependencies() {
			versions[dependency.Name] = append(versions[dependency.Name], cmp.Or(dependency.Version, "any version"))
		}
		for name, list := range versions {
			e.addEntry(dependencyTopic, name, strings.Join(list, ", "))
		}
		if p := own.Parameterization; p != nil {
			e.addEntry(settingTopic, parameterization, p.BaseName+" "+p.BaseVersion+" "+p.Parameter)
		}
	}
	return e
}

func getOwnerEntries(owner *model.Owner) (e entries) {
	if owner.Signature != nil {
		e.addEntry(textTopic, "summary", owner.Signature.Summary)
	}
	if page := owner.Page; page != nil {
		e.addEntry(textTopic, "category", page.Category)
		e.addEntry(textTopic, "Import", page.Import)
		for _, note := range page.Notes {
			e.addEntry(textTopic, cmp.Or(note.Title, "notes"), note.Text)
		}
		for _, example := range page.Examples {
			e.addEntry(exampleTopic, example.Title, strings.TrimSpace(example.Text+"\n"+example.HCL))
		}
		for _, id := range page.ImportIDs {
			e.addEntry(importTopic, id, id)
		}
		for _, timeout := range page.Timeouts {
			e.addEntry(timeoutTopic, timeout.Operation, timeout.Default)
		}
	}
	if own := owner.Pulumi; own != nil {
		e.addFlag(callTopic, "isComponent", own.Component)
		e.addFlag(callTopic, hasState, own.HasState)
		e.addFlag(callTopic, emptyInputs, own.EmptyInputs)
		e.addFlag(callTopic, emptyOutputs, own.EmptyOutputs)
		e.addFlag(callTopic, "outputs.plain", own.PlainResult)
		e.addFlag(callTopic, "outputFormOnly", own.OutputFormOnly)
		e.addEntry(callTopic, "multiArgumentInputs", strings.Join(own.Positional, ", "))
		e.addEntry(textTopic, "inputs.description", own.InputsDescription)
		e.addEntry(textTopic, "outputs.description", own.OutputsDescription)
		e.addEntry(textTopic, "stateInputs.description", own.StateDescription)
		e.addOverlay(own.Overlay)
		e.addLanguageSettings(own.Language)
		for name, token := range own.Methods {
			e.addEntry(methodTopic, name, token)
		}
	}
	return e
}

// getTypeEntries takes the same type of the other release too.
func getTypeEntries(t, other *model.Type) (e entries) {
	e.addOverlay(t.Named.Overlay)
	e.addLanguageSettings(t.Named.Language)
	// These lists repeat the fields' names, so they are compared only for a field whose Required flag is unchanged.
	for _, list := range []string{requiredInputs, requiredOutputs} {
		var listed []string
		if at := slices.IndexFunc(e, func(e entry) bool { return e.name == list }); at >= 0 && t.Shape != nil {
			_ = json.Unmarshal([]byte(e[at].value), &listed) // What is no list of names lists none.
			e = slices.Delete(e, at, at+1)
		}
		slices.Sort(listed)
		for _, f := range cmp.Or(t.Shape, &model.Shape{}).Fields {
			if counterpart := other.Shape.Field(f.Name); counterpart != nil && counterpart.Required == f.Required {
				_, isListed := slices.BinarySearch(listed, f.Name)
				e.addFlag(callTopic, list+"."+f.Name, isListed || listed == nil && f.Required)
			}
		}
	}
	return e
}

func getFieldEntries(f *model.Field) (e entries) {
	e.addLanguageSettings(getPulumiField(f).Language)
	if d := f.Type.Innermost().Discriminator; d != nil {
		e.addEntry(settingTopic, "discriminator.propertyName", d.Property)
		for value, token := range d.Mapping {
			e.addEntry(settingTopic, "discriminator.mapping."+value, token)
		}
	}
	return e
}

// compareEntries pairs the entries of parent by topic and name.
func (w *walker) compareEntries(parent *pair, before, after entries) {
	if slices.Equal(before, after) {
		return
	}
	order := func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.category, b.category), strings.Compare(a.name, b.name))
	}
	// Titles can repeat, so the entries that did not change leave before the rest are paired.
	before, after = subtractValues(before, after), subtractValues(after, before)
	slices.SortStableFunc(before, order)
	slices.SortStableFunc(after, order)
	mergeJoin(before, after, order, func(a, b entry) {
		p := *parent
		either := cmp.Or(a, b)
		p.level, p.old.isPresent, p.new.isPresent = entryLevel, true, true
		p.old.entry, p.new.entry = entry{either.category, either.name, a.value}, entry{either.category, either.name, b.value}
		w.visit(&p)
	})
}
