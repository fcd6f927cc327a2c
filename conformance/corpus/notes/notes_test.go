// Package notes_test checks the release notes of real providers.
package notes_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/version"
)

// maxCommentBytes is GitHub's limit on a pull-request comment.
const maxCommentBytes = 65536

var (
	releaseFile = regexp.MustCompile(`^(.*)-(\d[^-]*)\.json$`)
	codeSpan    = regexp.MustCompile("``.*?``|`[^`\n]*`")
	// markup matches a tag, a comment, an entity, a shortcode, a fence, and escaped emphasis, headings and links.
	markup = regexp.MustCompile("<[a-zA-Z/!]|&#?\\w+;|\\{\\{[%<]|```|\\\\\\*\\\\\\*|\\\\#\\\\#|\\\\]\\(")
	// quotedMarkup is markup even inside a code span.
	quotedMarkup = regexp.MustCompile(`</?span|pulumi-lang-|PulumiCodeChooser|&(?:#\d+|lt|gt|amp|quot);`)
)

func renderNotes(t *testing.T, document *changelog.Document) string {
	format, err := changelog.FindFormat("markdown")
	harness.Must(t, err)
	var notes strings.Builder
	harness.Must(t, format.Write(&notes, document))
	return notes.String()
}

func TestPublishedReleasesNeedNoEditing(t *testing.T) {
	files, pairCount := harness.GlobCorpus(t, "published/*.json"), 0
	for _, before := range files {
		for _, after := range files {
			oldName, newName := releaseFile.FindStringSubmatch(filepath.Base(before)), releaseFile.FindStringSubmatch(filepath.Base(after))
			oldVersion, _ := version.Parse(oldName[2])
			newVersion, _ := version.Parse(newName[2])
			if oldName[1] != newName[1] || version.Compare(oldVersion, newVersion) >= 0 {
				continue
			}
			pairCount++
			t.Run(oldName[1]+"-"+oldName[2]+"-"+newName[2], func(t *testing.T) {
				document, _, err := schemagen.Diff(before, after, schemagen.DiffOptions{})
				harness.Must(t, err)
				notes := renderNotes(t, document)
				t.Logf("%d changes in %d bytes", len(document.Changes), len(notes))
				if oldVersion.Release[0] == newVersion.Release[0] && len(notes) > maxCommentBytes {
					t.Errorf("%d bytes do not fit a comment", len(notes))
				}
				if newName[0] == "github-6.0.0.json" && len(notes) >= 20000 {
					t.Errorf("%d bytes, expected under 20,000", len(notes))
				}
				checkBreakingChangesAreListed(t, document, notes)
				for _, style := range changelog.Styles() {
					for _, document.FullDocs = range []bool{false, true} {
						document.Style = changelog.Style(style)
						checkNoMarkup(t, renderNotes(t, document))
					}
				}
			})
		}
	}
	if pairCount == 0 {
		t.Error("the corpus has no two releases of one package")
	}
}

func checkNoMarkup(t *testing.T, notes string) {
	prose, _ := markdown.SplitCodeBlocks(notes)
	for line := range strings.Lines(prose) {
		if markup.MatchString(codeSpan.ReplaceAllString(line, "")) || quotedMarkup.MatchString(line) {
			t.Errorf("markup in %q", line)
		}
	}
}

func checkBreakingChangesAreListed(t *testing.T, document *changelog.Document, notes string) {
	for _, c := range document.Changes {
		if c.Severity != diff.Breaking {
			continue
		}
		isListed := strings.Contains(notes, c.Heading()) || strings.Contains(notes, c.Message)
		if !isListed || len(c.Paths) > 0 && c.Paths[0].Owner != nil && !strings.Contains(notes, c.Paths[0].Field) {
			t.Errorf("the notes lack %s %s", c.Rule, c.Path)
		}
	}
}

var (
	upstreamOwner = regexp.MustCompile(`\b(?:aws|google)_\w+`)
	upstreamField = regexp.MustCompile("[`']([a-z0-9_.]+)[`']")
)

func TestHashiCorpStyleCoversTheProvidersOwnChangelog(t *testing.T) {
	for _, release := range []struct {
		before, after, changelog string
		// corrections maps a name that the provider's changelog misspells to the name in its schema.
		corrections []string
		// invisible holds a phrase of each entry that is not in either schema.
		invisible []string
	}{
		{"aws-6.24.0", "aws-6.25.0", "aws-6.25.0.md", nil, []string{"plan-time validation"}},
		{
			"google-5.33.0", "google-5.34.0", "google-5.md",
			[]string{
				"automated_backup_configuration", "automated_backup_policy", "resource_container_cluster", "google_container_cluster",
				"organization_project_security", "project_security",
			},
			[]string{"google_network_services_service_lb_policies", "public IP enabled", "update support to `ssl_policy`", "metadata keys managed"},
		},
	} {
		content, err := os.ReadFile(harness.GetCorpusPath(t, "changelogs", release.changelog))
		harness.Must(t, err)
		_, upstream, _ := strings.Cut(string(content), "## "+release.after[strings.IndexByte(release.after, '-')+1:])
		upstream, _, _ = strings.Cut(upstream, "\n## ")
		document, _, err := schemagen.Diff(harness.GetCorpusPath(t, "terraform", release.before+".json"), harness.GetCorpusPath(t, "terraform", release.after+".json"), schemagen.DiffOptions{})
		harness.Must(t, err)
		document.Style = changelog.HashiCorpStyle
		notes := renderNotes(t, document)
		if strings.Count(notes, "\n") > 2*strings.Count(upstream, "\n") || strings.Count(notes, "\n* ") > 2*strings.Count(upstream, "\n* ") {
			t.Errorf("%s has more than twice the lines of the provider's changelog:\n%s", release.after, notes)
		}
		entries, _, _ := strings.Cut(strings.NewReplacer(release.corrections...).Replace(upstream), "BUG FIXES:")
		visibleCount := 0
		for _, entry := range strings.Split(entries, "\n* ")[1:] {
			if containsAny(entry, release.invisible) {
				continue
			}
			if visibleCount++; !coversEntry(notes, entry) {
				t.Errorf("%s lacks %q", release.after, entry)
			}
		}
		t.Logf("%s: %d schema-visible entries; %d lines, against %d", release.after, visibleCount, strings.Count(notes, "\n"), strings.Count(upstream, "\n"))
	}
}

func containsAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// coversEntry reports whether the notes have a line for each owner that an entry names, and each of its fields on those lines.
func coversEntry(notes, entry string) bool {
	kind := "resource/"
	if strings.HasPrefix(entry, "data-source/") {
		kind = "data-source/"
	}
	owners, lines := upstreamOwner.FindAllString(entry, -1), ""
	for _, owner := range owners {
		found := regexp.MustCompile(`(?m)^\* (?:`+kind+owner+`:.*|\*\*New Resource:\*\* .`+owner+`.)$`).FindAllString(notes, -1)
		if lines += strings.Join(found, "\n"); found == nil {
			return false
		}
	}
	if owners == nil {
		lines = notes
	}
	return !slices.ContainsFunc(upstreamField.FindAllStringSubmatch(entry, -1), func(field []string) bool { return !strings.Contains(lines, field[1]) })
}
