package model

import (
	"slices"
	"testing"
)

func TestMaskDescription(t *testing.T) {
	const description = "Defaults to `abc`, not abcd."
	for isSensitive, expected := range map[bool]string{false: description, true: "Defaults to `(sensitive value)`, not abcd."} {
		field := &Field{Name: "password", Type: &Type{Kind: String}, Sensitive: isSensitive, Default: `"abc"`}
		if actual := (*Owner)(nil).MaskDescription("password", field, description); actual != expected {
			t.Errorf("description = %q, expected %q", actual, expected)
		}
	}
}

func TestListDescribedValues(t *testing.T) {
	for description, expected := range map[string][]Value{
		"Defaults to `abc`.":                                      {"abc"},
		"The default password is change-me.":                      {"change-me"},
		"The key (default: s3cr3t).":                              {"s3cr3t"},
		"The password (default \"abc\").":                         {"abc"},
		"The default encryption key.":                             nil,
		"Defaults to `$AWS_SESSION_TOKEN`.":                       nil,
		"If unset, \"abc\" is used.":                              {"abc"},
		"Valid values are `a`, `b` (weak) or 'c'.":                {"a", "b", "c"},
		"Possible values: A, B and C.":                            {"A", "B", "C"},
		"Must be one of:\n* `a` - First.\n* `b` - Second.":        {"a", "b"},
		"Must be unique. Defaults to `false`.":                    nil,
		"Defaults to the value of `name`.":                        nil,
		"Defaults to `TOKEN` environment variable.":               nil,
		"Defaults to the `TOKEN` environment variable, or `abc`.": {"abc"},
		"Set by an environment variable or a file.":               nil,
		"One of `password` or `key` must be specified.":           nil,
		"Exactly one of `password` or `key` is to be present.":    nil,
	} {
		if actual := ListDescribedValues(description); !slices.Equal(actual, expected) {
			t.Errorf("ListDescribedValues(%q) = %q, expected %q", description, actual, expected)
		}
	}
}
