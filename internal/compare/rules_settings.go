package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// settingLabels specifies what a setting is, as the subject of a sentence. Any other setting is called by its key.
var settingLabels = map[string]string{
	"name":               "The package's name",
	"go_module":          "The Go module's path",
	"go.importBasePath":  "The Go import path",
	"go.modulePath":      "The Go module's path",
	"go.rootPackageName": "The name of the root Go package",
	"npm_name":           "The npm package's name",
	"nodejs.packageName": "The npm package's name",
	"python_name":        "The Python package's name",
	"python.packageName": "The Python package's name",
	"namespace":          "The package's namespace",
	"license":            "The licence",
	"repository":         "The source repository",
	"plugin_version":     "The version of Pulumi's Terraform plugin",
	"modules":            "The list of SDK modules",
	"pluginDownloadURL":  "The plugin's download URL",

	"python.pythonRequires":     "The required Python version",
	"python.requires":           "The list of Python dependencies",
	"python.inputTypes":         "The form of Python input types",
	"nodejs.dependencies":       "The list of npm dependencies",
	"nodejs.devDependencies":    "The list of npm development dependencies",
	"csharp.packageReferences":  "The list of NuGet dependencies",
	"java.dependencies":         "The list of Java dependencies",
	"multiArgumentInputs":       "The order of positional arguments",
	"overlaySupportedLanguages": "The list of languages with a hand-written version",
}

// flagDescriptions completes a sentence about the owner or type when a flag is set, and when it is cleared.
var flagDescriptions = map[string]struct{ set, cleared string }{
	"isComponent":    {"is now a component", "is no longer a component"},
	"isOverlay":      {"is now hand-written in each SDK", "is no longer hand-written in each SDK"},
	hasState:         {"can now be looked up by its state", "can no longer be looked up by its state"},
	emptyInputs:      {"now takes an empty set of arguments", "no longer takes an empty set of arguments"},
	emptyOutputs:     {"now returns an empty result", "no longer returns an empty result"},
	"outputs.plain":  {"now returns a plain value", "no longer returns a plain value"},
	"outputFormOnly": {"now has only the form that returns an output", "now also has a form that returns a plain result"},

	"go.generateResourceContainerTypes": {"now has array and map types for resources in Go", "no longer has array and map types for resources in Go"},
	"go.disableObjectDefaults":          {"no longer applies the defaults of object types in Go", "now applies the defaults of object types in Go"},
}

func evaluateSettingChanged(p *pair, name, before, after string) *finding {
	if meaning, isFlag := flagDescriptions[name]; isFlag && (before == "true") != (after == "true") {
		if after == "true" {
			return p.newFinding(diff.Compatible, p.getExistenceConcerns(), "%s.", meaning.set)
		}
		return p.newFinding(diff.Compatible, p.getExistenceConcerns(), "%s.", meaning.cleared)
	}
	subject := cmp.Or(settingLabels[name], "The setting "+diff.Code(name))
	if p.old.getRootAddress() != packagePath {
		subject += " of " + p.formatObject()
	}
	f := newFinding(diff.Compatible, p.getExistenceConcerns(), "%s %s.", subject, describeValueChange(before, after))
	if name == "python.pythonRequires" && after != "" {
		f.Severity = diff.Risky
		f.withUpgrade("Check that your version of Python is still supported.")
	}
	// The plugin's version and parameter follow each release, and its name does not.
	if oldPlugin, _, _ := strings.Cut(before, " "); name == parameterization && (after == "" || !strings.HasPrefix(after, oldPlugin+" ")) {
		f.Severity = diff.Risky
		f.withUpgrade("Read the preview: another plugin now manages existing resources.")
	}
	return f
}

func describeValueChange(before, after string) string {
	switch {
	case before == "":
		return "is now " + diff.Code(after)
	case after == "":
		return "is no longer " + diff.Code(before)
	}
	return "changed from " + diff.Code(before) + " to " + diff.Code(after)
}

func evaluateDownloadURLChanged(p *pair, name, before, after string) *finding {
	f := evaluateSettingChanged(p, name, before, after)
	switch {
	case after == "":
		f.Message = "The plugin is no longer downloaded from " + diff.Code(before) + "."
		f.withAllConsumersBroken("no longer says where its plugin is").withUpgrade("Install the plugin yourself, or set %s on each resource.", diff.Code("pluginDownloadURL"))
	case before != "":
		f.Severity = diff.Risky
		f.withUpgrade("Check that you trust the new address, and that your deployments can reach it.")
	}
	return f
}

