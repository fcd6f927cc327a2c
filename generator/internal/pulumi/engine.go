package pulumi

import (
	"slices"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/schemagen/schemagen/model"
)

// ReadableOutputs returns the outputs that a program can read. Those of a provider
// travel as JSON text unless they are strings, so an SDK leaves them out.
func (r *Resource) ReadableOutputs() []*Property {
	if !r.IsProvider {
		return r.Outputs
	}
	return slices.DeleteFunc(slices.Clone(r.Outputs), func(p *Property) bool {
		return p.Type.Kind != model.String && (p.Type.Enum == nil || p.Type.Enum.Elem.Kind != model.String)
	})
}

// Plugin identifies the plugin an SDK needs. It is the content of pulumi-plugin.json.
type Plugin struct {
	Resource         bool             `json:"resource"`
	Name             string           `json:"name"`
	Version          string           `json:"version,omitzero"`
	Server           string           `json:"server,omitzero"`
	Parameterization *PluginParameter `json:"parameterization,omitzero"`
}

// PluginParameter makes a plugin serve another package. Its Value is base64.
type PluginParameter struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Value   string `json:"value"`
}

// Plugin describes the package's plugin. The version is empty when the SDK leaves it to the engine.
func (p *Package) Plugin(version string) Plugin {
	plugin := Plugin{Resource: true, Name: p.Name, Version: version}
	if p.Model.Pulumi != nil {
		plugin.Server = p.Model.Pulumi.PluginDownloadURL
	}
	if base := p.Parameterization; base != nil {
		plugin.Name, plugin.Version = base.BaseName, base.BaseVersion
		plugin.Parameterization = &PluginParameter{Name: p.Name, Version: p.Version, Value: base.Parameter}
	}
	return plugin
}

// JSON returns the text of pulumi-plugin.json.
func (plugin Plugin) JSON() string {
	// Strings and booleans always encode.
	text, _ := json.Marshal(plugin, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return string(text) + "\n"
}
