package scan

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestCommonJSExportsThroughAliases(t *testing.T) {
	for source, expected := range map[string]string{
		"function f(){}; f.b=1; module.exports=f":     "b default",
		"const api={a:1,b:2}; module.exports=api":     "a b",
		"const api=module.exports={}; api.b=2":        "b",
		"module.exports=exports={a:1}":                "a",
		"Object.assign(module.exports,{a:1},{b:1})":   "a b",
		"f.b=1; module.exports=f()":                   "default",
		"const a=module.exports.a={}; a.internal = 1": "a",
	} {
		names := slices.Sorted(maps.Keys(Scan("index.js", source).CommonJSExports))
		if actual := strings.Join(names, " "); actual != expected {
			t.Errorf("%s: exports = %q, expected %q", source, actual, expected)
		}
	}
}
