package source

import (
	"strings"
	"testing"
)

type infiniteReader struct{}

func (infiniteReader) Read(p []byte) (int, error) { return len(p), nil }

func TestReadsAPipeUpToItsLimit(t *testing.T) {
	for _, size := range []int{0, 1, 1 << 12, 100_000} {
		expected := strings.Repeat("0123456", size)[:size]
		if src, err := Open("-", strings.NewReader(expected)); err != nil || string(src.Data) != expected {
			t.Errorf("%d bytes came back changed: %v", size, err)
		}
	}
	if _, err := Open("-", infiniteReader{}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("an endless pipe gave %v", err)
	}
}
