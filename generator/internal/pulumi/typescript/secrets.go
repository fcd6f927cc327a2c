package typescript

import (
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// formatSecretTable returns the entries of secretRules in utilities.ts.
func (s *sdkPlanner) formatSecretTable() (entries []string) {
	for _, o := range s.secrets.ListObjects(s.pkg) {
		entries = append(entries, tssyntax.Quote(o.SecretKey())+": "+formatSecretRules(s.secrets.FindRules(o.Properties...)))
	}
	return entries
}

func formatSecretRules(rules []pulumi.SecretRule) string {
	formatted := make([]string, len(rules))
	for i, rule := range rules {
		formatted[i] = "[" + tssyntax.Quote(rule.Property.Name)
		if rule.Object != nil {
			formatted[i] += ", " + strconv.Itoa(rule.Depth) + ", " + tssyntax.Quote(rule.Object.SecretKey())
		}
		formatted[i] += "]"
	}
	return "[" + strings.Join(formatted, ", ") + "]"
}

// printSecretRules prints one entry of a layout, unless it has no rules.
func (f *filePrinter) printSecretRules(key string, rules []pulumi.SecretRule) {
	if len(rules) > 0 {
		f.Line(key, ": ", formatSecretRules(rules), ",")
	}
}
