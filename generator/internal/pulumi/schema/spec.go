package schema

import "encoding/json/jsontext"

// The types in this file mirror Pulumi's package schema.

type packageSpec struct {
	Name                string                  `json:"name"`
	DisplayName         string                  `json:"displayName,omitzero"`
	Version             string                  `json:"version,omitzero"`
	Description         string                  `json:"description,omitzero"`
	Keywords            []string                `json:"keywords,omitzero"`
	Homepage            string                  `json:"homepage,omitzero"`
	License             string                  `json:"license,omitzero"`
	Attribution         string                  `json:"attribution,omitzero"`
	Repository          string                  `json:"repository,omitzero"`
	LogoURL             string                  `json:"logoUrl,omitzero"`
	PluginDownloadURL   string                  `json:"pluginDownloadURL,omitzero"`
	Publisher           string                  `json:"publisher,omitzero"`
	Namespace           string                  `json:"namespace,omitzero"`
	Meta                metaSpec                `json:"meta,omitzero"`
	AllowedPackageNames []string                `json:"allowedPackageNames,omitzero"`
	Language            languageSpec            `json:"language,omitzero"`
	Config              configSpec              `json:"config,omitzero"`
	Types               map[string]objectSpec   `json:"types,omitempty"`
	Provider            resourceSpec            `json:"provider"`
	Resources           map[string]resourceSpec `json:"resources,omitempty"`
	Functions           map[string]functionSpec `json:"functions,omitempty"`
	Parameterization    parameterizationSpec    `json:"parameterization,omitzero"`
	Dependencies        []dependencySpec        `json:"dependencies,omitempty"`
}

type languageSpec map[string]jsontext.Value

type metaSpec struct {
	ModuleFormat string `json:"moduleFormat,omitzero"`
	SupportPack  bool   `json:"supportPack,omitzero"`
}

type parameterizationSpec struct {
	BaseProvider struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	} `json:"baseProvider"`
	Parameter string `json:"parameter"`
}

type configSpec struct {
	Variables map[string]propertySpec `json:"variables,omitzero"`
	Required  []string                `json:"defaults,omitzero"`
}

// metadataSpec holds the metadata that every declaration has.
type metadataSpec struct {
	Description        string       `json:"description,omitzero"`
	DeprecationMessage string       `json:"deprecationMessage,omitzero"`
	Language           languageSpec `json:"language,omitzero"`
	IsOverlay          bool         `json:"isOverlay,omitzero"`
	OverlayLanguages   []string     `json:"overlaySupportedLanguages,omitzero"`
}

type objectSpec struct {
	metadataSpec
	Type       string                  `json:"type,omitzero"`
	Properties map[string]propertySpec `json:"properties,omitzero"`
	Required   []string                `json:"required,omitzero"`
	Enum       []enumValueSpec         `json:"enum,omitzero"`
	Plain      bool                    `json:"plain,omitzero"`
}

type enumValueSpec struct {
	Name  string         `json:"name,omitzero"`
	Value jsontext.Value `json:"value"`
	metadataSpec
}

type resourceSpec struct {
	metadataSpec
	IsComponent     bool                    `json:"isComponent,omitzero"`
	Properties      map[string]propertySpec `json:"properties,omitempty"`
	Required        []string                `json:"required,omitzero"`
	InputProperties map[string]propertySpec `json:"inputProperties,omitempty"`
	RequiredInputs  []string                `json:"requiredInputs,omitzero"`
	StateInputs     *objectSpec             `json:"stateInputs,omitzero"`
	Aliases         []aliasSpec             `json:"aliases,omitzero"`
	Methods         map[string]string       `json:"methods,omitempty"`
}

type aliasSpec struct {
	Type string `json:"type"`
}

type functionSpec struct {
	metadataSpec
	Inputs     *objectSpec `json:"inputs,omitzero"`
	Positional []string    `json:"multiArgumentInputs,omitzero"`
	// Outputs is an objectSpec or a typeSpec.
	Outputs any   `json:"outputs,omitzero"`
	Plain   *bool `json:"plain,omitzero"`
}

// typeSpec is a type, alone or as part of a property.
type typeSpec struct {
	Type          string             `json:"type,omitzero"`
	Ref           string             `json:"$ref,omitzero"`
	Items         *typeSpec          `json:"items,omitzero"`
	Values        *typeSpec          `json:"additionalProperties,omitzero"`
	OneOf         []*typeSpec        `json:"oneOf,omitzero"`
	Discriminator *discriminatorSpec `json:"discriminator,omitzero"`
	Plain         bool               `json:"plain,omitzero"`
}

type discriminatorSpec struct {
	PropertyName string            `json:"propertyName"`
	Mapping      map[string]string `json:"mapping,omitempty"`
}

type propertySpec struct {
	typeSpec
	metadataSpec
	Const       jsontext.Value `json:"const,omitzero"`
	Default     jsontext.Value `json:"default,omitzero"`
	DefaultInfo struct {
		Environment []string `json:"environment"`
	} `json:"defaultInfo,omitzero"`
	Secret               bool `json:"secret,omitzero"`
	ReplaceOnChanges     bool `json:"replaceOnChanges,omitzero"`
	WillReplaceOnChanges bool `json:"willReplaceOnChanges,omitzero"`
}
