package site

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// findSymbol returns the symbol of an owner, or nil.
func (l *language) findSymbol(owner *model.Owner) *sdkapi.Symbol {
	if l.api == nil {
		return nil
	}
	return l.api.FindOwner(owner)
}

// findType returns the symbol of a named type, or nil.
func (l *language) findType(t *model.Type) *sdkapi.Symbol {
	if l.api == nil {
		return nil
	}
	return l.api.FindType(t.Token)
}

// getTypeName returns the name of a named type in the language.
func (l *language) getTypeName(t *model.Type) string {
	if symbol := l.findType(t); symbol != nil && symbol.QualifiedName() != symbol.Module {
		return strings.TrimPrefix(symbol.QualifiedOutputs(), symbol.Module)
	}
	return t.Token[strings.LastIndexByte(t.Token, ':')+1:]
}

type codeBlock struct{ syntax, code string }

// writeCode prints the code block of each language.
func (w *writer) writeCode(format func(*language) codeBlock) {
	w.writeVariants("div", w.appendVersions(nil, format), func(block codeBlock) { w.Buf = appendCode(w.Buf, block.syntax, block.code) })
}

var installCommands = map[string]string{"typescript": "npm install ", "python": "pip install ", "go": "go get "}

func (w *writer) writeInstallation() {
	w.writeSection("install", "Installation")
	w.writeCode(func(l *language) codeBlock {
		switch {
		case l.api != nil:
			return codeBlock{"sh", installCommands[l.sdk.Language.Name] + l.api.Distribution}
		case w.Package.Host == model.PulumiHost:
			return codeBlock{"sh", "pulumi package add " + w.Package.Name}
		}
		host, namespace, name := w.Package.Address()
		source := strings.TrimPrefix(host+"/"+namespace+"/"+name, "registry.terraform.io/")
		return codeBlock{"terraform", "terraform {\n  required_providers {\n    " + w.Package.ProviderName + ` = { source = "` + source + "\" }\n  }\n}"}
	})
}

// writeSignatures prints how each language constructs or calls the owner, and links to the related pages.
func (w *writer) writeSignatures() {
	w.writeSection("usage", "Usage")
	w.writeCode(func(l *language) codeBlock {
		if l.api == nil {
			return formatSourceUsage(w.Package, w.page.Owner)
		}
		signatures := listSignatures(l, w.page.Owner)
		for _, page := range w.page.RelatedPages {
			if w.page.Owner.Kind == model.Resource {
				signatures = append(signatures, listSignatures(l, page.Owner)...)
			}
		}
		if len(signatures) == 0 {
			return codeBlock{}
		}
		return codeBlock{l.sdk.Language.Name, strings.Join(signatures, "\n\n")}
	})
	for _, page := range w.page.RelatedPages {
		w.writePageLink(page)
	}
}

func (w *writer) writePageLink(page *reference.Page) {
	w.Put(`<a class="listed" href="`, w.page.Root(), page.Path, `.html">`)
	w.writeNames(func(l *language) string { return getTitle(l, page) })
	w.End(" <small>", page.Kind(), "</small></a>")
}

var blockKeywords = map[model.OwnerKind]string{
	model.Resource: "resource", model.DataSource: "data", model.Ephemeral: "ephemeral", model.Action: "action", model.ListResource: "list",
}

// formatSourceUsage returns the owner's block header or, in a Pulumi package, its token.
func formatSourceUsage(pkg *model.Package, owner *model.Owner) codeBlock {
	switch {
	case owner.Kind == model.Provider && pkg.Host == model.PulumiHost:
		return codeBlock{code: "pulumi:providers:" + pkg.Name}
	case owner.Kind == model.Provider:
		return codeBlock{"terraform", `provider "` + pkg.ProviderName + `" { … }`}
	case pkg.Host == model.TerraformHost && blockKeywords[owner.Kind] != "":
		return codeBlock{"terraform", blockKeywords[owner.Kind] + ` "` + owner.Name + `" "name" { … }`}
	}
	return codeBlock{code: owner.Name}
}

func listSignatures(l *language, owner *model.Owner) []string {
	symbol := l.findSymbol(owner)
	if symbol == nil {
		return nil
	}
	return formatSignatures(l, symbol, symbol.ListSignatures())
}

// formatSignatures omits CDKTF's accessors and serialisers, of which there are several for each field.
func formatSignatures(l *language, symbol *sdkapi.Symbol, declarations []sdkapi.Declaration) (signatures []string) {
	for _, declaration := range declarations {
		// A Go SDK can repeat a declaration in other packages.
		if declaration.Module != declarations[0].Module {
			continue
		}
		if declaration.Kind == sdkapi.Function && !strings.HasSuffix(declaration.Name, "Terraform") {
			signatures = append(signatures, formatSignature(l, "", declaration))
		}
		if declaration.Kind != sdkapi.Type || declaration.Name != symbol.Self {
			continue
		}
		for _, member := range declaration.Members {
			if member.Kind == sdkapi.Function && member.Source == nil && l.sdk.Language.Name != "go" {
				signatures = append(signatures, formatSignature(l, declaration.Name, member))
			}
		}
	}
	return signatures
}

// pythonRuntimeParameters are the leading parameters that every class of a runtime has, and that declarations omit.
var pythonRuntimeParameters = map[struct{ runtime, method string }][]string{
	{"pulumi", "__init__"}: {"resource_name"},
	{"pulumi", "get"}:      {"resource_name", "id"},
	{"pulumi", "exists"}:   {"id"},
}

// formatSignature formats a function, or a method of class. Keywords have no types, which the page's fields show.
func formatSignature(l *language, class string, function sdkapi.Declaration) string {
	syntax := l.sdk.Language.Name
	var parameters []string
	if syntax == "python" {
		parameters = slices.Clone(pythonRuntimeParameters[struct{ runtime, method string }{l.api.Runtime, function.Name}])
	}
	parameters = slices.Grow(parameters, len(function.Members))
	for _, parameter := range function.Members {
		parameters = append(parameters, formatParameter(syntax, parameter))
	}
	name, result := function.Name, function.Type
	switch {
	case name == "constructor":
		name = "new " + class
	case name == "__init__":
		name, result = class, ""
	case class != "":
		name = class + "." + name
	}
	if result != "" {
		result = resultSeparators[syntax] + result
	}
	return name + "(" + strings.Join(parameters, ", ") + ")" + result
}

var resultSeparators = map[string]string{"typescript": ": ", "python": " -> ", "go": " "}

func formatParameter(syntax string, parameter sdkapi.Declaration) string {
	switch {
	case parameter.Kind == sdkapi.Keyword:
		return parameter.Name + "=…"
	case syntax == "go":
		return parameter.Name + " " + parameter.Type
	case syntax == "typescript" && parameter.Optional:
		return parameter.Name + "?: " + parameter.Type
	}
	return parameter.Name + ": " + parameter.Type
}
