package migrate

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/atomicfile"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

// Plan is the edited content of some files.
type Plan struct {
	// Files is sorted by name.
	Files []EditedFile
	// Overlay holds the new content under each name by which the configuration refers to a file.
	Overlay       map[string][]byte
	followUps     []followUp
	skipReasons   map[skipKey][]string
	unreadModules []tfconfig.UnreadSource
	// lacksDocs marks, by ID, each removal or rename in an upgrade whose releases do not both have docs.
	lacksDocs map[string]bool
}

// EditedFile is one file before and after its edits. Name has no links in it.
type EditedFile struct {
	Name     string
	Old, New []byte
	// isWrittenFirst is as in [editor].
	isWrittenFirst bool
}

type skipKey struct{ changeID, address, directory string }

func isDirectory(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (p *Plan) renderFiles(editors map[string]*editor) error {
	// Several modules can link to one file.
	byRealName := map[string][]*editor{}
	for _, name := range slices.Sorted(maps.Keys(editors)) {
		if e := editors[name]; e.readOnlyReason == "" {
			byRealName[e.realName] = append(byRealName[e.realName], e)
		}
	}
	p.Overlay = map[string][]byte{}
	for _, realName := range slices.Sorted(maps.Keys(byRealName)) {
		linked := byRealName[realName]
		if !slices.ContainsFunc(linked, func(e *editor) bool { return len(e.edits) > 0 }) {
			continue
		}
		file := EditedFile{Name: filepath.ToSlash(tfconfig.GetRelativePath(realName)), Old: linked[0].file.Data, New: linked[0].renderFile()}
		if slices.ContainsFunc(linked[1:], func(e *editor) bool { return !bytes.Equal(e.renderFile(), file.New) }) {
			return model.Errorf(model.Position{File: file.Name}, "the modules that link to this file need different edits in it, so nothing was edited").
				WithFix("edit this file by hand, and run --fix again")
		} else if err := file.verifyEdits(); err != nil {
			return err
		}
		file.isWrittenFirst = slices.ContainsFunc(linked, func(e *editor) bool { return e.isWrittenFirst })
		p.Files = append(p.Files, file)
		for _, e := range linked {
			p.Overlay[e.file.Name] = file.New
		}
	}
	return nil
}

// verifyEdits rejects edits whose result does not parse, or has lost a comment.
func (f *EditedFile) verifyEdits() error {
	_, err := tfconfig.Parse(f.Name, f.New)
	remaining := map[string]int{}
	for _, comment := range lexComments(f.New) {
		remaining[string(bytes.TrimSpace(comment.SliceBytes(f.New)))]++
	}
	for _, comment := range lexComments(f.Old) {
		text := string(bytes.TrimSpace(comment.SliceBytes(f.Old)))
		if remaining[text]--; remaining[text] < 0 && err == nil {
			err = fmt.Errorf("the comment on line %d would be lost", comment.Start.Line)
		}
	}
	if err != nil {
		return model.Errorf(model.Position{File: f.Name}, "internal error: the edits to this file are invalid, so nothing was edited: %v", err).
			WithFix("edit this file by hand, and report the error")
	}
	return nil
}

// Write replaces each file whole. After an interruption each file is old or new, and a new plan completes the rest.
func (p *Plan) Write() error {
	rank := map[bool]int{false: 1}
	for _, file := range slices.SortedStableFunc(slices.Values(p.Files), func(a, b EditedFile) int { return rank[a.isWrittenFirst] - rank[b.isWrittenFirst] }) {
		_, err := atomicfile.Update(file.Name, func(current []byte) ([]byte, error) {
			if !bytes.Equal(current, file.Old) && !bytes.Equal(current, file.New) {
				return nil, model.Errorf(model.Position{File: file.Name}, "the file changed after it was read").WithFix("run --fix again")
			}
			return file.New, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// FormatPatch returns the edits as a patch for "git apply" in the working directory.
func (p *Plan) FormatPatch() (patch []byte) {
	for _, file := range p.Files {
		quote := func(name string) string {
			if strings.ContainsFunc(name, func(c rune) bool { return c <= ' ' || c == '"' || c == '\\' }) {
				return strconv.Quote(name)
			}
			return name
		}
		patch = fmt.Appendf(patch, "--- %s\n+++ %s\n", quote("a/"+file.Name), quote("b/"+file.Name))
		patch = textdiff.Compare(string(file.Old), string(file.New)).AppendUnified(patch)
	}
	return patch
}

// ListRemainingChanges returns a warning for each breaking or risky use in a report on the edited configuration.
// Code that was not read has one warning for all its changes.
func (p *Plan) ListRemainingChanges(report *diff.Report) (warnings model.Diagnostics) {
	needsDocs := false
	isUnread, changeCounts := map[string]bool{}, map[diff.UsageLocation]int{}
	for _, unread := range p.unreadModules {
		isUnread[unread.Address] = true
	}
	for i := range report.Changes {
		change := &report.Changes[i]
		if report.Weight(change) < diff.Risky || change.Accepted != "" {
			continue
		}
		for _, use := range change.Uses {
			if isUnread[use.Address] {
				changeCounts[use]++
				continue
			}
			reason := "no migration is stated"
			switch {
			case change.Guess:
				reason = "its successor is a guess"
			case use.InDoubt:
				reason = "it may or may not be affected"
			case change.Rule == usage.SensitiveAddedRule && change.Severity == diff.Risky:
				reason = "it needs no edit"
			case change.Successor != "":
				reason = "no source shows that its value carries over to its successor"
			}
			needsDocs = needsDocs || p.lacksDocs[change.ID]
			reason = cmp.Or(strings.Join(p.skipReasons[skipKey{change.ID, use.Address, filepath.Dir(use.File)}], ", or "), reason)
			warning := model.Warningf(model.Position{File: use.File, Line: use.Line}, "%s in %s was not fixed (%s): %s", change.Path, use.Address, change.Rule, reason)
			warning.Fix = change.Upgrade
			warnings = append(warnings, warning)
		}
	}
	for use, count := range changeCounts {
		warnings = append(warnings, model.Warningf(model.Position{File: use.File, Line: use.Line}, "%s was not read, so it was not fixed; breaking or risky changes that could affect it: %d", use.Address, count))
	}
	warnings.Sort()
	if needsDocs {
		warnings = append(warnings, model.Warningf(model.Position{}, "the provider's docs were not read, and they state many successors and edits").
			WithFix("pass the docs directory of each release with --old-docs and --new-docs"))
	}
	return warnings
}
