package python

import (
	"strconv"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/pysyntax"
)

// planSecrets plans the table that _utilities.mark_secrets loads on first use.
func (s *sdkPlanner) planSecrets() {
	s.addFile("", "_secrets.py", nil, func(p *printer.Printer) {
		p.Put(headerComment, "\n\nfrom ._utilities import SecretRule\n\n")
		p.Line("RULES: dict[str, list[SecretRule]] = {")
		for _, o := range s.secrets.ListObjects(s.pkg) {
			p.Line("    ", pysyntax.Quote(o.SecretKey()), ": ", formatSecretRules(s.secrets.FindRules(o.Properties...), NameObjectFields(o)), ",")
		}
		p.Line("}")
	})
}

func formatSecretRules(rules []pulumi.SecretRule, names FieldNames) string {
	text := ""
	for _, rule := range rules {
		object := "None"
		if rule.Object != nil {
			object = pysyntax.Quote(rule.Object.SecretKey())
		}
		text += `, ("` + names.Name(rule.Property) + `", ` + pysyntax.Quote(rule.Property.Name) + ", " + strconv.Itoa(rule.Depth) + ", " + object + ")"
	}
	return "[" + text[len(", "):] + "]"
}

// printMarkedValue prints the expression that printValue prints, inside the calls that mark the secrets of the property.
func (f *filePrinter) printMarkedValue(p *pulumi.Property, printValue func()) {
	if p.Secret {
		f.Put(f.useName(globalUtilities), ".secret(")
		printValue()
		f.Put(")")
		return
	}
	rules := f.secrets.FindRules(p)
	for range rules {
		f.Put(f.useName(globalUtilities), ".mark_secrets(")
	}
	printValue()
	for _, rule := range rules {
		f.Put(", ", strconv.Itoa(rule.Depth), ", ", pysyntax.Quote(rule.Object.SecretKey()), ")")
	}
}

// formatSecretResult returns the method call that makes the output of a function or method secret when it contains a secret.
func (f *filePrinter) formatSecretResult(fn *pulumi.Function) string {
	rules := f.secrets.FindResultRules(fn)
	if rules == nil {
		return ""
	}
	isSingle := ""
	if _, isObject := fn.Result(); !isObject {
		isSingle = ", is_single=True"
	}
	return ".apply(" + f.useName(globalUtilities) + ".protect_result(" + formatSecretRules(rules, NameFunctionFields(fn)) + isSingle + "))"
}
