package cdktf

import "testing"

func TestCollidingNamesStayShortAndDistinct(t *testing.T) {
	var suffixes collisionSuffixes
	taken := map[string]bool{}
	var names []string
	for range 1000 {
		names = append(names, suffixes.findFreeName(deriveNameVariants("rule"), taken).camel)
	}
	if len(taken) != 1000 || names[1] != "ruleA" || names[2] != "ruleAA" || names[999] != "ruleA999" {
		t.Errorf("got %d names: %v ... %s", len(taken), names[:3], names[999])
	}
}
