// Package surface reads the public declarations of a generated SDK with go/types, the TypeScript compiler or griffe.
package surface

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// Surface maps the dotted name of each declaration to its normalized type. A parameter's name ends in "(name)".
// The type of an optional input starts with "?", and that of a constant is "=" and its value as JSON.
type Surface map[string]string

// Read returns the surface of each directory, which holds the output of the SDK target.
func Read(t harness.T, target string, directories ...string) (surfaces []Surface) {
	t.Helper()
	if strings.HasSuffix(target, "-go") {
		surfaces = readGo(t, target, directories)
	} else {
		program, script := "python", "read.py"
		if strings.HasSuffix(target, "-typescript") {
			program, script = "node", "read.cts"
		}
		command := harness.NewCommand("", program, append([]string{harness.GetRootPath("conformance", "internal", "surface", script), target}, directories...)...)
		command.Env = append(command.Env, "NODE_PATH="+harness.GetToolPath("node", "node_modules"))
		harness.Must(t, json.Unmarshal([]byte(harness.ReadOutput(t, command)), &surfaces))
	}
	for _, surface := range surfaces {
		for name, typ := range surface {
			surface[name] = Normalize(typ)
		}
	}
	return surfaces
}

var insignificantSyntax = regexp.MustCompile(`import\("[^"]*"\)\.|[\pL\d_$]+\.|\$enum\b|[\s']`)

// Normalize removes qualifiers, quotes and spaces from a type, and gives a constant one encoding.
func Normalize(typ string) string {
	var value any
	if text, isConstant := strings.CutPrefix(typ, "="); isConstant && json.Unmarshal([]byte(text), &value) == nil {
		encoded, _ := json.Marshal(value) // The value was just decoded.
		return "=" + string(encoded)
	}
	return strings.ReplaceAll(insignificantSyntax.ReplaceAllString(typ, ""), "\"", "")
}

// ConvertDescription returns the surface that api describes.
func ConvertDescription(api *sdkapi.API) Surface {
	surface := Surface{}
	for _, symbol := range slices.Concat([]*sdkapi.Symbol{api.Config}, api.ListSymbols(), api.ListDerivedSymbols()) {
		if symbol != nil {
			surface.addDeclarations("", symbol.ListDeclarations())
		}
	}
	return surface
}

func (s Surface) addDeclarations(parent string, declarations []sdkapi.Declaration) {
	for _, d := range declarations {
		name, typ := model.JoinPath(parent+d.Module, d.Name), d.Type
		if d.Kind == sdkapi.Parameter || d.Kind == sdkapi.Keyword {
			name = parent + "(" + d.Name + ")"
		}
		if d.Kind == sdkapi.Constant {
			typ = "=" + string(d.Value)
		} else if d.Optional {
			typ = "?" + typ
		}
		s[name] = Normalize(typ)
		s.addDeclarations(name, d.Members)
	}
}