func evaluateDependencyChanged(p *pair, name, before, after string) *finding {
	f := newFinding(diff.Compatible, diff.Whole, "The dependency on %s %s.", diff.Code(name), describeValueChange(before, after))
	switch {
	case before == "":
		f.Message = "The package now depends on " + diff.Code(name+" "+after) + "."
	case after == "":
		f.Message = "The package no longer depends on " + diff.Code(name) + "."
	case len(subtractValues(listMajorVersions(before), listMajorVersions(after))) > 0:
		f.Severity = diff.Risky
		f.withUpgrade("Upgrade %s to %s too, following its own release notes.", diff.Code(name), diff.Code(after))
		if slices.ContainsFunc(p.old.pkg.ListExternalReferences(), func(t *model.Type) bool { return t.Package.Name == name }) {
			f.withAllConsumersBroken("takes and returns the types of " + diff.Code(name+" "+after))
		}
	}
	return f
}

func listMajorVersions(versions string) (majors []string) {
	for version := range strings.SplitSeq(versions, ", ") {
		majors = append(majors, model.PackageRef{Version: version}.MajorVersion())
	}
	return majors
}

// The consumers whose SDKs come from Pulumi's own generator.
const (
	pulumiCSharp = "pulumi-csharp"
	pulumiJava   = "pulumi-java"
)

// The settings that map each module to a namespace. Each key is an entry of its own.
const (
	csharpNamespaces = "csharp.namespaces"
	javaPackages     = "java.packages"
)

var namespaceSettings = []string{"csharp.rootNamespace", "csharp.name", "java.basePackage", csharpNamespaces, javaPackages}

func evaluateNamespaceChanged(p *pair, name, before, after string) *finding {
	consumer, subject, implicit := pulumiCSharp, "The root C# namespace", "Pulumi"
	csharpModule, isCSharpModule := strings.CutPrefix(name, csharpNamespaces+".")
	javaModule, isJavaModule := strings.CutPrefix(name, javaPackages+".")
	isPublished := true
	switch {
	case isCSharpModule:
		subject, implicit = "The C# namespace of "+diff.Code(csharpModule), casing.UpperFirst(csharpModule)
		isPublished = hasModule(p.old.pkg, csharpModule) && hasModule(p.new.pkg, csharpModule)
	case isJavaModule:
		consumer, subject, implicit = pulumiJava, "The Java package of "+diff.Code(javaModule), javaModule
		isPublished = hasModule(p.old.pkg, javaModule) && hasModule(p.new.pkg, javaModule)
	case name == "java.basePackage":
		consumer, subject, implicit = pulumiJava, "The base Java package", "com.pulumi"
	case name == "csharp.name":
		subject, implicit = "The C# name of "+p.formatObject(), casing.UpperFirst(p.old.getAddress()[strings.LastIndexAny(p.old.getAddress(), ":.")+1:])
	}
	oldName, newName := cmp.Or(before, implicit), cmp.Or(after, implicit)
	if !isPublished || oldName == newName {
		return newFinding(diff.Compatible, 0, "%s %s.", subject, describeValueChange(before, after))
	}
	f := newFinding(diff.Breaking, p.getExistenceConcerns(), "%s %s.", subject, describeValueChange(oldName, newName))
	f.Breaks = []string{consumer}
	f.Verdicts = []diff.Verdict{{Consumer: consumer, Symbol: oldName, Effect: "is renamed to " + diff.Code(newName)}}
	return f.withUpgrade("Write %s wherever your code has %s.", diff.Code(newName), diff.Code(oldName))
}

// hasModule reports whether module is the package itself, or has an owner or a type.
func hasModule(pkg *model.Package, module string) bool {
	prefix := pkg.ProviderName + ":" + module
	isInModule := func(token string) bool {
		rest, found := strings.CutPrefix(token, prefix)
		return found && (strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "/"))
	}
	return module == pkg.ProviderName || slices.ContainsFunc(pkg.Owners, func(owner *model.Owner) bool { return isInModule(owner.Name) }) ||
		slices.ContainsFunc(pkg.Types, func(t *model.Type) bool { return isInModule(t.Token) })
}
