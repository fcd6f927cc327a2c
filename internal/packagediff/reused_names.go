package packagediff

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

var listType = lazy.Regexp(`\[\]|Sequence\[|Array`)

// reportReusedName reports an existing list whose name an added member takes over. Pulumi's bridge names the list "tag" tags until
// the provider also has a field "tags". The old list then appears as a new member, tag, with the type and description that tags had.
func reportReusedName(before, added *symbolNode) {
	if !added.isPublic() || !added.isMember() || !strings.HasPrefix(added.file.consumers[added.file.language], "pulumi-") || !listType().MatchString(added.Type) {
		return
	}
	name := normalizeName(added.Name)
	for _, old := range before.Members {
		if old.Kind != added.Kind || old.Type != added.Type || !slices.Contains(getSingularForms(normalizeName(old.Name))[1:], name) {
			continue
		}
		index := slices.IndexFunc(added.parent.Members, func(member *scan.Symbol) bool { return member.Key == old.Key })
		if index >= 0 && before.source.ExtractDocs(old) == added.source.ExtractDocs(added.Symbol) {
			added.parent.newChild(added.parent.Members[index]).reportFinding(nameReusedRule, diff.Breaking, old.Name, added.Name)
		}
	}
}
