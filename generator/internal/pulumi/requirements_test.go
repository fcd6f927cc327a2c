package pulumi

import "testing"

func TestRaiseRequirement(t *testing.T) {
	const required = ">=3.269.0,<4.0.0"
	for configured, isKept := range map[string]bool{
		">=3.0.0,<4.0.0": false, "^3.142.0": false, "*": false, "<4": false, "3.x": false, "3.0.0 - 3.300.0": false,
		"^3.280.0 || ^3.1.0": false, "!=3.300.0": false, `>=3.1; python_version >= "3.300"`: false,
		"^3.269.0": true, "<4, >= 3.270": true, "~=3.300": true, "==3.280.1": true, "^3.280.0 || ^4": true, "file:../pulumi": true,
	} {
		actual, notes := RaiseRequirement("pulumi", configured, required)
		if isKept && (actual != configured || notes != nil) || !isKept && (actual != required || len(notes) != 1) {
			t.Errorf("%q: got %q with the notes %v", configured, actual, notes)
		}
	}
}
