package canonical

import "github.com/schemagen/schemagen/model"

// argumentBinder binds the arguments of one block to the model. The reader and the writer each
// implement it, so the functions below are the one statement of the format's vocabulary.
// An argument that is left out is the zero value.
type argumentBinder interface {
	// bindText is an exact string; bindProse is Markdown, which may be stored in a file of its own.
	bindText(name string, s *string)
	bindProse(name string, s *string)
	bindTexts(name string, list *[]string)
	bindTextMap(name string, m *map[string]string)
	bindFlag(name string, b *bool)
	bindFact(name string, f *model.Tristate)
	bindCount(name string, n *int)
	// bindChoice is one of several strings, by index. The first is the default.
	bindChoice(name string, index *uint8, choices []string)
	bindValue(name string, v *model.Value)
	bindValues(name string, list *[]model.Value)
	bindType(name string, t **model.Type)
	bindDeprecation(d *model.Deprecation)
	bindLanguage(l *model.Language)
	bindDependencies(list *[]model.Dependency)
	// bindGroups is a list of lists of field paths.
	bindGroups(name string, list *[][]string)
	bindValueMappings(name string, list *[]model.ValueMapping)
	bindFactSet(name string, set *model.FactSet)
	// bindFieldProvenance binds Facts.Probed relative to the enclosing probed_fields. It follows the field's other arguments.
	bindFieldProvenance(f *model.Field)
	// hasAnyArgument reports whether a set of rare arguments needs binding. The writer returns isStated; the reader looks for the names.
	hasAnyArgument(isStated bool, names []string) bool
}

var (
	hostNames     = []string{model.TerraformHost: "terraform", model.PulumiHost: "pulumi"}
	presenceNames = []string{model.Implied: "implied", model.Absent: "absent", model.MayBePresent: "optional", model.AlwaysPresent: "required"}
	viewNames     = []string{model.InputView: "input", model.OutputView: "output", model.StateView: "state"}
	runtimes      = []string{"cdktf", "pulumi"}
)

func bindPackageArguments(a argumentBinder, pkg *model.Package) {
	a.bindChoice("host", (*uint8)(&pkg.Host), hostNames)
	a.bindText("version", &pkg.Version)
	a.bindText("source", &pkg.Source)
	a.bindProse("description", &pkg.Description)
	a.bindTexts("modules", &pkg.Modules)
	a.bindText("go_module", &pkg.Publishing.GoModule)
	a.bindText("npm_name", &pkg.Publishing.NPMName)
	a.bindText("python_name", &pkg.Publishing.PythonName)
	a.bindText("license", &pkg.Publishing.License)
	a.bindText("repository", &pkg.Publishing.Repository)
	a.bindText("plugin_version", &pkg.Publishing.PluginVersion)
}

func bindPulumiPackageArguments(a argumentBinder, p *model.PulumiPackage) {
	a.bindText("display_name", &p.DisplayName)
	a.bindTexts("keywords", &p.Keywords)
	a.bindText("homepage", &p.Homepage)
	a.bindText("publisher", &p.Publisher)
	a.bindText("attribution", &p.Attribution)
	a.bindText("logo_url", &p.LogoURL)
	a.bindText("namespace", &p.Namespace)
	a.bindText("plugin_download_url", &p.PluginDownloadURL)
	a.bindText("module_format", &p.ModuleFormat)
	a.bindFlag("support_pack", &p.SupportPack)
	a.bindTexts("allowed_package_names", &p.AllowedPackageNames)
	a.bindDependencies(&p.Dependencies)
	a.bindLanguage(&p.Language)
}

func bindParameterizationArguments(a argumentBinder, p *model.Parameterization) {
	a.bindText("base_name", &p.BaseName)
	a.bindText("base_version", &p.BaseVersion)
	a.bindText("parameter", &p.Parameter)
}

func bindOwnerArguments(a argumentBinder, o *model.Owner) {
	a.bindProse("description", &o.Description)
	a.bindDeprecation(&o.Deprecation)
	a.bindTexts("aliases", &o.Aliases)
	bindSuccessorArguments(a, &o.Facts)
	if o.Kind == model.Resource {
		a.bindTexts("moved_from", &o.MovedFrom)
	}
	bindGroupArguments(a, &o.Facts)
	a.bindFactSet("probed", &o.Probed)
	version := int(o.SchemaVersion)
	if a.bindCount("schema_version", &version); int64(version) != o.SchemaVersion {
		o.SchemaVersion = int64(version)
	}
}

func bindPulumiOwnerArguments(a argumentBinder, p *model.PulumiOwner) {
	a.bindFlag("component", &p.Component)
	a.bindFlag("has_state", &p.HasState)
	bindOverlayArguments(a, &p.Overlay)
	a.bindTextMap("methods", &p.Methods)
	a.bindTexts("positional", &p.Positional)
	a.bindType("returns", &p.Returns)
	a.bindFlag("plain_result", &p.PlainResult)
	a.bindFlag("empty_inputs", &p.EmptyInputs)
	a.bindFlag("empty_outputs", &p.EmptyOutputs)
	a.bindFlag("output_form_only", &p.OutputFormOnly)
	a.bindProse("inputs_description", &p.InputsDescription)
	a.bindProse("outputs_description", &p.OutputsDescription)
	a.bindProse("state_description", &p.StateDescription)
	a.bindLanguage(&p.Language)
}

func bindOverlayArguments(a argumentBinder, o *model.Overlay) {
	a.bindFlag("overlay", &o.Is)
	a.bindTexts("overlay_languages", &o.Languages)
}

