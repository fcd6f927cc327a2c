// Package goexample holds the Go syntax that the example writers of both runtimes share.
package goexample

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/gosyntax"
)

// Syntax describes Go.
var Syntax = &example.Syntax{
	Indent: "\t", Comment: "//", Null: "nil", JSONNull: "nil", UsesStatements: true,
	FormatName: casing.Camel,
	IsReserved: gosyntax.IsReserved,
	Quote:      gosyntax.Quote,
	FormatBool: example.Identity,
	QuoteMultiline: func(text string) string {
		if strings.Contains(text, "`") {
			return ""
		}
		return "`" + text + "`"
	},
	Libraries: map[string]string{
		"base64.": `"encoding/base64"`, "big.": `"math/big"`, "cmp.": `"cmp"`, "filepath.": `"path/filepath"`, "fmt.": `"fmt"`,
		"json.": `"encoding/json/v2"`, "jsontext.": `"encoding/json/jsontext"`, "maps.": `"maps"`, "math.": `"math"`, "md5.": `"crypto/md5"`, "netip.": `"net/netip"`,
		"os.": `"os"`, "sha1.": `"crypto/sha1"`, "sha256.": `"crypto/sha256"`, "slices.": `"slices"`, "strconv.": `"strconv"`,
		"strings.": `"strings"`, "url.": `"net/url"`, "uniseg.": `"github.com/rivo/uniseg"`,
		"pulumi.": `"github.com/pulumi/pulumi/sdk/v3/go/pulumi"`, "config.": `"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"`,
		"jsii.": `"github.com/aws/jsii-runtime-go"`, "constructs.": `"github.com/aws/constructs-go/constructs/v10"`,
	},
}

// FormatImport returns one line of an import declaration.
func FormatImport(alias, importPath string) string {
	if path.Base(importPath) == alias {
		return gosyntax.Quote(importPath)
	}
	return alias + " " + gosyntax.Quote(importPath)
}

// FormatImports puts the standard library in a group of its own, and sorts each group by path.
func FormatImports(imports map[string]bool) string {
	pathOf := func(line string) string { return line[strings.IndexByte(line, '"'):] }
	var standard, others string
	for _, line := range slices.SortedFunc(maps.Keys(imports), func(a, b string) int { return strings.Compare(pathOf(a), pathOf(b)) }) {
		if host, _, _ := strings.Cut(pathOf(line), "/"); strings.Contains(host, ".") {
			others += "\t" + line + "\n"
		} else {
			standard += "\t" + line + "\n"
		}
	}
	if standard != "" && others != "" {
		standard += "\n"
	}
	return "import (\n" + standard + others + ")"
}

// FormatSprintf prints a template as a call of function, which is like fmt.Sprintf.
func FormatSprintf(d *example.Printer, function string, e *program.Expr, format func(*program.Expr) string) string {
	arguments := []string{""}
	arguments[0] = d.FormatString(example.BuildFormatString(e, strings.NewReplacer("%", "%%").Replace, func(part *program.Expr) string {
		part = example.StripIntegerConversion(part)
		if arguments = append(arguments, format(part)); part.Type.IsString() {
			return "%s"
		}
		return "%d"
	}))
	return d.RequireNames(function) + "(" + strings.Join(arguments, ", ") + ")"
}
