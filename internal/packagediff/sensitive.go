package packagediff

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// SecretValues holds the defaults, constants and allowed values of each release's secret properties.
type SecretValues struct {
	// Old and New are literals, as the code has them. They include the name of a constant that repeats its value.
	Old, New []model.Value
}

// findSecretValues returns the values of secret properties in every changed file.
func (c *comparison) findSecretValues() (values SecretValues) {
	byFile := parallel.Map(c.files, func(f *changedFile) SecretValues {
		return SecretValues{f.findSecretLiterals(f.before, nil), f.findSecretLiterals(f.after, nil)}
	})
	for _, file := range byFile {
		values.Old, values.New = append(values.Old, file.Old...), append(values.New, file.New...)
	}
	return values
}

// minFragmentLength is the length of the shortest part of a value that is masked, or looked for in the name of a constant.
const minFragmentLength = 4

// IsMaskable reports whether value is a non-empty string or a long number. A short number occurs throughout generated code.
func IsMaskable(value model.Value) bool {
	_, err := strconv.ParseFloat(string(value), 64)
	return len(value) > len(`""`) && value[0] == '"' || err == nil && len(value) >= minFragmentLength
}

// listSecretLiterals returns the values of the file's secret properties that texts of the changelog show.
// A text may be one word of a value, or end within one, and those parts are returned too.
func (f *changedFile) listSecretLiterals(texts ...string) (secrets []model.Value) {
	findShownParts := func(literal string) (parts []string) {
		value := strings.Trim(literal, `"'`)
		for _, text := range texts {
			if strings.Contains(text, value) {
				parts = append(parts, value)
			} else if len(text) >= minFragmentLength && strings.Contains(value, text) {
				parts = append(parts, text)
			}
			if kept, _, isTruncated := strings.Cut(text, "…"); isTruncated {
				if start := strings.LastIndex(kept, literal[:min(len(literal), minFragmentLength)]); start >= 0 && strings.HasPrefix(literal, kept[start:]) {
					parts = append(parts, kept[start:])
				}
			}
		}
		return parts
	}
	// A comment can name the constant that repeats a value.
	normalizedText := normalizeName(strings.Join(texts, "\n"))
	isShown := func(literal string) bool {
		value := normalizeName(strings.Trim(literal, `"'`))
		return findShownParts(literal) != nil || len(value) >= minFragmentLength && strings.Contains(normalizedText, value)
	}
	for _, literal := range slices.Concat(f.findSecretLiterals(f.before, isShown), f.findSecretLiterals(f.after, isShown)) {
		secrets = append(secrets, literal)
		for _, part := range findShownParts(string(literal)) {
			if part != strings.Trim(string(literal), `"'`) {
				secrets = append(secrets, model.Value(part))
			}
		}
	}
	slices.Sort(secrets)
	return slices.Compact(secrets)
}

// maskFinding sets the secrets of a change to a symbol. It masks the name of an enum's member if that repeats a secret value.
func maskFinding(change *diff.Change, symbol *symbolNode) {
	if !strings.ContainsAny(change.Old+change.New+symbol.Value, `"'`+"`0123456789") {
		return
	}
	change.Secrets = symbol.file.listSecretLiterals(change.Old, change.New, change.Message, symbol.Value)
	if symbol.Kind == scan.Argument || !slices.Contains(change.Secrets, model.Value(symbol.Name)) {
		return
	}
	if change.Rule == symbolAddedRule || change.Rule == symbolRemovedRule {
		// The value keeps the IDs of different members distinct.
		change.Old = symbol.Value
	}
	change.Path, change.Group, change.AlsoAt = maskName(change.Path, symbol.Name), maskName(change.Group, symbol.Name), nil
}

func maskName(path, name string) string { return model.MaskText(path, []string{name}) }

// findSecretLiterals returns the values that code gives to secret properties and their types, limited to those that isRelevant accepts.
func (f *changedFile) findSecretLiterals(code string, isRelevant func(literal string) bool) (literals []model.Value) {
	if isBundledSchema(f.Path()) {
		_, literals = findSchemaSecrets(code)
		return slices.DeleteFunc(literals, func(literal model.Value) bool { return isRelevant != nil && !isRelevant(string(literal)) })
	}
	for _, site := range f.listValueSites(code) {
		if isRelevant != nil && !isRelevant(site.literal) {
			continue
		}
		index, names := f.getSecretIndex(), f.getSecretNames()
		isSecret := func(name string) bool { return names[name] || index.sharedNames[name] }
		if typeName := site.getTypeName(f.language); !site.namesProperty(isSecret) && (f.declaresOwner(typeName) || !index.getTypes()[typeName]) {
			continue
		}
		literals = append(literals, model.Value(site.literal))
		if site.literal[0] == '\'' {
			literals = append(literals, model.Value(`"`+site.literal[1:len(site.literal)-1]+`"`))
		}
		if name, _ := site.splitMember(); repeatsValue(name, site.literal) {
			literals = append(literals, model.Value(name))
		}
	}
	return literals
}

// getSecretNames returns the properties that are secret in this file.
func (f *changedFile) getSecretNames() map[string]bool {
	if f.secretNames == nil {
		f.secretNames = f.findCompanionNames(f.Path())
		maps.Copy(f.secretNames, findMarkedNames(f.Path(), decodeText(f.before)))
		maps.Copy(f.secretNames, findMarkedNames(f.Path(), decodeText(f.after)))
		if path.Base(path.Dir(f.Path())) == "config" {
			maps.Copy(f.secretNames, f.getSecretIndex().providerNames)
		}
	}
	return f.secretNames
}

// declaresOwner reports whether the file is that of the resource or function with a base name, which is then no nested type.
func (f *changedFile) declaresOwner(baseName string) bool {
	return baseName == getBaseName(f.getNormalizedStem()) && !strings.Contains(strings.ToLower(f.Path()), "types")
}

// valueSite is a literal that a line assigns.
type valueSite struct {
	codeLine
	literal string
}

// listValueSites caches its result, since each finding of a file needs it.
func (f *changedFile) listValueSites(code string) (sites []valueSite) {
	if f.language == "" {
		return nil
	}
	cache := &f.valueSites.Old
	if code != f.before {
		cache = &f.valueSites.New
	}
	if *cache != nil {
		return *cache
	}
	sites = []valueSite{}
	for line := range iterateCodeLines(f.language, decodeText(code)) {
		for _, literal := range line.listValues() {
			sites = append(sites, valueSite{line, literal})
		}
	}
	*cache = sites
	return sites
}

// namesProperty reports whether the line, its condition or its accessor names a property, apart from the literal itself.
func (s valueSite) namesProperty(matches func(name string) bool) bool {
	for word := range iterateWords(strings.ReplaceAll(s.text, s.literal, "") + " " + s.condition) {
		if matches(normalizeName(word)) {
			return true
		}
	}
	accessor := normalizeName(s.declaration)
	return strings.HasPrefix(s.declaration, "Get") && (matches(accessor) || matches(stripAccessor(accessor)))
}

// repeatsValue reports whether the name of a constant is derived from its value.
func repeatsValue(name, literal string) bool {
	value := normalizeName(strings.Trim(literal, `"'`))
	return len(value) >= minFragmentLength && strings.HasSuffix(normalizeName(name), value)
}
