// Package randomexpression generates Terraform expressions over every function and operator that examples convert.
// An operand is a literal, a local, a variable, or an attribute of a resource of the random provider.
package randomexpression

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

const filePlaceholder = "FILE"

// FileContent is the content of the file that the expressions read.
const FileContent = "\ufeffé\r\nsecond line\n"

// Expression is Terraform source with the blocks that it refers to.
type Expression struct {
	Source       string
	Declarations []string
}

// Generate returns count expressions for a seed. Those that read a file read filePath.
func Generate(seed uint64, count int, filePath string) []Expression {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), filePath: filePath, remainingProductions: map[byte][]string{}}
	expressions := make([]Expression, count)
	for i := range expressions {
		g.declarations = nil
		source := g.generateExpression(resultTypes[i%len(resultTypes)], 2)
		expressions[i] = Expression{source, g.declarations}
	}
	return expressions
}

// FormatConfiguration returns a configuration with one output for each expression, named by its key.
// format is the output's value, with %s for the expression.
func FormatConfiguration(expressions map[string]Expression, format string) string {
	var declarations, outputs []string
	for _, name := range slices.Sorted(maps.Keys(expressions)) {
		declarations = append(declarations, expressions[name].Declarations...)
		outputs = append(outputs, fmt.Sprintf("output %q {\n  value = "+format+"\n}", name, expressions[name].Source))
	}
	slices.Sort(declarations)
	return strings.Join(append(slices.Compact(declarations), outputs...), "\n")
}

type generator struct {
	random       *rand.Rand
	filePath     string
	declarations []string
	// remainingProductions holds the productions of each sort that the current round has not used, so that a small sample covers all.
	remainingProductions map[byte][]string
}

var placeholder = regexp.MustCompile(`@[a-zA-Z]`)

func (g *generator) generateExpression(name byte, depth int) string {
	if len(g.remainingProductions[name]) == 0 {
		g.remainingProductions[name] = slices.Clone(valueTypes[name].productions)
	}
	index := g.random.IntN(len(g.remainingProductions[name]))
	production := g.remainingProductions[name][index]
	g.remainingProductions[name] = slices.Delete(g.remainingProductions[name], index, index+1)
	return placeholder.ReplaceAllStringFunc(production, func(match string) string {
		if depth > 0 && valueTypes[match[1]].productions != nil && g.random.IntN(4) == 0 {
			return g.generateExpression(match[1], depth-1)
		}
		return g.newOperand(match[1])
	})
}

func (g *generator) newOperand(name byte) string {
	s := valueTypes[name]
	index := g.random.IntN(len(s.literals))
	literal := strings.ReplaceAll(s.literals[index], filePlaceholder, g.filePath)
	label := fmt.Sprintf("sort%d_value%d", name, index)
	declare := func(format string, args ...any) {
		g.declarations = append(g.declarations, fmt.Sprintf(format, args...))
	}
	resource, hasResource := resources[s.constraint]
	// random_pet rejects an empty prefix.
	hasResource = hasResource && literal != `""`
	switch form := g.random.IntN(7); {
	case s.constraint != "" && (form == 0 || name == 'S'):
		declare("variable %q {\n  type = %s\n  default = %s\n}", label, s.constraint, literal)
		return "var." + label
	case form == 1:
		declare("variable \"untyped_%s\" {\n  default = %s\n}", label, literal)
		return "var.untyped_" + label
	case form == 2:
		declare("locals {\n  %s = %s\n}", label, literal)
		return "local." + label
	case form == 3 && hasResource && (s.constraint != "number" || !strings.Contains(literal, ".")):
		declare("resource %q %q {\n  %s\n}", resource.resourceType, label, fmt.Sprintf(resource.body, literal))
		return resource.resourceType + "." + label + "." + resource.attribute
	case form == 4 && hasResource && s.constraint == "string":
		// The instance exists only when the guard holds.
		declare("resource \"random_pet\" \"counted_%s\" {\n  count = %d\n  prefix = %s\n}", label, index%2, literal)
		return fmt.Sprintf("(length(random_pet.counted_%[1]s) > 0 ? random_pet.counted_%[1]s[0].prefix : %[2]s)", label, literal)
	}
	return literal
}
