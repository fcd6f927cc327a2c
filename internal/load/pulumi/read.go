// Package pulumi reads Pulumi package schemas.
package pulumi

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// schema is what all the readers of one document share.
type schema struct {
	doc jsonscan.Document
	pkg *model.Package
	// cache may be nil.
	cache *Cache

	// The outline fills these in, and the readers only read them.
	types                  map[string]*model.Type
	resources, functions   map[string]*model.Type
	typeSpans, ownerSpans  []jsonscan.Span
	config                 jsonscan.Span
	line, lineCountedUntil int

	skippedKeys jsonscan.SkippedKeys

	mu          sync.Mutex
	diagnostics []diagnostic
	// opaqueTypes holds the undeclared types that represent a primitive.
	opaqueTypes []string
	// deferredChecks holds the work that needs every named type to have been read.
	deferredChecks []func()
}

// diagnostic is an error that does not stop the reading.
type diagnostic struct {
	offset int
	model.Diagnostic
}

// ReadJSON loads a schema in JSON. The package is nil after an error.
func ReadJSON(doc jsonscan.Document) (*model.Package, model.Diagnostics) {
	return ReadJSONWithCache(doc, nil)
}

// ReadJSONWithCache is [ReadJSON] with a cache, which may be nil.
func ReadJSONWithCache(doc jsonscan.Document, cache *Cache) (*model.Package, model.Diagnostics) {
	pkg := &model.Package{Host: model.PulumiHost, Pulumi: &model.PulumiPackage{}, Pos: model.Position{File: doc.File}}
	s := &schema{
		doc: doc, pkg: pkg, cache: cache, line: 1,
		types: map[string]*model.Type{}, resources: map[string]*model.Type{}, functions: map[string]*model.Type{},
	}
	err := s.readOutline()
	if err == nil {
		err = s.readMembers()
	}
	if err != nil {
		return nil, model.AsDiagnostics(err)
	}
	for _, work := range s.deferredChecks {
		work()
	}
	if s.diagnostics != nil {
		return nil, s.listDiagnostics()
	}
	slices.SortFunc(pkg.Types, func(a, b *model.Type) int { return strings.Compare(a.Token, b.Token) })
	slices.SortFunc(pkg.Owners, model.CompareOwners)
	notes := s.skippedKeys.ListNotes("a Pulumi schema")
	if s.opaqueTypes != nil {
		notes = append(notes, model.Notef(`references to types that the schema lacks, such as %q, have the "type" given beside them (%d in all)`,
			slices.Min(s.opaqueTypes), len(s.opaqueTypes)))
	}
	return pkg, notes
}

// readOutline reads the package's own facts and finds its members. Once every
// token is known, the members can be read in parallel and references resolve at once.
func (s *schema) readOutline() error {
	r := &reader{schema: s}
	r.Reset(s.doc, s.doc.Whole())
	var provider jsonscan.Span
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "types":
			r.ScanObject(r.outlineType)
		case "resources":
			r.ScanObject(func(token []byte) { r.outlineOwner(model.Resource, token, s.resources) })
		case "functions":
			r.ScanObject(func(token []byte) { r.outlineOwner(model.PulumiFunction, token, s.functions) })
		case "provider":
			provider = r.Skip()
		case "config":
			s.config = r.Skip()
		default:
			r.readHeader(key)
		}
	})
	r.End()
	if r.Err() == nil && s.pkg.Name == "" {
		return model.Errorf(s.pkg.Pos, "this Pulumi schema has no name").WithFix(`give the package a "name" at the top level`)
	}
	s.pkg.Owners = append(s.pkg.Owners, &model.Owner{Kind: model.Provider, Body: &model.Shape{}, Pulumi: &model.PulumiOwner{}, Pos: s.pkg.Pos})
	s.ownerSpans = append(s.ownerSpans, provider)
	s.resources[s.getProviderToken()] = &model.Type{Kind: model.ResourceRef, Token: s.getProviderToken()}
	return r.Err()
}

