package changes

import (
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"

	"github.com/schemagen/schemagen/conformance/internal/goapi"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
)

// runCDKTFGoOracle passes over a new method in an interface: a program embeds these, and cannot implement them.
func runCDKTFGoOracle(t *testing.T, files [2]string) findings {
	checker := goapi.NewChecker(t, cdktf.GoRuntime, "github.com/aws/jsii-runtime-go", "maps")
	var modules [2]*apidiff.Module
	for i, sdk := range generateBothSDKs(t, files, "cdktf-go") {
		var err error
		modules[i], err = checker.Load(sdk, "example.com/cdktf-provider-rnd")
		harness.Must(t, err)
	}
	incompatible := findings{}
	for _, change := range goapi.FindBreakingChanges(modules[0], modules[1]) {
		if !strings.HasSuffix(change, ": added") {
			incompatible.addFinding(change)
		}
	}
	return incompatible
}
