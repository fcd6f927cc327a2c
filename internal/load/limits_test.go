package load

import (
	"fmt"
	"strings"
	"testing"
)

func TestSharedShapesAreLimitedByWhatTheyGenerate(t *testing.T) {
	for _, c := range []struct {
		levelCount, ownerCount int
		isAccepted             bool
	}{{7, 500, true}, {7, 2000, false}, {19, 1, true}} {
		var schema strings.Builder
		schema.WriteString("package \"p\" {}\nshape \"s0\" {}\n")
		for level := range c.levelCount {
			fmt.Fprintf(&schema, "shape \"s%d\" {\nblock \"a\" { shape = \"s%d\" }\nblock \"b\" { shape = \"s%[2]d\" }\n}\n", level+1, level)
		}
		for i := range c.ownerCount {
			fmt.Fprintf(&schema, "resource \"p_r%d\" { shape = \"s%d\" }\n", i, c.levelCount)
		}
		pkg, diagnostics := ReadPackage("-", Options{Stdin: strings.NewReader(schema.String())})
		if (pkg != nil) != c.isAccepted || pkg == nil && !strings.Contains(diagnostics.Error(), "nested types") {
			t.Errorf("%+v: %v", c, diagnostics)
		}
	}
}
