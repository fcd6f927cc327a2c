package examples_test

import (
	"flag"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/examples"
)

var (
	firstSeed = flag.Uint64("first-seed", 2, "the seed of the first batch of random expressions")
	seedCount = flag.Uint64("seeds", 10, "the number of batches of random expressions")
)

func TestExamplesOfRandomExpressions(t *testing.T) {
	examples.CompareRandomExpressions(t, *firstSeed, *seedCount, true)
}
