package diff_test

import (
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

func TestNewFieldMove(t *testing.T) {
	for _, test := range []struct{ oldPath, newPath, expected string }{
		{"size", "capacity", "capacity"},
		{"core_count", "cpu.core_count", "cpu.core_count"},
		{"disk.size", "disk.capacity", "capacity"},
		{"disk.size", "disk.size", "size"},
		{"pool.disk.size", "pool.size", "../size"},
		{"disk.size", "disk", "../disk"},
		{"pool.disk.size", "limits.size", "../../limits.size"},
	} {
		migration := diff.NewFieldMove(test.oldPath, model.Successor{Path: test.newPath})
		levelsUp, names := migration.SplitTarget()
		if joined := strings.Repeat("../", levelsUp) + strings.Join(names, "."); migration.Target != test.expected || joined != test.expected {
			t.Errorf("%s to %s has target %q, split as %q; expected %q", test.oldPath, test.newPath, migration.Target, joined, test.expected)
		}
	}
}
