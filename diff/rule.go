package diff

import (
	"strings"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// Rule is one kind of change.
type Rule struct {
	ID string
	// Summary is one sentence, and Explanation states which consumers the change affects and why. Both are Markdown.
	Summary, Explanation string
}

// The rules that a changelog sets apart.
const (
	OwnerAdded         = "owner-added"
	OwnerRemoved       = "owner-removed"
	FieldAdded         = "field-added"
	DescriptionChanged = "description-changed"
	RequiredFieldAdded = "required-field-added"
)

// FindRule returns the rule of that id.
func FindRule(id string, among []Rule) (Rule, error) {
	var ids []string
	for _, rule := range among {
		if ids = append(ids, rule.ID); rule.ID == id {
			return rule, nil
		}
	}
	return Rule{}, model.Errorf(model.Position{}, "there is no rule %q", id).
		WithFix("%s", text.FormatSuggestion(id, ids, "choose from "+strings.Join(ids, ", ")))
}
