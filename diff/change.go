// Package diff holds the types that describe the changes between two releases of a provider.
//
// A [Report] sorts the changes, whatever their source, and computes the version bump and the gate.
package diff

import (
	"cmp"

	"github.com/schemagen/schemagen/model"
)

// Severity specifies how much a change matters. A greater value is worse.
type Severity uint8

// The severities, mildest first.
const (
	Churn Severity = iota
	Docs
	Compatible
	Deprecated
	Risky
	Breaking
)

// Severities returns the name of each severity, indexed by its value.
func Severities() []string {
	return []string{"churn", "docs", "compatible", "deprecated", "risky", "breaking"}
}

// String returns the name of the severity in the JSON changelog.
func (s Severity) String() string { return Severities()[s] }

// MarshalText returns [Severity.String].
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Change is one finding. Its Message, Detail and Upgrade are plain text with [Code] spans.
type Change struct {
	// ID identifies the change in an accept file. [NewReport] sets it.
	ID       string   `json:"id"`
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	// Breaks lists the consumers for which a valid program stops working.
	Breaks []string `json:"breaks"`
	// Message is a sentence that makes sense under the heading of its owner.
	Message string `json:"message"`
	// AlsoAt lists the other paths of a change inside a shared shape.
	AlsoAt []string `json:"also_at,omitempty"`
	// Type is the token of the Pulumi type that holds the change.
	Type string `json:"type,omitempty"`

	// Old and New are the values that differ, where there are any.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Prose marks Old and New as text, which a changelog shows by its changed words.
	Prose bool `json:"-"`
	// Detail is more to read, such as a deprecation notice or the summary of something new.
	Detail string `json:"detail,omitempty"`
	// Upgrade describes what a user should do.
	Upgrade string `json:"upgrade,omitempty"`
	// Successor is the address that replaces a removed or deprecated one, in the form of Path.
	Successor string `json:"successor,omitempty"`
	// Migration is the edit that adapts Terraform configuration, or nil when none is known.
	Migration *Migration `json:"-"`
	// Example shows code before and after the change.
	Example *Example `json:"example,omitempty"`
	// Verdicts describe what happens to each consumer in Breaks.
	Verdicts []Verdict `json:"verdicts,omitempty"`
	// Guess marks a rename or a Successor that was inferred from structure, and that no source states.
	Guess bool `json:"guess,omitzero"`
	// FromDocs marks a fact that only the provider's documentation states.
	FromDocs bool `json:"from_docs,omitzero"`
	// Count is how often an edit is repeated, when one change represents many.
	Count int `json:"count,omitzero"`
	// Accepted is the reason that an accept file gives for the change.
	Accepted string `json:"accepted,omitempty"`
	// Uses are the parts of a user's stacks that the change touches.
	Uses []UsageLocation `json:"used_by,omitempty"`
	// InDoubt indicates that none of the Uses is certain: each is unread code, or depends on a value that is not known.
	InDoubt bool `json:"in_doubt,omitzero"`

	// Unbroken is what a breaking change means to the consumers that it does not break.
	// Anything below Compatible counts as Compatible.
	Unbroken Severity `json:"-"`
	// Group is what the change is listed under. It defaults to the owner.
	Group string `json:"-"`
	// Paths are Path and AlsoAt, taken apart. A change that was not found in a schema may have none.
	Paths []FieldPath `json:"-"`
	// HasMorePaths marks a change in a type that is recursive, or has too many paths to list.
	// Every owner that it applies to is still in Paths.
	HasMorePaths bool `json:"-"`
	// Concerns specifies which programs the change can touch.
	Concerns Concern `json:"-"`
	// Pos is the position of the change in the new source, or of its nearest remaining parent.
	Pos model.Position `json:"-"`
	// OldLine is the line in the old version of Pos.File, for a symbol that a package removed.
	OldLine int `json:"-"`
	// Secrets are the values of a sensitive field. [NewReport] masks them in the change, then clears the list.
	Secrets []model.Value `json:"-"`
}

// FieldPath is one location at which a change applies.
type FieldPath struct {
	// Owner is from the old release, unless only the new one has it.
	// It is nil for the package itself, and for a type that no owner uses.
	Owner *model.Owner
	// Field is a dotted path in the old release. It is empty for the owner itself.
	Field string
}

// Concern is a set of ways in which a program can be affected by a change.
// A change with none, such as a new optional argument, touches no program that exists.
type Concern uint8

// The concerns.
const (
	// Inputs touches a program that sets the field, or anything inside it.
	Inputs Concern = 1 << iota
	// Outputs touches a program that reads the field, or anything inside it.
	Outputs
	// Omitted touches a program that has what holds the field and leaves the field out:
	// the field is newly required, or its default changed.
	Omitted
	// Whole touches every program that has the owner, or the package when there is no owner.
	Whole
)

// Verdict is what a change does to one consumer.
type Verdict struct {
	Consumer string `json:"consumer"`
	// Symbol is the published name that is affected, in the language of the consumer.
	Symbol string `json:"symbol"`
	// Effect completes a sentence that begins with the symbol, as in "is removed".
	Effect string `json:"effect"`
}

// Example is a piece of code on both sides of a change. A side is empty when it has no code.
type Example struct {
	Language string `json:"language"`
	Before   string `json:"before"`
	After    string `json:"after"`
}

// UsageLocation is one part of a stack that a change touches. File and Line are set for configuration.
type UsageLocation struct {
	Address string `json:"address"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitzero"`
	// InDoubt indicates that the change may or may not affect this part.
	InDoubt bool `json:"in_doubt,omitzero"`
}

// Heading returns what the change is listed under: its group, its owner, or else its path.
func (c *Change) Heading() string {
	if c.Group == "" && len(c.Paths) > 0 && c.Paths[0].Owner != nil {
		return c.Paths[0].Owner.Path()
	}
	return cmp.Or(c.Group, c.Path)
}
