package pulumi

import (
	"encoding/base64"
	"regexp"

	"github.com/schemagen/schemagen/model"
)

// readHeader reads one of the package's own facts.
func (r *reader) readHeader(key []byte) {
	pkg, own := r.pkg, r.pkg.Pulumi
	texts := map[string]*string{
		"version": &pkg.Version, "description": &pkg.Description,
		"license": &pkg.Publishing.License, "repository": &pkg.Publishing.Repository,
		"displayName": &own.DisplayName, "homepage": &own.Homepage, "publisher": &own.Publisher,
		"attribution": &own.Attribution, "logoUrl": &own.LogoURL, "namespace": &own.Namespace,
		"pluginDownloadURL": &own.PluginDownloadURL,
	}
	if into, ok := texts[string(key)]; ok {
		*into = r.Text()
		return
	}
	switch string(key) {
	case "name":
		pkg.Name = r.Text()
		pkg.ProviderName = pkg.Name
	case "keywords":
		own.Keywords = r.readStrings()
	case "allowedPackageNames":
		own.AllowedPackageNames = r.readStrings()
	case "language":
		own.Language = r.readLanguage()
	case "dependencies":
		r.ScanArray(func() { own.Dependencies = append(own.Dependencies, r.readDependency()) })
	case "meta":
		r.readSpecObject(r.readMeta)
	case "parameterization":
		r.readSpecObject(r.readParameterization)
		if p := own.Parameterization; p != nil && (p.BaseName == "" || p.BaseVersion == "") {
			r.ReportError(`give "baseProvider" a name and a version`, "the parameterization names no base provider")
		}
	case "extensionParameterization":
		r.ReportError("generate this package with pulumi package gen-sdk", "extensionParameterization is not supported")
	case "$schema":
		r.Skip() // It serves editors, and says nothing of the package.
	default:
		r.skipMember(key)
	}
}

func (r *reader) readMeta(key []byte) {
	own := r.pkg.Pulumi
	switch string(key) {
	case "moduleFormat":
		own.ModuleFormat = r.Text()
		if format, err := regexp.Compile(own.ModuleFormat); err != nil || own.ModuleFormat != "" && format.NumSubexp() == 0 {
			r.ReportError("write one whose first group is the module, such as (.*)(?:/[^/]*)",
				"moduleFormat %q is not a regular expression with a group", own.ModuleFormat)
		}
	case "supportPack":
		own.SupportPack = r.Bool()
	default:
		r.skipMember(key)
	}
}

func (r *reader) readParameterization(key []byte) {
	if r.pkg.Pulumi.Parameterization == nil {
		r.pkg.Pulumi.Parameterization = &model.Parameterization{}
	}
	p := r.pkg.Pulumi.Parameterization
	switch string(key) {
	case "parameter":
		p.Parameter = r.String()
		if _, err := base64.StdEncoding.DecodeString(p.Parameter); err != nil {
			r.ReportError("encode it as standard base64", "the parameter is not base64")
		}
	case "baseProvider":
		r.readSpecObject(func(key []byte) {
			switch string(key) {
			case "name":
				p.BaseName = r.Text()
			case "version":
				p.BaseVersion = r.Text()
			default:
				r.skipMember(key)
			}
		})
	default:
		r.skipMember(key)
	}
}

func (r *reader) readConfiguration() {
	variables := r.resetView(model.InputView)
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "variables":
			r.readProperties(variables)
		case "defaults", "required": // Pulumi reads the first; its documentation has named both.
			r.readRequiredNames(variables)
		default:
			r.skipMember(key)
		}
	})
	if shape := r.buildShape(variables); len(shape.Fields) > 0 {
		r.pkg.Pulumi.Config = shape
	}
}
