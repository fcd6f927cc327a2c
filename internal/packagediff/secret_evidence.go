package packagediff

import (
	"encoding/json/v2"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/model"
)

// Pulumi's generator marks only a resource's own properties as secret. This file finds the other evidence that a package can hold.

// secretPhrases state in a description that its property is secret. Pulumi's bridge, Magic Modules and terraform-plugin-docs write them.
var secretPhrases = []string{"This field is write-only and", "This property is sensitive", "(Sensitive)", ", Sensitive)", ", Sensitive, "}

// findDocumentedNames returns the properties whose doc comment contains one of phrases.
func findDocumentedNames(name, code string, phrases ...string) map[string]bool {
	containsPhrase := func(text string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	names := map[string]bool{}
	if !containsPhrase(code) {
		return names
	}
	var visit func(symbol *scan.Symbol)
	visit = func(symbol *scan.Symbol) {
		if slices.ContainsFunc(symbol.Docs, containsPhrase) {
			names[normalizeName(symbol.Name)] = true
		}
		for _, member := range symbol.Members {
			visit(member)
		}
	}
	visit(&scan.Scan(name, code).Symbol)
	return names
}

func isBundledSchema(name string) bool { return path.Base(name) == "schema.json" }

// findSchemaSecrets returns the secret properties of a bundled Pulumi schema, and the values in them and in their types.
func findSchemaSecrets(content string) (names map[string]bool, literals []model.Value) {
	names = map[string]bool{}
	var root map[string]any
	if !strings.Contains(content, `"secret"`) || json.Unmarshal([]byte(content), &root) != nil {
		return names, nil
	}
	unvisitedTypes, _ := root["types"].(map[string]any)
	unvisitedTypes = maps.Clone(unvisitedTypes)
	var visit func(key string, node any, isSecret bool)
	visit = func(key string, node any, isSecret bool) {
		switch node := node.(type) {
		case map[string]any:
			if node["secret"] == true {
				names[normalizeName(key)], isSecret = true, true
			}
			for key, member := range node {
				visit(key, member, isSecret)
			}
		case []any:
			for _, element := range node {
				visit(key, element, isSecret)
			}
		case string, float64:
			if isSecret && key == "$ref" {
				token, _ := url.PathUnescape(strings.TrimPrefix(fmt.Sprint(node), "#/types/"))
				definition := unvisitedTypes[token]
				delete(unvisitedTypes, token)
				visit(token, definition, true)
			} else if isSecret && (key == "default" || key == "const" || key == "value") {
				literal, _ := json.Marshal(node) // It was decoded from JSON.
				literals = append(literals, model.Value(literal))
			}
		}
	}
	visit("", root, false)
	slices.Sort(literals)
	return names, slices.DeleteFunc(literals, func(literal model.Value) bool { return !IsMaskable(literal) })
}
