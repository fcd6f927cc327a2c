// Package terraform reads the output of "terraform providers schema -json".
package terraform

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

const repeatDumpFix = "dump the schema again with: terraform providers schema -json"

// findSection returns the kind of owner in one part of a provider's schema, other than its configuration.
func findSection(key string) (model.OwnerKind, bool) {
	for _, info := range model.OwnerKinds(model.TerraformHost) {
		if info.DumpKey == key && info.Kind != model.Provider {
			return info.Kind, true
		}
	}
	return 0, false
}

// outline is one provider's owners, found but not yet read.
type outline struct {
	address     string
	owners      []*model.Owner
	spans       []jsonscan.Span
	skippedKeys jsonscan.SkippedKeys
}

// Read loads one provider from a dump. The provider argument, a name or an address,
// picks one from several and may be empty. The package is nil after an error.
func Read(doc jsonscan.Document, provider string) (*model.Package, model.Diagnostics) {
	return ReadWithCache(doc, provider, nil)
}

// ReadWithCache is [Read] with a cache, which may be nil.
func ReadWithCache(doc jsonscan.Document, provider string, cache *Cache) (*model.Package, model.Diagnostics) {
	cache = cmp.Or(cache, &Cache{})
	prefetch, stopPrefetch := cache.startPrefetch(doc)
	outlines, err := outlineDump(doc, prefetch)
	stopPrefetch()
	if err != nil {
		return nil, model.AsDiagnostics(err)
	}
	chosen, err := selectProvider(outlines, provider, doc.File)
	if err != nil {
		return nil, model.AsDiagnostics(err)
	}

	diagnostics := make([]error, len(chosen.owners))
	_ = parallel.EachWith(len(chosen.owners), func(r *reader, i int) error {
		r.interner, r.skippedKeys = &cache.interner, &chosen.skippedKeys
		r.readCachedOwner(cache, doc, chosen.spans[i], chosen.owners[i])
		diagnostics[i] = r.Err()
		return nil
	})
	if failures := model.AsDiagnostics(diagnostics...); failures != nil {
		return nil, failures
	}

	name := path.Base(chosen.address)
	pkg := &model.Package{Name: name, ProviderName: name, Source: chosen.address, Owners: chosen.owners, Pos: model.Position{File: doc.File}}
	slices.SortFunc(pkg.Owners, model.CompareOwners)
	for i := 1; i < len(pkg.Owners); i++ {
		if owner := pkg.Owners[i]; model.CompareOwners(pkg.Owners[i-1], owner) == 0 {
			return nil, model.Diagnostics{model.Errorf(pkg.Pos, "the dump holds %s twice", owner.Path()).WithFix(repeatDumpFix)}
		}
	}
	return pkg, chosen.skippedKeys.ListNotes("a dump")
}

// outlineDump finds where each owner is. Skipping is much faster than reading, which can then run in parallel.
func outlineDump(doc jsonscan.Document, prefetch func(ownerSpan)) ([]*outline, error) {
	var (
		s        jsonscan.Scanner
		outlines []*outline
	)
	s.Reset(doc, doc.Whole())
	s.ScanObject(func(key []byte) {
		switch string(key) {
		case "format_version":
			if version := s.String(); !strings.HasPrefix(version, "0.") && !strings.HasPrefix(version, "1.") {
				s.ReportError("upgrade schemagen", "this dump has format_version %q, and only 0.x and 1.x can be read", version)
			}
		case "provider_schemas":
			s.ScanObject(func(address []byte) {
				outlines = append(outlines, outlineProvider(&s, string(address), doc.File, prefetch))
			})
		default:
			s.Skip()
		}
	})
	s.End()
	return outlines, s.Err()
}

func outlineProvider(s *jsonscan.Scanner, address, file string, prefetch func(ownerSpan)) *outline {
	o := &outline{address: address}
	add := func(kind model.OwnerKind, name string) {
		o.owners = append(o.owners, &model.Owner{Kind: kind, Name: name, Pos: model.Position{File: file}})
		o.spans = append(o.spans, s.Skip())
		prefetch(ownerSpan{kind, o.spans[len(o.spans)-1]})
	}
	s.ScanObject(func(key []byte) {
		section := string(key)
		switch kind, known := findSection(section); {
		case known && s.Peek() == '[':
			// Some JSON writers write an empty map this way.
			s.EnterContainer('[')
			s.LeaveContainer()
		case known:
			s.ScanObject(func(name []byte) { add(kind, text.Normalize(string(name))) })
		case section == "provider":
			add(model.Provider, "")
		case s.Peek() == '{':
			s.ScanObject(func([]byte) { o.skippedKeys.Add(section); s.Skip() })
		default:
			o.skippedKeys.Add(section)
			s.Skip()
		}
	})
	return o
}

func selectProvider(outlines []*outline, provider, file string) (*outline, error) {
	pos := model.Position{File: file}
	if len(outlines) == 0 {
		return nil, model.Errorf(pos, "this is an empty dump: it holds no provider").
			WithFix("run terraform init in a directory that requires the provider, then %s", repeatDumpFix)
	}
	var matches []*outline
	addresses := make([]string, len(outlines))
	for i, o := range outlines {
		addresses[i] = o.address
		if provider == "" || strings.HasSuffix(strings.ToLower("/"+o.address), strings.ToLower("/"+provider)) {
			matches = append(matches, o)
		}
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	diagnostic := model.Errorf(pos, "the dump holds several providers")
	if len(matches) == 0 {
		diagnostic = model.Errorf(pos, "the dump has no provider %q", provider)
	}
	return nil, diagnostic.WithFix("pass --provider with the name or address of one of: %s", strings.Join(addresses, ", "))
}
