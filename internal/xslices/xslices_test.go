package xslices_test

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/xslices"
)

func TestResultsKeepOrderAndAreNilWhenEmpty(t *testing.T) {
	numbers := []int{3, 4, 5, 6}
	isEven, isNegative := func(n int) bool { return n%2 == 0 }, func(n int) bool { return n < 0 }
	for name, c := range map[string]struct{ actual, expected any }{
		"Map":           {xslices.Map(numbers, strconv.Itoa), []string{"3", "4", "5", "6"}},
		"Map, empty":    {xslices.Map([]int{}, strconv.Itoa), []string(nil)},
		"FlatMap":       {xslices.FlatMap([]string{"a b", "", "c"}, strings.Fields), []string{"a", "b", "c"}},
		"Join":          {xslices.Join(numbers, ", ", strconv.Itoa), "3, 4, 5, 6"},
		"Filter":        {xslices.Filter(numbers, isEven), []int{4, 6}},
		"Filter, empty": {xslices.Filter(numbers, isNegative), []int(nil)},
		"Find":          {xslices.Find(numbers, isEven), 4},
		"Find, missing": {xslices.Find(numbers, isNegative), 0},
		"Unique":        {xslices.Unique([]int{4, 3, 4}), []int{4, 3}},
		"GroupBy":       {xslices.GroupBy(numbers, isEven), [][]int{{3, 5}, {4, 6}}},
	} {
		if !reflect.DeepEqual(c.actual, c.expected) {
			t.Errorf("%s: got %#v, expected %#v", name, c.actual, c.expected)
		}
	}
}
