package harness

import "encoding/json"

// RunTofu runs an OpenTofu command in a directory, offline, with the pinned providers.
func RunTofu(t T, dir string, args ...string) string {
	t.Helper()
	Run(t, dir, "tofu", "init", "-no-color", "-input=false", "-plugin-dir="+GetToolPath("conda", "plugins"))
	return Run(t, dir, "tofu", append(args, "-no-color")...)
}

// ApplyWithTofu applies the configuration in a directory, and returns its outputs.
func ApplyWithTofu(t T, dir string) map[string]any {
	t.Helper()
	RunTofu(t, dir, "apply", "-auto-approve", "-input=false")
	var outputs map[string]struct{ Value any }
	Must(t, json.Unmarshal([]byte(Run(t, dir, "tofu", "output", "-json")), &outputs))
	values := map[string]any{}
	for name, output := range outputs {
		values[name] = output.Value
	}
	return values
}
