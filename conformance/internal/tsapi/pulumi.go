package tsapi

import (
	"regexp"
	"strings"
)

// dependencyAlias matches the name under which Pulumi's SDK imports another package. Ours uses an import type, whose path is not compared.
var dependencyAlias = regexp.MustCompile(`\bpulumi[A-Z]\w*\.`)

var parameterName = regexp.MustCompile(`([(,] ?(?:\.\.\.)?)\w+(\??:)`)

// NormalizePulumi drops the differences that affect no caller: the names of parameters, and the qualifier of a type's own namespace.
func NormalizePulumi(api API) API {
	namespaceOf := regexp.MustCompile(`(?:^|/)types/(input|output):((?:[a-z_]\w*\.)*)`)
	qualified := regexp.MustCompile(`\b(?:in|out)puts\.(?:[a-z_]\w*\.)*`)
	for key, signature := range api {
		if at := namespaceOf.FindStringSubmatch(key); at != nil {
			signature = qualified.ReplaceAllStringFunc(signature, func(qualifier string) string {
				return strings.TrimPrefix(qualifier, at[1]+"s."+at[2])
			})
		}
		api[key] = parameterName.ReplaceAllString(dependencyAlias.ReplaceAllString(signature, ""), "${1}_$2")
	}
	return api
}
