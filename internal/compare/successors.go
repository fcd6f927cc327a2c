package compare

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/successor"
	"github.com/schemagen/schemagen/model"
)

// successorRules are the rules whose findings can have a successor.
var successorRules = []string{diff.OwnerRemoved, ownerRenamedRule, "field-removed", fieldRenamedRule, "input-removed", "deprecated"}

var successorAttributions = map[successor.Source]string{
	successor.DeprecationMessage: " (From the deprecation message.)",
	successor.Docs:               " (From the provider's docs.)",
	successor.UpgradeGuide:       " (From the provider's upgrade guide.)",
	successor.Structure:          " (A guess from the names: check it.)",
}

// attachSuccessor sets the successor and the migration of f, and derives its upgrade step from them.
func attachSuccessor(f *finding, finder *successor.Finder) {
	switch p := f.pair; {
	case !slices.Contains(successorRules, f.Rule) || p.old.owner == nil || p.old.isConfig:
	case p.level == ownerLevel:
		attachOwnerSuccessor(f, finder.FindOwner(p.old.owner))
	case p.level == fieldLevel && p.rename == aliasEvidence:
		f.Successor = p.new.getAddress()
	case p.level == fieldLevel && !isImplicitID(&p.old):
		field := successor.Field{OldOwner: p.old.owner, NewOwner: p.new.owner, OldPath: p.old.path}
		field.NewPath = model.JoinPath(p.new.parent.path, p.old.field.Name)
		attachFieldSuccessor(f, finder.FindField(field))
	}
}

func attachFieldSuccessor(f *finding, result *successor.Result) {
	p := f.pair
	if f.Rule == fieldRenamedRule {
		f.Successor = p.new.getAddress()
		if result == nil || result.Source == successor.Structure {
			return
		}
		if result.Targets[0].Address() == f.Successor && result.IsEquivalent {
			f.confirmRename()
			if !result.IsInverted && result.Values == nil {
				return
			}
		}
	}
	if result == nil {
		return
	}
	target := result.Targets[0]
	f.Successor, f.Upgrade = target.Address(), formatFieldUpgrade(p, result)+successorAttributions[result.Source]
	f.Guess = f.Guess || result.Source == successor.Structure
	if f.Rule == "deprecated" && result.Source != successor.DeprecationMessage {
		f.Detail = strings.TrimSpace(f.Detail + " " + f.Upgrade)
	}
	if target.Owner != p.new.owner {
		f.comment = "Moved to " + target.Address() + "."
		isResource := target.Path == "" && target.Owner.Kind == model.Resource && p.old.owner.Kind == model.Resource
		if isResource && len(result.Targets) == 1 && f.Rule == "field-removed" && p.old.path == p.old.field.Name && !p.old.isPulumi() {
			f.Migration = &diff.Migration{Kind: diff.ExtractField, Target: target.Owner.Name}
		}
		return
	}
	move := diff.NewFieldMove(model.JoinPath(p.new.parent.path, p.old.field.Name), model.Successor{Path: target.Path, Inverted: result.IsInverted, Values: result.Values})
	f.successor = p.new.parent.resolvePath(move.Target)
	if !result.IsEquivalent {
		move.Kind = diff.ReplaceField
	}
	if len(result.Targets) == 1 && f.Rule != "input-removed" && !p.old.isPulumi() {
		f.Migration = move
	}
	if result.IsInverted {
		f.samples[1] = "false"
	}
}

// confirmRename turns a guessed rename into a stated one.
func (f *finding) confirmRename() {
	if f.Guess {
		f.Guess = false
		f.Message = strings.Replace(strings.Replace(f.Message, guessedRename, "was renamed to", 1), guessedRenameSuffix, "", 1)
	}
}

func formatTargets(targets []successor.Target, owner *model.Owner) string {
	formatted := make([]string, len(targets))
	for i, target := range targets {
		switch formatted[i] = diff.Code(target.Path); {
		case target.Owner == owner:
		case target.Path == "":
			formatted[i] = target.Owner.Kind.String() + " " + diff.Code(target.Owner.Name)
		default:
			formatted[i] += " of " + diff.Code(target.Owner.Name)
		}
	}
	return strings.Join(formatted, ", ")
}

