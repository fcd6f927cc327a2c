// Package xslices has the functions on slices that the standard library lacks. An empty result is nil.
package xslices

import (
	"slices"
	"strings"
)

// Map returns the result of convert for each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	if len(items) == 0 {
		return nil
	}
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

// FlatMap concatenates the results of convert.
func FlatMap[T, U any](items []T, convert func(T) []U) (results []U) {
	for _, item := range items {
		results = append(results, convert(item)...)
	}
	return results
}

// Join formats each item, and puts separator between them.
func Join[T any](items []T, separator string, format func(T) string) string {
	return strings.Join(Map(items, format), separator)
}

// Filter returns a new slice of the items that match.
func Filter[T any](items []T, matches func(T) bool) (results []T) {
	for _, item := range items {
		if matches(item) {
			results = append(results, item)
		}
	}
	return results
}

// Find returns the first item that matches, or the zero value.
func Find[T any](items []T, matches func(T) bool) (first T) {
	if index := slices.IndexFunc(items, matches); index >= 0 {
		return items[index]
	}
	return first
}

// GroupBy returns the items that share each key, in the order in which the keys first occur.
func GroupBy[T any, K comparable](items []T, getKey func(T) K) (groups [][]T) {
	indexes := map[K]int{}
	for _, item := range items {
		key := getKey(item)
		if _, exists := indexes[key]; !exists {
			indexes[key], groups = len(groups), append(groups, nil)
		}
		groups[indexes[key]] = append(groups[indexes[key]], item)
	}
	return groups
}

// Unique returns the first occurrence of each item.
func Unique[T comparable](items []T) []T {
	isSeen := map[T]bool{}
	return Filter(items, func(item T) bool {
		isFirst := !isSeen[item]
		isSeen[item] = true
		return isFirst
	})
}
