package scan

import "testing"

func TestAbbreviatedTypesAreExpanded(t *testing.T) {
	const source = "export interface A {\n    b: $StringInput;\n}\nexport {};\ntype $StringInput = [pulumi.Input<string>][0];\n"
	file := Scan("index.d.ts", source)
	if len(file.Members) != 1 || file.Members[0].Members[0].Type != "pulumi.Input<string>" {
		t.Errorf("got the declarations %+v, expected only A, with the full type of b", file.Members)
	}
}
