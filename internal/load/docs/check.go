package docs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// Report describes how well a package is documented.
type Report struct {
	// Fields counts a folded or named type's fields once. Described is how many of them have a description.
	Fields    int `json:"fields"`
	Described int `json:"described"`
	// Findings are sorted by position.
	Findings model.Diagnostics `json:"findings"`
}

// Check measures a loaded package, and lists what is missing from it and what was left out of its docs.
// The source is the docs that the package was loaded with, or nil.
func Check(pkg *model.Package, src *source.Source) Report {
	var report Report
	r := &docsResult{}
	if src != nil {
		var err error
		if r, err = readDocs(pkg, src); err != nil {
			return Report{Findings: model.AsDiagnostics(err)}
		}
		report.Findings = r.listFindings(pkg, src)
	}
	for _, owner := range pkg.Owners {
		pos := owner.Pos
		if d := r.owners[owner]; d != nil {
			pos = model.Position{File: d.file.name, Line: 1}
		} else if src != nil && owner.Page == nil && owner.Kind != model.Provider && owner.Kind != model.Identity {
			report.Findings = append(report.Findings, model.Warningf(pos, "%s has no page in the docs", owner.Path()).
				WithFix("add one to %s/", owner.Kind.DocsDirectory()))
		}
		report.measureCoverage(owner, owner.Path(), pos, r.owners[owner])
	}
	for _, t := range pkg.Types {
		if t.Shape != nil {
			report.measureCoverage(&model.Owner{Body: t.Shape}, t.Token, t.Named.Pos, nil)
		}
	}
	report.Findings.Sort()
	return report
}

func (report *Report) measureCoverage(owner *model.Owner, name string, pos model.Position, d *ownerDocs) {
	for _, n := range newTree(owner).nodes {
		for _, f := range n.shape.Fields {
			path := model.JoinPath(n.path, f.Name)
			report.Fields++
			if owner.Describe(path, f) != "" {
				report.Described++
				continue
			}
			at := pos
			if d != nil {
				at.Line = cmp.Or(d.lines[path], d.lines[n.path], d.lines[""], at.Line)
			} else if use := owner.Annotations[path]; use != nil && use.Pos.File != "" {
				at = use.Pos
			}
			finding := model.Notef("%s.%s has no description", name, path)
			finding.Position = at
			report.Findings = append(report.Findings, finding)
		}
	}
}

func (r *docsResult) listFindings(pkg *model.Package, src *source.Source) model.Diagnostics {
	var findings model.Diagnostics
	var budget text.SuggestionBudget
	undescribed := map[model.OwnerKind][]string{}
	for _, owner := range pkg.Owners {
		if r.owners[owner] == nil {
			undescribed[owner.Kind] = append(undescribed[owner.Kind], owner.Name)
		}
	}
	for _, f := range r.unmatchedPages {
		candidates := undescribed[f.kind]
		if !budget.ConsumeBudget(len(candidates)) {
			candidates = nil
		}
		findings = append(findings, model.Warningf(model.Position{File: f.name, Line: 1}, "the page matches no %s in the schema, or one that another page describes", f.kind).
			WithFix("%s", text.FormatSuggestion(pkg.ProviderName+"_"+f.stem, candidates, "name the file for what it describes, or remove it")))
	}
	for _, u := range r.unknownFields {
		owner := u.docs.owner
		findings = append(findings, model.Warningf(model.Position{File: u.docs.file.name, Line: u.line},
			"%s.%s is documented, and the schema lacks it", owner.Path(), model.JoinPath(u.node.path, u.name)).WithFix("%s", u.suggestFix(&budget)))
	}
	for _, f := range r.repeatedFields {
		note := model.Notef("%s is documented twice, and this text is left out", f.path)
		note.Position = f.pos
		findings = append(findings, note.WithFix("merge the two bullets, or name the block that this one is in"))
	}
	if len(r.others) > 0 {
		note := model.Notef("these directories describe nothing that schemagen generates, and were not read: %s", strings.Join(r.others, ", "))
		note.File = src.Name
		findings = append(findings, note)
	}
	return findings
}

// suggestFix names the field that was probably meant, among those that no bullet documents.
func (u pageField) suggestFix(budget *text.SuggestionBudget) string {
	const generalFix = "remove it from the docs, or use the schema of the release that they describe"
	if !budget.ConsumeBudget(len(u.node.shape.Fields)) {
		return generalFix
	}
	var candidates []string
	for _, f := range u.node.shape.Fields {
		if u.docs.facts[model.JoinPath(u.node.path, f.Name)].Description == "" {
			candidates = append(candidates, f.Name)
		}
	}
	name, likelyName := getLastSegment(u.name), text.FindClosestName(getLastSegment(u.name), candidates)
	if i := slices.IndexFunc(candidates, func(other string) bool { return sharesWords(name, other) }); likelyName == "" && i >= 0 {
		likelyName = candidates[i]
	}
	if likelyName == "" {
		return generalFix
	}
	return `did you mean "` + likelyName + `"?`
}

// sharesWords reports whether most words of the longer name are in the other, as in enable_tls and tls_enabled.
func sharesWords(a, b string) bool {
	first, second := strings.Split(a, "_"), strings.Split(b, "_")
	shared := 0
	for _, word := range first {
		shared += boolToInt(slices.ContainsFunc(second, func(other string) bool { return strings.TrimRight(other, "ds") == strings.TrimRight(word, "ds") }))
	}
	return shared == min(len(first), len(second)) && 2*shared >= max(len(first), len(second)) || 3*shared > 2*max(len(first), len(second))
}
