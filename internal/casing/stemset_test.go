package casing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestStemSetAgreesWithSet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"Args", "Input", "Ptr", "Rule", "In", "put", "2", "X"}
	generateName := func(maxPartCount int) (name string) {
		for range random.IntN(maxPartCount + 1) {
			name += parts[random.IntN(len(parts))]
		}
		return name
	}
	for range 2000 {
		var oracle Set
		set := StemSet{Words: parts[:3]}
		for range 20 {
			stem := generateName(3)
			if random.IntN(4) == 0 {
				if actual, expected := set.ReserveUnique(stem), oracle.ReserveUnique(stem); actual != expected {
					t.Fatalf("Unique(%q) = %q, expected %q", stem, actual, expected)
				}
				continue
			}
			suffixes := []string{generateName(1), generateName(2)}
			expected := !slices.ContainsFunc(suffixes, func(suffix string) bool { return oracle.Has(stem + suffix) })
			if expected {
				oracle.Reserve(stem+suffixes[0], stem+suffixes[1])
			}
			if actual := set.AddGroup(stem, suffixes); actual != expected {
				t.Fatalf("AddGroup(%q, %q) = %v, expected %v", stem, suffixes, actual, expected)
			}
		}
	}
}
