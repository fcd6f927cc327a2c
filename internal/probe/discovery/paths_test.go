package discovery

import (
	"slices"
	"testing"

	"github.com/schemagen/schemagen/internal/probe/plugin"
)

func TestARestatedErrorIsDropped(t *testing.T) {
	tier := plugin.Diagnostic{IsError: true, Path: "tier", Detail: "tier must be one of [a b]"}
	zone := plugin.Diagnostic{IsError: true, Path: "zone", Detail: "zone must be one of [c d]"}
	general := plugin.Diagnostic{IsError: true, Detail: "the account has no quota"}
	for _, restated := range []plugin.Diagnostic{tier, zone} {
		actual := new(prober).normalizeDiagnostics([]plugin.Diagnostic{zone, {IsError: true, Detail: "Cause: " + restated.Detail}, tier, general})
		if expected := []plugin.Diagnostic{general, tier, zone}; !slices.Equal(actual, expected) {
			t.Errorf("with %s restated, the diagnostics are %v; expected %v", restated.Path, actual, expected)
		}
	}
}

// The oracle appends as the SDK does: a name and an index for each level.
func TestReliableDepthIsWhereTheSliceLastGrew(t *testing.T) {
	var path []any
	expected := 0
	for depth := 1; depth <= 16; depth++ {
		if len(path) == cap(path) {
			expected = depth
		}
		path = append(path, "name")
		path = append(path, 0)
		if actual := getReliableDepth(depth); actual != expected {
			t.Errorf("getReliableDepth(%d) = %d; expected %d", depth, actual, expected)
		}
	}
}
