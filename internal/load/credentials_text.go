package load

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// redactionLock serializes redactCredentials, since two releases that load at once share their identical owners.
var redactionLock sync.Mutex

// redactCredentials masks the credentials of URLs in the package's prose. It returns an error for each one
// in a default, constant or allowed value, which an SDK would have to publish as it is. It never quotes the value.
func redactCredentials(pkg *model.Package) model.Diagnostics {
	redactionLock.Lock()
	defer redactionLock.Unlock()
	r := redactor{isVisited: map[*model.Shape]bool{}}
	r.maskProse(&pkg.Description)
	for _, owner := range pkg.Owners {
		r.container, r.position = owner.Path(), cmp.Or(owner.Pos, pkg.Pos)
		r.visitOwner(owner)
	}
	for _, t := range pkg.Types {
		r.container, r.position = t.Token, cmp.Or(t.Named.Pos, pkg.Pos)
		r.maskProse(&t.Named.Description, &t.Named.Deprecation.Message)
		for i := range t.Named.Values {
			member := &t.Named.Values[i]
			r.maskProse(&member.Description, &member.Deprecation.Message)
			r.checkValue("", member.Value)
		}
		if t.Shape != nil {
			r.visitFields(t.Shape)
		}
	}
	if pkg.Pulumi != nil {
		r.container, r.position = "config", pkg.Pos
		r.visitShape(pkg.Pulumi.Config)
		for language, settings := range pkg.Pulumi.Language {
			pkg.Pulumi.Language[language] = maskProseSettings(settings)
		}
	}
	return r.diagnostics
}

// maskProseSettings masks the credentials in those settings of one language that hold documentation.
func maskProseSettings(settings model.Value) model.Value {
	var members map[string]jsontext.Value
	_ = json.Unmarshal([]byte(settings), &members) // Anything but an object has no such setting.
	for _, key := range proseSettings {
		var prose string
		if json.Unmarshal(members[key], &prose) == nil && text.MaskURLCredentials(prose) != prose {
			masked, _ := json.Marshal(text.MaskURLCredentials(prose)) // A decoded string is valid.
			settings = model.Value(strings.ReplaceAll(string(settings), string(members[key]), string(masked)))
		}
	}
	return settings
}

type redactor struct {
	isVisited   map[*model.Shape]bool
	container   string
	position    model.Position
	diagnostics model.Diagnostics
}

func (r *redactor) visitOwner(owner *model.Owner) {
	r.maskProse(&owner.Description, &owner.Deprecation.Message)
	if signature := owner.Signature; signature != nil {
		r.maskProse(&signature.Summary)
		for i := range signature.Parameters {
			r.maskProse(&signature.Parameters[i].Description)
		}
		if signature.Variadic != nil {
			r.maskProse(&signature.Variadic.Description)
		}
	}
	r.visitShape(owner.Body)
	for _, path := range slices.Sorted(maps.Keys(owner.Annotations)) {
		annotations := owner.Annotations[path]
		r.visitFacts(path, &annotations.Override)
		// A default that only the docs state is prose: no SDK sends it.
		r.maskProse(&annotations.Docs.Description, (*string)(&annotations.Docs.Default))
	}
}

func (r *redactor) visitShape(shape *model.Shape) {
	if shape == nil || r.isVisited[shape] {
		return
	}
	r.isVisited[shape] = true
	r.visitFields(shape)
}

func (r *redactor) visitFields(shape *model.Shape) {
	for _, f := range shape.Fields {
		r.visitField(f)
		if f.Pulumi == nil {
			continue
		}
		for view := range model.View(len(f.Pulumi.Views)) {
			if variant, _ := f.In(view); variant != nil && variant != f {
				r.visitField(variant)
			}
		}
	}
}

func (r *redactor) visitField(f *model.Field) {
	r.visitFacts(f.Name, &f.Facts)
	r.maskProse(&f.Deprecation.Message)
	if f.Pulumi != nil {
		r.checkValue(f.Name, f.Pulumi.Const)
	}
	// A named type is visited under its own name.
	if inner := f.Type.Innermost(); inner.Token == "" {
		r.visitShape(inner.Shape)
	}
}

func (r *redactor) visitFacts(name string, facts *model.Facts) {
	r.maskProse(&facts.Description)
	r.checkValue(name, facts.Default)
	for _, value := range facts.OneOf {
		r.checkValue(name, value)
	}
}

func (r *redactor) maskProse(texts ...*string) {
	for _, prose := range texts {
		if masked := text.MaskURLCredentials(*prose); masked != *prose {
			*prose = masked
		}
	}
}

func (r *redactor) checkValue(name string, value model.Value) {
	if text.MaskURLCredentials(string(value)) == string(value) {
		return
	}
	subject := r.container
	if name != "" {
		subject = "the field " + name + " of " + r.container
	}
	diagnostic := model.Errorf(r.position, "a default, constant or allowed value of %s holds a URL with credentials, which the generated files would publish", subject).
		WithFix("remove the user, password or token from the URL, or read the value from an environment variable")
	// The views of one field have the same value.
	if !slices.Contains(r.diagnostics, diagnostic) {
		r.diagnostics = append(r.diagnostics, diagnostic)
	}
}
