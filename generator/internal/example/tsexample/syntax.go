// Package tsexample holds the TypeScript syntax that the example writers of both runtimes share.
package tsexample

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// Syntax describes TypeScript.
var Syntax = &example.Syntax{
	Indent: "    ", Comment: "//", Null: "undefined", JSONNull: "null", BracketsMaps: true,
	FormatName:     casing.Camel,
	IsReserved:     tssyntax.IsReserved,
	Quote:          tssyntax.Quote,
	FormatBool:     example.Identity,
	QuoteMultiline: func(text string) string { return "`" + escapeBackticks(text) + "`" },
	Libraries: map[string]string{
		"crypto.": `import * as crypto from "crypto";`, "fs.": `import * as fs from "fs";`, "path.": `import * as path from "path";`,
		"pulumi.": `import * as pulumi from "@pulumi/pulumi";`,
	},
}

var escapeBackticks = strings.NewReplacer(`\`, `\\`, "`", "\\`", "${", `\${`).Replace

// FormatTemplateLiteral formats a template, with each value as format gives it.
func FormatTemplateLiteral(template *program.Expr, format func(*program.Expr) string) string {
	protect := func(text string) string {
		lines := strings.Split(escapeBackticks(text), "\n")
		joined := lines[0]
		for _, line := range lines[1:] {
			// A space that ends a line would be trimmed from the docs.
			if strings.TrimRight(joined, " \t") != joined {
				joined += `\n` + line
			} else {
				joined += "\n" + line
			}
		}
		return strings.ReplaceAll(escapeUnprintable(joined), "\n", example.LiteralNewline)
	}
	return "`" + example.BuildFormatString(template, protect, func(e *program.Expr) string { return "${" + format(e) + "}" }) + "`"
}

func escapeUnprintable(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if example.IsUnprintable(r) {
			escaped.WriteString(strings.Trim(tssyntax.Quote(string(r)), `"`))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// FormatKey formats the key of a map, which may be computed.
func FormatKey(key *program.Expr, format func(*program.Expr) string) string {
	if key.Op == program.Literal && key.Text != "__proto__" {
		return tssyntax.FormatKey(key.Text)
	}
	return "[" + format(key) + "]"
}
