// Package pagetemplate finds and renders the templates and examples of a repository laid out for terraform-plugin-docs.
package pagetemplate

import (
	"path"
	"strings"
	"text/template"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

// Repository gives access to files by their paths from the repository's root.
type Repository interface {
	// Read returns a file's text, and whether there is such a file.
	Read(path string) (string, bool)
	// List returns the sorted paths of the files in a directory.
	List(directory string) []string
}

// Data is what a template can refer to.
type Data struct {
	Name, Type, Description, Summary                      string
	ProviderName, ProviderShortName, RenderedProviderName string

	HasExample, HasExamples bool
	ExampleFile             string
	ExampleFiles            []string

	HasImport, HasImportIDConfig, HasImportIdentityConfig    bool
	ImportFile, ImportIDConfigFile, ImportIdentityConfigFile string

	SchemaMarkdown, IdentitySchemaMarkdown string

	HasVariadic                                                                            bool
	FunctionSignatureMarkdown, FunctionArgumentsMarkdown, FunctionVariadicArgumentMarkdown string
}

// NewData returns all but the Markdown of the owner's schema.
func NewData(repository Repository, pkg *model.Package, owner *model.Owner) *Data {
	providerName := "terraform-provider-" + pkg.ProviderName
	data := &Data{
		Name: owner.Name, Type: owner.Kind.Info().Title, Description: owner.Description,
		ProviderName: providerName, ProviderShortName: pkg.ProviderName, RenderedProviderName: providerName,
	}
	if annotations := owner.Annotations[""]; annotations != nil && annotations.Override.Description != "" {
		data.Description = annotations.Override.Description
	}
	if owner.Signature != nil {
		// terraform-plugin-docs prints this kind alone in lower case.
		data.Type = "function"
		data.Summary, data.HasVariadic = owner.Signature.Summary, owner.Signature.Variadic != nil
	}
	directory, stem, extension := "examples/provider", "provider", ".tf"
	if owner.Kind != model.Provider {
		directory, stem = path.Join("examples", owner.Kind.DocsDirectory(), owner.Name), strings.TrimSuffix(owner.Kind.DocsDirectory(), "s")
	}
	if owner.Kind == model.ListResource {
		extension = ".tfquery.hcl"
	}
	data.ExampleFile = directory + "/" + stem + extension
	data.ImportFile, data.ImportIDConfigFile = directory+"/import.sh", directory+"/import-by-string-id.tf"
	data.ImportIdentityConfigFile = directory + "/import-by-identity.tf"
	for _, file := range repository.List(directory) {
		if strings.HasPrefix(path.Base(file), stem) && strings.HasSuffix(file, extension) {
			data.ExampleFiles = append(data.ExampleFiles, file)
		}
		data.HasExample = data.HasExample || file == data.ExampleFile
		data.HasImport = data.HasImport || file == data.ImportFile
		data.HasImportIDConfig = data.HasImportIDConfig || file == data.ImportIDConfigFile
		data.HasImportIdentityConfig = data.HasImportIdentityConfig || file == data.ImportIdentityConfigFile
	}
	data.HasExamples = len(data.ExampleFiles) > 0
	return data
}

// FindTemplate returns the path of the owner's own page or template, else of its kind's, else "".
func FindTemplate(repository Repository, pkg *model.Package, owner *model.Owner) string {
	stems := []string{"templates/index"}
	if owner.Kind != model.Provider {
		directory := "templates/" + owner.Kind.DocsDirectory()
		stems = []string{directory + "/" + strings.TrimPrefix(owner.Name, pkg.ProviderName+"_"), directory + "/" + owner.Name, directory}
	}
	for _, stem := range stems {
		for _, extension := range []string{".md.tmpl", ".md", ".html.markdown.tmpl", ".html.markdown", ".markdown", ".html.md"} {
			if _, found := repository.Read(stem + extension); found {
				return stem + extension
			}
		}
	}
	return ""
}

// deferredCallPattern matches a call that a template printed with printf, to have it run in a second pass.
var deferredCallPattern = lazy.Regexp(`\{\{ ?(?:tffile|codefile "[^"\n]*") "[^"\n]*" ?\}\}`)

// Render returns the page at a path, which is a template if it ends in ".tmpl".
func Render(repository Repository, templatePath string, data *Data) (string, error) {
	source, _ := repository.Read(templatePath)
	if !strings.HasSuffix(templatePath, ".tmpl") {
		return markdown.DisableScriptLinks(source), nil
	}
	page, err := executeTemplate(repository, templatePath, source, data)
	if err == nil && strings.Contains(source, "printf") {
		page = deferredCallPattern().ReplaceAllStringFunc(page, func(call string) string {
			if err == nil {
				call, err = executeTemplate(repository, templatePath, call, data)
			}
			return call
		})
	}
	return markdown.DisableScriptLinks(page), err
}

func executeTemplate(repository Repository, name, source string, data *Data) (string, error) {
	includeFile := func(syntax, file string) (string, error) {
		content, found := repository.Read(path.Clean(file))
		if !found {
			return "", &MissingFileError{file}
		}
		return markdown.FormatFence(syntax, strings.TrimSpace(content)), nil
	}
	parsed, err := template.New(name).Funcs(template.FuncMap{
		"codefile": includeFile, "tffile": func(file string) (string, error) { return includeFile("terraform", file) },
		"lower": strings.ToLower, "upper": strings.ToUpper, "title": cases.Title(language.Und).String,
		"split": strings.Split, "trimspace": strings.TrimSpace, "plainmarkdown": markdown.ToPlainText,
		"prefixlines": func(prefix, text string) string { return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) },
	}).Parse(source)
	if err != nil {
		return "", err
	}
	var page strings.Builder
	err = parsed.Execute(&page, data)
	return page.String(), err
}

// MissingFileError indicates that a template includes a file that the repository lacks.
type MissingFileError struct{ Path string }

func (e *MissingFileError) Error() string { return "the repository has no text file " + e.Path }
