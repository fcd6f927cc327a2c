package golang

import (
	"fmt"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
)

// secretTables holds the rows of the three tables in the SDK's secrets.go, as Go source.
type secretTables struct{ Objects, Inputs, Results []string }

func buildSecretTables(pkg *pulumi.Package) (tables secretTables) {
	secrets := pkg.FindSecrets()
	for _, o := range secrets.ListObjects(pkg) {
		tables.Objects = appendSecretRows(tables.Objects, o.SecretKey(), secrets.FindRules(o.Properties...))
	}
	// Methods can share a function, whose rules must apply once.
	inputKeys, resultKeys := map[string]bool{}, map[string]bool{}
	addUnique := func(rows *[]string, keys map[string]bool, token string, rules []pulumi.SecretRule) {
		if len(rules) > 0 && !keys[token] {
			keys[token], *rows = true, appendSecretRows(*rows, token, rules)
		}
	}
	for _, r := range append([]*pulumi.Resource{pkg.Provider}, pkg.Resources...) {
		addUnique(&tables.Inputs, inputKeys, r.Token, secrets.FindInputRules(r))
		for _, method := range r.Methods {
			addUnique(&tables.Inputs, inputKeys, method.Function.Token, secrets.FindRules(method.Function.Inputs...))
			addUnique(&tables.Results, resultKeys, method.Function.Token, secrets.FindResultRules(method.Function))
		}
	}
	for _, fn := range pkg.Functions {
		addUnique(&tables.Results, resultKeys, fn.Token, secrets.FindResultRules(fn))
	}
	return tables
}

func appendSecretRows(rows []string, key string, rules []pulumi.SecretRule) []string {
	for _, rule := range rules {
		object := ""
		if rule.Object != nil {
			object = rule.Object.SecretKey()
		}
		rows = append(rows, fmt.Sprintf("{%q, %q, %d, %q}", key, rule.Property.Name, rule.Depth, object))
	}
	return rows
}