func formatFieldUpgrade(p *pair, result *successor.Result) string {
	targets := formatTargets(result.Targets, p.new.owner)
	switch {
	case !p.old.isInputField && result.IsInverted:
		return "Read " + targets + " instead, and negate it."
	case !p.old.isInputField:
		return "Read " + targets + " instead."
	case len(result.Targets) > 1:
		return "Move its setting to whichever of " + targets + " apply."
	case result.Targets[0].Owner != p.new.owner:
		return "Move its setting to " + targets + "."
	case !result.IsEquivalent:
		return "Use " + targets + " instead. The value may need to be converted."
	case result.IsWrapped:
		return "Use " + targets + " instead, with a list of the value."
	case result.IsInverted:
		return "Use " + targets + " instead, with the opposite value."
	case result.Values != nil:
		mappings := make([]string, len(result.Values))
		for i, mapping := range result.Values {
			mappings[i] = diff.Code(string(mapping.New)) + " for " + diff.Code(string(mapping.Old))
		}
		return "Use " + targets + " instead, with " + strings.Join(mappings, ", ") + "."
	}
	return "Use " + targets + " instead, with the same value."
}

func attachOwnerSuccessor(f *finding, result *successor.Result) {
	p := f.pair
	if f.Rule == ownerRenamedRule {
		f.Successor = p.new.getAddress()
		if result == nil || p.rename == aliasEvidence {
			return
		}
		if result.Targets[0].Address() == f.Successor && result.IsEquivalent {
			f.confirmRename()
			return
		}
	}
	if result == nil {
		return
	}
	target := result.Targets[0]
	f.Successor, f.Upgrade = target.Address(), "Use "+formatTargets(result.Targets, nil)+" instead"
	if !result.IsEquivalent {
		f.Upgrade += ", whose arguments differ"
	}
	f.Upgrade += "."
	if target.Path == "" && target.Owner.Kind == p.old.owner.Kind {
		f.successor = new(newOwnerSide(p.new.pkg, target.Owner, p.new.isProbed))
		f.Upgrade += formatStateUpgrade(&p.old, target.Owner)
		if f.Rule != "deprecated" && target.Owner.Kind == model.Resource && !p.old.isPulumi() && !supportsMovedBlock(p.old.owner, target.Owner) {
			f.Upgrade += " The new release cannot read the old type's state, so first run `terraform state rm` on it."
		}
		// The successor of a removed type may lack arguments, so each block is checked when it is edited.
		if (result.IsEquivalent || len(result.Targets) == 1 && f.Rule == diff.OwnerRemoved) && !p.old.isPulumi() {
			f.Migration = &diff.Migration{Kind: diff.RenameOwner, Target: target.Owner.Name, SupportsMoved: supportsMovedBlock(p.old.owner, target.Owner)}
		}
	}
	f.Upgrade += successorAttributions[result.Source]
	if f.Rule == "deprecated" && result.Source != successor.DeprecationMessage {
		f.Detail = strings.TrimSpace(f.Detail + " " + f.Upgrade)
	}
}

func supportsMovedBlock(from, to *model.Owner) bool { return slices.Contains(to.MovedFrom, from.Name) }

// formatStateUpgrade returns the sentence, after a space, on carrying the state of a resource to its successor, or "".
func formatStateUpgrade(old *side, target *model.Owner) string {
	switch hasAlias := slices.Contains(target.Aliases, old.owner.Name); {
	case target.Kind != model.Resource:
		return ""
	case old.isPulumi() && hasAlias:
		return " The alias keeps the state."
	case old.isPulumi():
		return " Give it an alias with the old type, or import it; otherwise the resource will be replaced."
	case supportsMovedBlock(old.owner, target):
		return " A `moved` block keeps the state."
	}
	return " Keep the object with a `removed` block and an `import` block: the provider is not known to accept `moved` between these types."
}
