package diff

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// MaskedValue replaces a value of a sensitive field.
const MaskedValue = model.MaskedValue

// maskSecrets replaces each of c.Secrets with [MaskedValue] in every text of the change.
func (c *Change) maskSecrets() {
	if len(c.Secrets) == 0 {
		return
	}
	forms := model.ListSecretForms(c.Secrets)
	quoted := slices.DeleteFunc(slices.Clone(forms), func(form string) bool { return slices.Contains(forms, `"`+form+`"`) })
	c.Secrets = nil

	c.Old, c.New, c.Detail = model.MaskText(c.Old, forms), model.MaskText(c.New, forms), model.MaskText(c.Detail, forms)
	c.Message, c.Upgrade = maskCodeSpans(c.Message, forms, c.Path), maskCodeSpans(c.Upgrade, forms, "")
	for i := range c.Verdicts {
		c.Verdicts[i].Effect = maskCodeSpans(c.Verdicts[i].Effect, forms, "")
	}
	// The name of an enum's constant is derived from its value.
	if strings.HasPrefix(c.Rule, "enum-value-") {
		c.Example = nil
		for i := range c.Verdicts {
			c.Verdicts[i].Symbol, c.Verdicts[i].Effect = MaskedValue, "no longer has that name"
		}
	}
	if example := c.Example; example != nil {
		example.Before, example.After = model.MaskText(example.Before, quoted), model.MaskText(example.After, quoted)
		if example.Before == example.After {
			c.Example = nil
		}
	}
}

// maskCodeSpans masks the code spans of a message that equal a secret. The first span is exempt if it ends the path.
func maskCodeSpans(message string, secrets []string, path string) string {
	var masked strings.Builder
	for span, isCode := range Spans(message) {
		switch {
		case !isCode:
			masked.WriteString(span)
			continue
		case !strings.HasSuffix(path, "."+span) && slices.ContainsFunc(secrets, func(secret string) bool { return Code(secret) == Code(span) }):
			masked.WriteString(MaskedValue)
		default:
			// A literal type, as in Literal["a"], has the value inside it.
			masked.WriteString(Code(model.MaskText(span, slices.DeleteFunc(slices.Clone(secrets), func(secret string) bool { return secret[0] != '"' && secret[0] != '\'' }))))
		}
		path = ""
	}
	return strings.ReplaceAll(masked.String(), MaskedValue+", not "+MaskedValue, "another sensitive value")
}
