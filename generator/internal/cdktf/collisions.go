package cdktf

import (
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
)

// maxRepeatedSuffix is how often the official generator's "A" is repeated before a number
// follows it instead. Without a limit, the output would grow with the square of the collisions.
const maxRepeatedSuffix = 16

// collisionSuffixes gives colliding names their suffixes.
type collisionSuffixes struct{ numbers casing.Counter }

// findSuffix returns the first of "", "A", "AA" and so on that tryClaim accepts. Names that collide share a key.
func (c *collisionSuffixes) findSuffix(key string, tryClaim func(suffix string) bool) string {
	if tryClaim("") {
		return ""
	}
	return formatSuffix(c.numbers.Next(key, 1, func(count int) bool { return tryClaim(formatSuffix(count)) }))
}

func formatSuffix(count int) string {
	if count > maxRepeatedSuffix {
		return "A" + strconv.Itoa(count)
	}
	return strings.Repeat("A", count)
}

// findFreeName takes the first variant of base, with a suffix if necessary, whose Python name is not in taken.
func (c *collisionSuffixes) findFreeName(base nameVariants, taken map[string]bool) nameVariants {
	if taken[base.snake] {
		base = deriveNameVariants(base.camel + c.findSuffix(base.camel, func(suffix string) bool { return !taken[deriveNameVariants(base.camel+suffix).snake] }))
	}
	taken[base.snake] = true
	return base
}
