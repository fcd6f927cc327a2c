// Package randomschema makes schemas of a provider named "odd" that are full of edge-case names and text.
// A seed always gives the same schema.
package randomschema

import (
	"math/rand/v2"
	"strings"
)

type object = map[string]any

type schemaGenerator struct {
	*rand.Rand
	// usedNames holds the names so far. Later ones are often made from them, so that they collide.
	usedNames []string
}

func newSchemaGenerator(seed uint64) *schemaGenerator {
	return &schemaGenerator{Rand: rand.New(rand.NewPCG(seed, 0))}
}

func pickElement[T any](m *schemaGenerator, from ...T) T { return from[m.IntN(len(from))] }

func (m *schemaGenerator) drawOneIn(n int) bool { return m.IntN(n) == 0 }

// generateName is often related to a sibling.
func (m *schemaGenerator) generateName(siblings []string) string {
	switch n := m.IntN(10); {
	case n < 4 && len(siblings) > 0:
		return pickElement(m, derivations...)(pickElement(m, siblings...))
	case n < 5 && len(siblings) > 0 && len(m.usedNames) > 0:
		return pickElement(m, siblings...) + "_" + pickElement(m, m.usedNames...)
	case n < 6 && len(m.usedNames) > 0:
		return pickElement(m, m.usedNames...)
	case n == 6:
		return pickElement(m, edgeCaseNames...)
	}
	return pickElement(m, reservedWords...)
}

func (m *schemaGenerator) generateUniqueName(count int, value func() any) object {
	all := object{}
	var names []string
	for range count {
		name := m.generateName(names)
		names, m.usedNames = append(names, name), append(m.usedNames, name)
		all[name] = value()
	}
	return all
}

func (m *schemaGenerator) generateText() string {
	var text strings.Builder
	for range m.IntN(5) {
		text.WriteString(pickElement(m, descriptionPhrases...))
	}
	return text.String()
}
