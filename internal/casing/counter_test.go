package casing

import "testing"

func TestCounterTriesEachNumberOnce(t *testing.T) {
	var counter Counter
	attemptCount, last := 0, 0
	for range 1000 {
		last = counter.Next("name", 2, func(number int) bool {
			attemptCount++
			return number%2 == 0
		})
	}
	if last != 2000 || attemptCount != 1999 {
		t.Errorf("reached %d in %d attempts", last, attemptCount)
	}
}
