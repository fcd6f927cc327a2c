package casing

import "github.com/schemagen/schemagen/internal/xmaps"

// Counter records the last number tried for each base name, so that many colliding names take linear time.
// The zero Counter is ready for use.
type Counter struct{ lastNumbers map[string]int }

// Next returns the first number, from first up, that tryClaim accepts. It skips the numbers
// tried before under key, so a number that tryClaim has accepted or rejected must stay taken.
func (c *Counter) Next(key string, first int, tryClaim func(number int) bool) int {
	number := max(first, c.lastNumbers[key]+1)
	for !tryClaim(number) {
		number++
	}
	xmaps.Set(&c.lastNumbers, key, number)
	return number
}
