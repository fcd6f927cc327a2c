package typescript

import (
	"cmp"
	"maps"
	"strings"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

// The oldest releases that have all that an SDK uses.
const (
	runtimeRange   = "^3.269.0"
	compilerRange  = "^6.0.0"
	nodeRange      = ">=22"
	nodeTypesRange = "^22"
)

// planPackage plans the files that make the sources a package.
func (s *sdkPlanner) planPackage() {
	facts := cmp.Or(s.pkg.Model.Pulumi, &model.PulumiPackage{})
	data := map[string]any{
		"Notice": target.GeneratedNotice, "Name": tssyntax.Quote(s.pkg.Name), "Version": tssyntax.Quote(s.pkg.Version),
		"Server": tssyntax.Quote(facts.PluginDownloadURL), "HasServer": facts.PluginDownloadURL != "", "Parameter": "",
		"SecretRules": s.formatSecretTable(), "ResourceImports": s.listResourceImports(),
	}
	if p := s.pkg.Parameterization; p != nil {
		data["BaseName"], data["BaseVersion"], data["Parameter"] = tssyntax.Quote(p.BaseName), tssyntax.Quote(p.BaseVersion), tssyntax.Quote(p.Parameter)
	}
	if s.pkg.Version == "" {
		s.plan.Notes = append(s.plan.Notes,
			model.Notef("the schema has no version, so the npm package is 0.0.0 and takes any release of the plugin").WithFix("pass --package-version"))
	}
	manifest := s.buildManifest(facts)
	s.plan.Files = append(s.plan.Files, compiledLayout.PlanGeneratedFiles([]target.File{templates.File("utilities.ts", "pulumi-typescript/utilities.ts", data)})...)
	s.plan.Files = append(s.plan.Files,
		target.File{Path: "package.json", Print: func(p *printer.Printer) {
			// Strings, maps and structs of them cannot fail to encode.
			_ = json.MarshalWrite(p, manifest, jsontext.WithIndent(indent), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
			p.Blank()
		}},
		templates.Fixed("tsconfig.json", "pulumi-typescript/tsconfig.json"),
		outtree.NewFixedFile(".gitignore", "# "+target.GeneratedNotice+"\n/bin/\n/node_modules/\n!/dist/\n"),
		outtree.NewFixedFile("README.md", s.formatReadme(facts)),
	)
}

func (s *sdkPlanner) formatReadme(facts *model.PulumiPackage) string {
	about := s.docWriter.FormatText(nil, cmp.Or(s.pkg.Model.Description, "The Pulumi SDK of the "+s.pkg.Name+" provider, for Node.js."))
	own := strings.Join(filterNonEmpty("# "+s.PackageName, about, facts.Attribution), "\n\n")
	return "<!-- " + target.GeneratedNotice + " -->\n\n" + strings.TrimSpace(cmp.Or(s.Settings.Readme, own)) + "\n"
}

type manifest struct {
	Name             string                         `json:"name"`
	Version          string                         `json:"version"`
	Description      string                         `json:"description,omitempty"`
	Keywords         []string                       `json:"keywords,omitempty"`
	Homepage         string                         `json:"homepage,omitempty"`
	Repository       string                         `json:"repository,omitempty"`
	License          string                         `json:"license,omitempty"`
	Main             string                         `json:"main"`
	Types            string                         `json:"types"`
	Exports          map[string]string              `json:"exports"`
	TypesVersions    map[string]map[string][]string `json:"typesVersions"`
	Files            []string                       `json:"files"`
	Scripts          map[string]string              `json:"scripts"`
	Engines          map[string]string              `json:"engines"`
	Dependencies     map[string]string              `json:"dependencies"`
	DevDependencies  map[string]string              `json:"devDependencies,omitempty"`
	PeerDependencies map[string]string              `json:"peerDependencies,omitempty"`
	Resolutions      map[string]string              `json:"resolutions,omitempty"`
	Pulumi           pulumi.Plugin                  `json:"pulumi"`
}

func (s *sdkPlanner) buildManifest(facts *model.PulumiPackage) *manifest {
	source, version := s.pkg.Model, s.pkg.Version
	m := &manifest{
		Name: s.PackageName, Version: cmp.Or(version, "0.0.0"), Description: cmp.Or(s.Settings.PackageDescription, source.Description),
		Keywords: facts.Keywords, Homepage: facts.Homepage, Repository: source.Publishing.Repository, License: source.Publishing.License,
		Main: "dist/index.js", Types: "dist/index.d.ts", Exports: s.buildExports(),
		// For compilers that do not read "exports".
		TypesVersions: map[string]map[string][]string{"*": {"dist/*": {"dist/*"}, "*": {"dist/*"}}},
		Files:         []string{"dist"},
		Scripts:       map[string]string{"build": "tsc"},
		Resolutions:   maps.Clone(s.Settings.Resolutions), PeerDependencies: maps.Clone(s.Settings.PeerDependencies),
		Engines: map[string]string{"node": nodeRange}, Pulumi: s.pkg.Plugin(version),
	}
	s.addDependencies(m)
	return m
}

// addDependencies adds the schema's own to the runtime, and to the tools of the build script.
func (s *sdkPlanner) addDependencies(m *manifest) {
	const runtime = "@pulumi/pulumi"
	m.Dependencies, m.DevDependencies = map[string]string{}, maps.Clone(s.Settings.DevDependencies)
	if m.DevDependencies == nil {
		m.DevDependencies = map[string]string{}
	}
	maps.Copy(m.Dependencies, s.Settings.Dependencies)
	s.addDependencyRanges(m.Dependencies)
	if m.PeerDependencies[runtime] == "" {
		m.Dependencies[runtime] = cmp.Or(m.Dependencies[runtime], runtimeRange)
	}
	for _, ranges := range []map[string]string{m.Dependencies, m.DevDependencies, m.PeerDependencies, m.Resolutions} {
		if configured := ranges[runtime]; configured != "" {
			raised, notes := pulumi.RaiseRequirement(runtime, configured, runtimeRange)
			ranges[runtime], s.plan.Notes = raised, append(s.plan.Notes, notes...)
		}
	}
	for _, tool := range [...][2]string{{"@types/node", nodeTypesRange}, {"typescript", cmp.Or(s.Settings.TypeScriptVersion, compilerRange)}} {
		name, needed := tool[0], tool[1]
		if given := cmp.Or(m.Dependencies[name], m.DevDependencies[name], needed); given != needed {
			s.plan.Notes = append(s.plan.Notes, model.Notef("pulumi-typescript builds with %s %s, not the schema's %q", name, needed, given))
		}
		m.DevDependencies[name] = needed
		delete(m.Dependencies, name)
	}
}

// buildExports lets a program import a module or a file by its path among the sources.
func (s *sdkPlanner) buildExports() map[string]string {
	paths := map[string]string{"./package.json": "./package.json", "./*": "./dist/*.js", "./*.js": "./dist/*.js"}
	directory := func(dir string) { paths[strings.TrimSuffix("./"+dir, "/")] = "./dist/" + dir + "index.js" }
	s.Root.Walk(func(m *TSModule) {
		if s.directories[m] {
			directory(m.Dir)
		}
		if s.enumDirectories[m] {
			directory("types/enums/" + m.Dir)
		}
	})
	for _, dir := range s.overlayDirectories {
		directory(dir)
	}
	if s.hasTypes() {
		directory("types/")
	}
	return paths
}
