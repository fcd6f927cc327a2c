package load

import (
	"encoding/base64"
	"maps"
	"slices"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

var (
	// credentialsInURL matches any user of an HTTP, github or gitlab URL, since a token often is the whole user there, a password under
	// any scheme, and a secret query parameter. The user of ssh://git@host is no secret.
	credentialsInURL = lazy.Regexp(`(?i)(?:https?|github|gitlab)://[^/?#\s]+@` +
		`|://[^/?#\s:@]*:(?:\d*[^\d/\s@][^\s@]*|\d+)@` +
		`|://\S*` + text.SecretQueryParameter + `[^&\s]`)
	passwordWithoutScheme = lazy.Regexp(`^\s*(?://)?[^/\s:@]+:[^/\s@]+@[\w-]+`)
)

// proseSettings are the language settings that hold documentation, whose example URLs are no credentials.
var proseSettings = []string{"readme", "packageDescription", "description"}

// rejectCredentials returns an error for each setting that would publish a credential. It never quotes the value.
func rejectCredentials(pkg *model.Package) (diagnostics model.Diagnostics) {
	reject := func(name string) {
		diagnostics = append(diagnostics, model.Errorf(pkg.Pos, "the %s setting holds a URL with credentials, which the generated files would publish", name).
			WithFix("remove the user, password or token from the URL, in the flag or in the schema"))
	}
	settings := listURLSettings(pkg)
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if credentialsInURL().MatchString(settings[name]) || passwordWithoutScheme().MatchString(settings[name]) {
			reject(name)
		}
	}
	if pkg.Pulumi == nil {
		return diagnostics
	}
	for _, language := range slices.Sorted(maps.Keys(pkg.Pulumi.Language)) {
		var value any
		if json.Unmarshal([]byte(pkg.Pulumi.Language[language]), &value) == nil && containsCredentials(value) {
			reject("language." + language)
		}
	}
	return diagnostics
}

// listURLSettings returns each setting that holds a URL or can be given one by mistake, by its HCL keyword.
func listURLSettings(pkg *model.Package) map[string]string {
	settings := map[string]string{
		"repository": pkg.Publishing.Repository, "source": pkg.Source, "license": pkg.Publishing.License,
		"go_module": pkg.Publishing.GoModule, "npm_name": pkg.Publishing.NPMName, "python_name": pkg.Publishing.PythonName,
	}
	own := pkg.Pulumi
	if own == nil {
		return settings
	}
	settings["homepage"], settings["logo_url"], settings["plugin_download_url"] = own.Homepage, own.LogoURL, own.PluginDownloadURL
	addParameter := func(name string, p *model.Parameterization) {
		if p != nil {
			decoded, _ := base64.StdEncoding.DecodeString(p.Parameter) // What cannot be decoded holds no readable URL.
			settings[name] = string(decoded)
		}
	}
	addParameter("parameterization", own.Parameterization)
	for _, dependency := range own.Dependencies {
		name := "dependencies[" + dependency.String() + "]"
		settings[name+".download_url"] = dependency.DownloadURL
		addParameter(name+".parameterization", dependency.Parameterization)
	}
	return settings
}

func containsCredentials(value any) bool {
	switch value := value.(type) {
	case string:
		return credentialsInURL().MatchString(value)
	case []any:
		return slices.ContainsFunc(value, containsCredentials)
	case map[string]any:
		for key, member := range value {
			if !slices.Contains(proseSettings, key) && (containsCredentials(key) || containsCredentials(member)) {
				return true
			}
		}
	}
	return false
}
