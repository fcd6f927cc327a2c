package diff

import (
	"strings"

	"github.com/schemagen/schemagen/model"
)

// MigrationKind specifies which edit a [Migration] makes.
type MigrationKind uint8

// The kinds of migration.
const (
	// MoveField renames a field, or moves it into or out of a block, with every reference to it.
	// It includes the conversion of [ConvertField] when the successor is declared in another way.
	MoveField MigrationKind = iota + 1
	// ConvertField rewrites a field that keeps its path and is written or read in another way:
	// a block and an attribute, or a list and a single object, whose references gain or lose "[0]".
	ConvertField
	// WriteDefault sets a field to its old default wherever configuration omits it.
	WriteDefault
	// RenameOwner changes the type of a resource, data source or other owner, with every reference to it.
	RenameOwner
	// ReplaceField names a successor to which only some values carry over: a block that sets
	// no field which the successor lacks, or a resource's name where the successor takes its ID.
	ReplaceField
	// RemoveField marks a field without a successor. A setting that has no value becomes a precondition that it has none.
	RemoveField
	// MatchCase gives a literal the letter case of the allowed value that it otherwise equals.
	MatchCase
	// ExtractField turns a block into a resource of its own, which refers to the block's parent.
	ExtractField
)

// Migration is the edit that adapts Terraform configuration to a [Change]. It applies at each of [Change.Paths].
// The two schemas specify how the fields are declared. The migration of a change marked [Change.Guess] is never applied.
type Migration struct {
	Kind MigrationKind
	// Target is the new type name for [RenameOwner] and [ExtractField]. For [MoveField] and [ReplaceField] it is a dotted
	// path that starts at the field's parent, and each leading "../" goes up one level.
	Target string
	// Inverted marks a boolean whose successor has the opposite meaning.
	Inverted bool
	// Values maps old values to new ones. It is nil when a value carries over unchanged.
	Values []model.ValueMapping
	// Default is the value that [WriteDefault] writes.
	Default model.Value
	// SupportsMoved indicates that the provider accepts a "moved" block for [RenameOwner].
	// Otherwise a resource needs a "removed" block and an "import" block.
	SupportsMoved bool
}

// NewFieldMove returns the migration from the field at the dotted path oldPath to its successor.
// successor.Path starts at the owner. The blocks that it shares with oldPath must have their old names.
func NewFieldMove(oldPath string, successor model.Successor) *Migration {
	from, to := strings.Split(oldPath, "."), strings.Split(successor.Path, ".")
	for len(from) > 1 && len(to) > 1 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	target := strings.Repeat("../", len(from)-1) + strings.Join(to, ".")
	return &Migration{Kind: MoveField, Target: target, Inverted: successor.Inverted, Values: successor.Values}
}

// SplitTarget returns how many levels the Target of a [MoveField] goes up, and the field names that follow.
func (m *Migration) SplitTarget() (levelsUp int, names []string) {
	target := m.Target
	for strings.HasPrefix(target, "../") {
		levelsUp++
		target = target[len("../"):]
	}
	return levelsUp, strings.Split(target, ".")
}

// ResolveTarget returns the dotted path to which a [MoveField] leads from a field of the object at parentPath.
func (m *Migration) ResolveTarget(parentPath string) string {
	levelsUp, names := m.SplitTarget()
	for range levelsUp {
		parentPath = parentPath[:max(0, strings.LastIndexByte(parentPath, '.'))]
	}
	return model.JoinPath(parentPath, strings.Join(names, "."))
}