func bindSignatureArguments(a argumentBinder, s *model.Signature) {
	a.bindProse("summary", &s.Summary)
	a.bindType("returns", &s.Returns)
}

func bindParameterArguments(a argumentBinder, p *model.Parameter) {
	a.bindType("type", &p.Type)
	a.bindFlag("nullable", &p.Nullable)
	a.bindProse("description", &p.Description)
}

// bindFieldArguments leaves out the type and the nesting, which depend on the field's form.
func bindFieldArguments(a argumentBinder, f *model.Field) {
	if !f.IsBlock() {
		a.bindFlag("required", &f.Required)
		a.bindFlag("optional", &f.Optional)
	}
	a.bindFlag("computed", &f.Computed)
	a.bindFlag("sensitive", &f.Sensitive)
	a.bindFlag("write_only", &f.WriteOnly)
	a.bindFact("replaces", &f.Replaces)
	a.bindCount("min_items", &f.MinItems)
	a.bindCount("max_items", &f.MaxItems)
	a.bindValue("default", &f.Default)
	a.bindValues("one_of", &f.OneOf)
	bindConstraintArguments(a, &f.Facts)
	a.bindTexts("aliases", &f.Aliases)
	a.bindDeprecation(&f.Deprecation)
	bindSuccessorArguments(a, &f.Facts)
	a.bindProse("description", &f.Description)
	a.bindTexts("environment", &f.Environment)
	a.bindFieldProvenance(f)
}

func bindPulumiFieldArguments(a argumentBinder, p *model.PulumiField) {
	a.bindValue("const", &p.Const)
	a.bindFlag("replace_on_changes", &p.ReplaceOnChanges)
	for view, name := range viewNames {
		a.bindChoice(name, (*uint8)(&p.Views[view].Presence), presenceNames)
	}
	a.bindLanguage(&p.Language)
}

func bindNamedTypeArguments(a argumentBinder, n *model.Named) {
	a.bindProse("description", &n.Description)
	a.bindDeprecation(&n.Deprecation)
	bindOverlayArguments(a, &n.Overlay)
	a.bindLanguage(&n.Language)
}

func bindEnumValueArguments(a argumentBinder, v *model.EnumValue) {
	a.bindValue("value", &v.Value)
	a.bindDeprecation(&v.Deprecation)
	a.bindProse("description", &v.Description)
}

func bindDiscriminatorArguments(a argumentBinder, d *model.Discriminator) {
	a.bindText("discriminator", &d.Property)
	a.bindTextMap("mapping", &d.Mapping)
}

func bindFactArguments(a argumentBinder, f *model.Facts) {
	a.bindFact("replaces", &f.Replaces)
	a.bindValue("default", &f.Default)
	a.bindValues("one_of", &f.OneOf)
	bindConstraintArguments(a, f)
	a.bindTexts("environment", &f.Environment)
	bindSuccessorArguments(a, f)
	a.bindProse("description", &f.Description)
}

var (
	groupKeywords      = (model.ExactlyOneOfFact | model.AtLeastOneOfFact).Names()
	constraintKeywords = model.ConstraintFacts.Names()
	successorKeywords  = []string{"successor", "successor_inverted", "successor_values"}
)

// bindOptionalStruct binds a struct that is nil unless one of its keywords is stated. Only the reader allocates one.
func bindOptionalStruct[T any](a argumentBinder, pointer **T, keywords []string) *T {
	if !a.hasAnyArgument(*pointer != nil, keywords) {
		return nil
	}
	if *pointer == nil {
		*pointer = new(T)
	}
	return *pointer
}

func bindConstraintArguments(a argumentBinder, f *model.Facts) {
	c := bindOptionalStruct(a, &f.Constraints, constraintKeywords)
	if c == nil {
		return
	}
	a.bindValue("min", &c.Min)
	a.bindValue("max", &c.Max)
	a.bindCount("min_length", &c.MinLength)
	a.bindCount("max_length", &c.MaxLength)
	a.bindCount("min_size", &c.MinSize)
	a.bindCount("max_size", &c.MaxSize)
	a.bindText("pattern", &c.Pattern)
	a.bindTexts("conflicts_with", &c.ConflictsWith)
	a.bindTexts("required_with", &c.RequiredWith)
	bindGroupArguments(a, f)
}

func bindGroupArguments(a argumentBinder, f *model.Facts) {
	if c := bindOptionalStruct(a, &f.Constraints, groupKeywords); c != nil {
		a.bindGroups("exactly_one_of", &c.ExactlyOneOf)
		a.bindGroups("at_least_one_of", &c.AtLeastOneOf)
	}
}

func bindSuccessorArguments(a argumentBinder, f *model.Facts) {
	if successor := bindOptionalStruct(a, &f.Successor, successorKeywords); successor != nil {
		a.bindText("successor", &successor.Path)
		a.bindFlag("successor_inverted", &successor.Inverted)
		a.bindValueMappings("successor_values", &successor.Values)
	}
}

func bindOverrideArguments(a argumentBinder, u *model.FieldAnnotations) {
	bindFactArguments(a, &u.Override)
	a.bindTextMap("pin", &u.Pins)
}

func bindPageArguments(a argumentBinder, p *model.Page) {
	a.bindText("category", &p.Category)
	a.bindTexts("import_ids", &p.ImportIDs)
	a.bindFlag("id_is_argument", &p.HasIDArgument)
	a.bindProse("import", &p.Import)
}

func bindExampleArguments(a argumentBinder, e *model.Example) {
	a.bindProse("text", &e.Text)
	a.bindText("hcl", &e.HCL)
}