func (s *schema) getProviderToken() string { return "pulumi:providers:" + s.pkg.Name }

func (r *reader) outlineType(key []byte) {
	t := r.declareType(key, model.Object, r.types)
	t.Named = &model.Named{Pos: r.getPosition()}
	r.pkg.Types, r.typeSpans = append(r.pkg.Types, t), append(r.typeSpans, r.Skip())
}

func (r *reader) outlineOwner(kind model.OwnerKind, key []byte, declared map[string]*model.Type) {
	token := r.declareType(key, model.ResourceRef, declared).Token
	owner := &model.Owner{Kind: kind, Name: token, Pulumi: &model.PulumiOwner{}, Pos: r.getPosition()}
	r.pkg.Owners, r.ownerSpans = append(r.pkg.Owners, owner), append(r.ownerSpans, r.Skip())
}

// declareType returns the type that references to a token will share.
func (r *reader) declareType(key []byte, kind model.Kind, declared map[string]*model.Type) *model.Type {
	token := text.Normalize(string(key))
	if !isToken(token) {
		r.reportError(r.Offset(), "write it as package:module:Name", "%q is not a token", token)
	}
	t, before := &model.Type{Kind: kind, Token: token}, len(declared)
	if declared[token] = t; len(declared) == before {
		r.reportError(r.Offset(), "remove or rename one of them", "%q is declared twice", token)
	}
	return t
}

// getPosition returns the line that the outline has reached, counting each byte once.
func (r *reader) getPosition() model.Position {
	r.line += bytes.Count(r.doc.Data[r.lineCountedUntil:r.Offset()], []byte{'\n'})
	r.lineCountedUntil = r.Offset()
	return model.Position{File: r.doc.File, Line: r.line}
}

func (s *schema) readMembers() error {
	spans := slices.Concat(s.typeSpans, s.ownerSpans, []jsonscan.Span{s.config})
	const batch = 64
	return parallel.EachWith((len(spans)+batch-1)/batch, func(r *reader, n int) error {
		r.schema = s
		for i := n * batch; i < min((n+1)*batch, len(spans)); i++ {
			if spans[i].End == 0 {
				continue
			}
			r.Reset(s.doc, spans[i])
			switch owner := i - len(s.typeSpans); {
			case owner < 0:
				r.readCachedType(s.pkg.Types[i], spans[i])
			case owner == len(s.ownerSpans):
				r.readConfiguration()
			default:
				r.readCachedOwner(s.pkg.Owners[owner], spans[i])
			}
			if r.Err() != nil {
				return r.Err()
			}
		}
		return nil
	})
}

func (r *reader) reportError(offset int, fix, format string, args ...any) {
	r.updateDocument(func() {
		r.diagnostics = append(r.diagnostics, diagnostic{offset, model.Errorf(model.Position{}, format, args...).WithFix("%s", fix)})
	})
}

func (r *reader) recordOpaqueType(token string) {
	r.updateDocument(func() { r.opaqueTypes = append(r.opaqueTypes, token) })
}

func (r *reader) deferCheck(work func()) {
	r.updateDocument(func() { r.deferredChecks = append(r.deferredChecks, work) })
}

func (r *reader) updateDocument(update func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.dependsOnDocument = true
	update()
}

// listDiagnostics returns the first position of each distinct error.
func (s *schema) listDiagnostics() model.Diagnostics {
	const maxDiagnostics = 50
	slices.SortStableFunc(s.diagnostics, func(a, b diagnostic) int { return a.offset - b.offset })
	var all model.Diagnostics
	seen := map[string]bool{}
	for _, p := range s.diagnostics {
		if !seen[p.Message] && len(seen) < maxDiagnostics {
			p.Position = s.doc.Position(p.offset)
			all = append(all, p.Diagnostic)
		}
		seen[p.Message] = true
	}
	if len(seen) > maxDiagnostics {
		all = append(all, model.Errorf(s.pkg.Pos, "there are %d more errors", len(seen)-maxDiagnostics))
	}
	return all
}
