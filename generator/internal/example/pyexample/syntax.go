// Package pyexample holds the Python syntax that the example writers of both runtimes share.
package pyexample

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/pysyntax"
)

// Syntax describes Python.
var Syntax = &example.Syntax{
	Indent: "    ", Comment: "#", Null: "None", JSONNull: "None",
	FormatName: func(name string) string { return name },
	IsReserved: func(name string) bool {
		return pysyntax.IsKeyword(name) || strings.Contains(pythonBuiltins, " "+name+" ")
	},
	Quote:      pysyntax.Quote,
	FormatBool: casing.UpperFirst,
	QuoteMultiline: func(text string) string {
		if strings.Contains(text, `"""`) || strings.HasSuffix(text, `"`) {
			return ""
		}
		return `"""` + strings.ReplaceAll(text, `\`, `\\`) + `"""`
	},
	Libraries: map[string]string{
		"base64.": "import base64", "hashlib.": "import hashlib", "ipaddress.": "import ipaddress", "json.": "import json",
		"math.": "import math", "posixpath.": "import posixpath", "pulumi.": "import pulumi", "urllib.": "import urllib.parse",
		"functools.": "import functools", "re.": "import re", "unicodedata.": "import unicodedata", "Decimal": "from decimal import Decimal",
		"Path": "from pathlib import Path", "Any": "from typing import Any", "cast": "from typing import cast", "Sequence": "from collections.abc import Sequence",
	},
}

// pythonBuiltins are those that printed code calls, which no variable may shadow.
const pythonBuiltins = " abs bool dict enumerate float format int isinstance len list max min ord range reversed set sorted str sum super self "

// FormatExampleImports puts plain imports before those that name members, by convention.
func FormatExampleImports(imports map[string]bool) string {
	lines := slices.Sorted(maps.Keys(imports))
	if index := slices.Index(lines, "from typing import cast"); index > 0 && lines[index-1] == "from typing import Any" {
		lines = slices.Replace(lines, index-1, index+1, "from typing import Any, cast")
	}
	first, _ := slices.BinarySearch(lines, "import")
	return strings.Join(slices.Concat(lines[first:], lines[:first]), "\n")
}

// FormatExampleHelpers returns the definitions of helpers, spaced as top-level functions.
func FormatExampleHelpers(helpers map[string]bool) string {
	if len(helpers) == 0 {
		return ""
	}
	return "\n" + example.JoinSortedKeys(helpers, "\n\n\n") + "\n"
}

var (
	fStringSafePattern = lazy.Regexp(`^[\w.\[\]() +*-]+$`)
	// DoubleBraces escapes the braces of a format string.
	DoubleBraces = strings.NewReplacer("{", "{{", "}", "}}").Replace
)

// FormatTemplate prints a template as an f-string, or as a call of format.
func FormatTemplate(d *example.Printer, e *program.Expr, format func(*program.Expr) string) string {
	var values []string
	simple := true
	inline := example.BuildFormatString(e, DoubleBraces, func(part *program.Expr) string {
		values = append(values, format(example.StripIntegerConversion(part)))
		simple = simple && fStringSafePattern().MatchString(values[len(values)-1])
		return "{" + values[len(values)-1] + "}"
	})
	if simple {
		return "f" + d.FormatString(inline)
	}
	return d.FormatString(example.BuildFormatString(e, DoubleBraces, func(*program.Expr) string { return "{}" })) + d.JoinInline(".format(", values, ")")
}
