package typescript

import (
	"cmp"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// TSSettings are a schema's "nodejs" language settings.
type TSSettings struct {
	PackageName                  string            `json:"packageName"`
	PackageDescription           string            `json:"packageDescription"`
	Readme                       string            `json:"readme"`
	Dependencies                 map[string]string `json:"dependencies"`
	DevDependencies              map[string]string `json:"devDependencies"`
	PeerDependencies             map[string]string `json:"peerDependencies"`
	Resolutions                  map[string]string `json:"resolutions"`
	TypeScriptVersion            string            `json:"typescriptVersion"`
	ModuleToPackage              map[string]string `json:"moduleToPackage"`
	ProviderNameToModuleName     map[string]string `json:"providerNameToModuleName"`
	Compatibility                string            `json:"compatibility"`
	DisableUnionOutputTypes      bool              `json:"disableUnionOutputTypes"`
	LiftSingleValueMethodReturns bool              `json:"liftSingleValueMethodReturns"`
}

var tsLanguage = pulumi.Language[TSSettings]{
	Target: "pulumi-typescript", Key: "nodejs",
	ImplicitSettings: []string{"respectSchemaVersion", "useTypeOnlyReferences", "extraTypeScriptFiles", "containsEnums", "optimizeNodeModuleLoading"},
	TypeSettings:     []string{"requiredInputs", "requiredOutputs"},
	Choices:          map[string][]any{"compatibility": pulumi.CompatibilityModes},
}

var npmName = lazy.Regexp(`^(?:@\w[\w.-]*/)?\w[\w.-]*$`)

func (ts *TypeScript) readSettings() (err error) {
	source, facts := ts.pkg.Model, cmp.Or(ts.pkg.Model.Pulumi, &model.PulumiPackage{})
	if source.Host == model.TerraformHost {
		ts.Settings = TSSettings{Compatibility: pulumi.TFBridge20, DisableUnionOutputTypes: true, LiftSingleValueMethodReturns: true}
	} else if ts.Settings, err = tsLanguage.ReadSettings(source); err != nil {
		return err
	}
	ts.Notes = tsLanguage.ReportUnsupportedSettings(ts.pkg)
	ts.PackageName = cmp.Or(source.Publishing.NPMName, ts.Settings.PackageName, "@"+cmp.Or(facts.Namespace, "pulumi")+"/"+source.Name)
	if !npmName().MatchString(ts.PackageName) {
		return model.Errorf(source.Pos, "%q cannot name an npm package", ts.PackageName).
			WithFix("pass --npm-name, or set language.nodejs.packageName, to something like @example/cloud")
	}
	return nil
}
