package generatedprovider

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// NewRandomSchema returns canonical HCL that uses every construct that the framework can express.
func NewRandomSchema(seed uint64, ownerCount int) string {
	w := &schemaWriter{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.writeLine("package \"lab\" {\nversion = \"1.0.0\"\nsource = \"example.com/acme/lab\"\n}\nprovider {\n")
	w.writeAttribute("endpoint")
	w.writeLine("}\n")
	for i := range ownerCount {
		keyword := []string{"resource", "resource", "data", "ephemeral"}[i%4]
		w.isResource = keyword == "resource"
		w.writeLine("%s \"lab_thing%d\" {\n", keyword, i)
		w.writeFields(2, false)
		w.writeLine("}\n")
	}
	w.writeLine("function \"join\" {\nreturns = %s\nparameter \"first\" {\ntype = %s\nnullable = true\n}\nvariadic \"rest\" {\ntype = %s\n}\n}\n", w.newType(2), w.newType(2), w.newType(1))
	return w.String()
}

type schemaWriter struct {
	strings.Builder
	*rand.Rand
	isResource bool
}

func (w *schemaWriter) writeLine(format string, arguments ...any) {
	fmt.Fprintf(&w.Builder, format, arguments...)
}

func (w *schemaWriter) pickOption(options ...string) string { return options[w.IntN(len(options))] }

func (w *schemaWriter) newType(depth int) string {
	switch choice := w.IntN(4); {
	case depth == 0 || choice == 0:
		return w.pickOption("string", "number", "integer", "bool")
	case choice == 1:
		return "object({ a = " + w.newType(depth-1) + ", b = " + w.newType(depth-1) + " })"
	}
	return w.pickOption("list", "set", "map") + "(" + w.newType(depth-1) + ")"
}

func (w *schemaWriter) writeAttribute(name string) {
	w.writeLine("attribute %q {\n%s\n%s\n%s\n}\n", name, w.pickOption(
		"type = "+w.newType(2),
		"type = string\ndefault = \"a \\\"b\\\"\"",
		"type = string\none_of = [\"red\", \"dark blue\"]\ndefault = \"red\"",
		"type = string\nmin_length = 2\nmax_length = 9",
		"type = string\npattern = \"^[a-z]+$\"",
		"type = number\nmin = 0.5\nmax = 7.5\ndefault = 1.5",
		"type = integer\nmin = 3",
		"type = integer\none_of = [1, 5]",
		"type = bool\ndefault = true",
		"type = list(string)\none_of = [\"x\", \"y\"]",
		"type = map(number)\ndefault = { a = 1 }",
	), "optional = true", w.pickOption("", "", "sensitive = true", "deprecated = \"Use another.\""))
}

func (w *schemaWriter) writeFields(depth int, inAttribute bool) {
	relation := w.IntN(6)
	if relation < 2 {
		w.writeLine("%s = [[\"left\", \"right\"]]\n", []string{"exactly_one_of", "at_least_one_of"}[relation])
	}
	for _, names := range [][]string{{"left", "right"}, {"right", "left"}} {
		w.writeLine("attribute %q {\ntype = string\noptional = true\n", names[0])
		if relation == 2 || relation == 3 && names[0] == "left" {
			w.writeLine("%s = [%q]\n", []string{"conflicts_with", "required_with"}[relation-2], names[1])
		}
		w.writeLine("}\n")
	}
	w.writeLine("attribute \"name\" {\ntype = string\n%s\nreplaces = %t\n}\n", w.pickOption("required = true", "optional = true\ncomputed = true"), w.isResource && w.IntN(2) == 0)
	w.writeLine("attribute \"status\" {\ntype = %s\ncomputed = true\n}\n", w.newType(2))
	for i := range 1 + w.IntN(4) {
		w.writeAttribute(fmt.Sprint("setting", i))
	}
	for i := range depth {
		isAttribute := inAttribute || w.IntN(2) == 0
		if isAttribute {
			w.writeLine("attribute \"nested%d\" {\noptional = true\nnesting = %q\n", i, w.pickOption("single", "list", "set", "map"))
		} else {
			w.writeLine("block \"nested%d\" {\nnesting = %s\n", i, w.pickOption(`"single"`, `"list"`, `"set"`, "\"list\"\nmax_items = 1", "\"list\"\nmin_items = 1\nmax_items = 3"))
		}
		w.writeFields(depth-1, isAttribute)
		w.writeLine("}\n")
	}
}
