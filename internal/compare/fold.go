package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// mergeFindings reduces the findings of one pair to one for each cause.
func mergeFindings(findings []*finding) []*finding {
	if len(findings) == 0 {
		return nil
	}
	var superseded []string
	var claimed sdkCheck
	for _, f := range findings {
		superseded, claimed = append(superseded, f.supersedes...), claimed|f.checks
	}
	for _, f := range findings {
		// Another view of the same Pulumi field reports a change of presence.
		if f.pair.old.isAlwaysPresent == f.pair.new.isAlwaysPresent && f.pair.old.isRequired == f.pair.new.isRequired {
			f.checks |= f.fallbackChecks &^ claimed
		}
	}
	if lead := findings[0]; lead.Rule == fieldRenamedRule {
		for _, f := range findings[1:] {
			if f.checks&checkType != 0 && f.checks&checkPresence == 0 {
				lead.mergeFinding(f)
				superseded = append(superseded, f.Rule)
			}
		}
	}
	return slices.DeleteFunc(findings, func(f *finding) bool { return slices.Contains(superseded, f.Rule) })
}

// mergeFinding adds a change of type to the rename that it comes with.
func (f *finding) mergeFinding(other *finding) {
	f.Message += " It " + strings.TrimPrefix(other.Message, other.pair.formatSubject()+" ")
	f.Upgrade = strings.TrimSpace(f.Upgrade + " " + other.Upgrade)
	f.Severity, f.Concerns, f.checks = max(f.Severity, other.Severity), f.Concerns|other.Concerns, f.checks|other.checks
	f.brokenConsumers = slices.Concat(f.brokenConsumers, subtractValues(other.brokenConsumers, f.brokenConsumers))
}

// splitToken returns the module and the member name of a Pulumi token. A bridged token repeats the name in its module.
func splitToken(token string) (module, name string) {
	_, rest, _ := strings.Cut(token, ":")
	module, name, _ = strings.Cut(rest, ":")
	if i := strings.LastIndexByte(module, '/'); i >= 0 && strings.EqualFold(module[i+1:], name) {
		module = module[:i]
	}
	return module, name
}

// foldMovedModules makes one change of the owners that moved between the same two modules with the same effect.
func foldMovedModules(changes []diff.Change, after *model.Package) []diff.Change {
	if after.Host != model.PulumiHost {
		return changes
	}
	type moveKey struct {
		from, to, breaks string
		isGuess          bool
	}
	var folded []diff.Change
	indexByKey := map[moveKey]int{}
	for _, c := range changes {
		from, oldName := splitToken(c.Old)
		to, newName := splitToken(c.New)
		if c.Rule != ownerRenamedRule || oldName != newName || from == to {
			folded = append(folded, c)
			continue
		}
		key := moveKey{from, to, strings.Join(c.Breaks, " "), c.Guess}
		index, found := indexByKey[key]
		if !found {
			indexByKey[key] = len(folded)
			folded = append(folded, c)
			continue
		}
		lead := &folded[index]
		lead.AlsoAt, lead.Paths = append(lead.AlsoAt, c.Path), append(lead.Paths, c.Paths...)
		lead.Severity, lead.Unbroken = max(lead.Severity, c.Severity), max(lead.Unbroken, c.Unbroken)
		lead.Successor = ""
		lead.Count, lead.Group = len(lead.Paths), "Module "+from
		lead.Message = fmt.Sprintf("%d resources and functions moved from module %s to %s.", lead.Count, diff.Code(from), diff.Code(to))
	}
	return folded
}
