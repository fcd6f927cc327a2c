package program

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// Read checks an example against a Terraform package. It returns the program, or nil, and every
// diagnostic, the most severe first. A program comes with a diagnostic when the example has a placeholder.
func Read(pkg *model.Package, example model.Example) (*Program, []*Diagnostic) {
	r := &reader{pkg: pkg, start: example.Pos, source: example.HCL, byAddress: map[string]*declaration{}}
	r.freeDecls, r.freeLabels, r.untypedDecls = map[string]*Decl{}, map[string]bool{}, map[*Decl]bool{}
	if len(example.HCL) > maxBytes {
		r.reportError(Unsupported, hcl.Range{}, "it is longer than %d KiB", maxBytes>>10)
		return nil, r.diagnostics
	}
	file, err := tfconfig.Parse("example.tf", []byte(example.HCL+"\n"))
	if diagnostic, isInvalid := errors.AsType[model.Diagnostic](err); isInvalid {
		r.reportError(Invalid, hcl.Range{Start: hcl.Pos{Line: diagnostic.Line}}, "%s", diagnostic.Message)
		r.suggestFix(diagnostic.Fix)
		if example.HCL = replacePlaceholders(r.source); example.HCL == r.source {
			return nil, r.diagnostics
		}
		p, more := Read(pkg, example)
		if p == nil {
			return nil, append(r.diagnostics, more...)
		}
		return p, r.diagnostics
	}
	body := file.Body
	r.source = string(file.Data)
	for _, attribute := range tfconfig.SortAttributes(body) {
		r.reportError(Undeclared, attribute.NameRange, "%s is set outside any block", attribute.Name)
	}
	for _, block := range body.Blocks {
		r.declareBlock(block)
	}
	for _, d := range r.declarations {
		r.resolveDeclaration(d, d.sourceRange)
	}
	switch {
	case len(r.diagnostics) > 0:
	case slices.ContainsFunc(body.Blocks, r.isForeign) && !slices.ContainsFunc(r.orderedDecls, func(d *Decl) bool { return d.Owner != nil }):
		r.reportError(Foreign, hcl.Range{}, "it declares nothing of this provider")
	case !slices.ContainsFunc(r.orderedDecls, func(d *Decl) bool { return d.Kind != Variable }):
		r.reportError(Undeclared, hcl.Range{}, "it declares nothing")
	}
	if len(r.diagnostics) > 0 {
		slices.SortStableFunc(r.diagnostics, func(a, b *Diagnostic) int { return cmp.Compare(a.Cause, b.Cause) })
		return nil, r.diagnostics
	}
	return &Program{Decls: r.orderedDecls}, nil
}

type reader struct {
	pkg          *model.Package
	start        model.Position
	source       string
	declarations []*declaration
	byAddress    map[string]*declaration
	orderedDecls []*Decl
	diagnostics  []*Diagnostic
	scope        *scope
	// freeDecls holds the declaration of each free reference, and freeLabels the labels of the variables among them.
	freeDecls  map[string]*Decl
	freeLabels map[string]bool
	// untypedDecls holds the free variables whose type the next conversion decides.
	untypedDecls map[*Decl]bool
	// stepCount counts conversions, which can copy a local's value at each use.
	stepCount int
}

// declaration is a Decl that may not have been read yet.
type declaration struct {
	Decl
	sourceRange       hcl.Range
	readBody          func(*declaration)
	isStarted, isDone bool
}

var labelCounts = map[string]int{"resource": 2, "data": 2, "ephemeral": 2, "variable": 1, "output": 1, "provider": 1, "module": 1}

func (r *reader) declareBlock(block *hclsyntax.Block) {
	if expected, known := labelCounts[block.Type]; known && len(block.Labels) != expected {
		r.reportError(Invalid, block.DefRange(), "a %s block takes %d labels", block.Type, expected)
		return
	}
	if r.isForeign(block) {
		r.declareForeignBlock(block)
		return
	}
	add := func(address string, kind DeclKind, read func(*declaration)) *declaration {
		return r.addDeclaration(address, &declaration{Kind: kind, Label: block.Labels[len(block.Labels)-1], sourceRange: block.DefRange(), readBody: read})
	}
	switch block.Type {
	case "resource":
		add(strings.Join(block.Labels, "."), Resource, func(d *declaration) { r.readInstance(d, model.Resource, block) })
	case "data":
		add("data."+strings.Join(block.Labels, "."), Data, func(d *declaration) { r.readInstance(d, model.DataSource, block) })
	case "variable":
		add("var."+block.Labels[0], Variable, func(d *declaration) { r.readVariable(d, block.Body) })
	case "output":
		add("output."+block.Labels[0], Output, func(d *declaration) { r.readOutput(d, block.Body) })
	case "provider":
		r.declareProvider(block)
	case "locals":
		for _, local := range tfconfig.SortAttributes(block.Body) {
			r.addDeclaration("local."+local.Name, &declaration{Kind: Local, Label: local.Name, sourceRange: local.NameRange, readBody: func(d *declaration) {
				d.Value = r.readExpr(local.Expr)
				d.Type = d.Value.Type
			}})
		}
	case "terraform":
		// Installing the SDK takes the place of required_providers, and the project's settings that of the rest.
	case "module", "ephemeral":
		add(strings.Join(append([]string{block.Type}, block.Labels...), "."), Local, func(d *declaration) {
			r.reportError(Unsupported, d.sourceRange, "it has a block of type %s", block.Type)
		})
	case "import", "moved", "removed", "check", "action", "list":
		r.reportError(Unsupported, block.DefRange(), "it has a block of type %s", block.Type)
	default:
		r.reportError(Undeclared, block.DefRange(), "the %s block is outside any resource", block.Type)
	}
}

func (r *reader) addDeclaration(address string, d *declaration) *declaration {
	if r.byAddress[address] != nil {
		r.reportError(Invalid, d.sourceRange, "%s is declared twice", address)
	}
	d.Comment = r.findCommentAbove(d.sourceRange)
	r.byAddress[address], r.declarations = d, append(r.declarations, d)
	return d
}

// resolveDeclaration reads a declaration once, and so orders it after all that it refers to. It reports whether the type is known.
func (r *reader) resolveDeclaration(d *declaration, from hcl.Range) bool {
	if d.isStarted {
		if !d.isDone {
			r.reportError(Invalid, from, "%s depends on itself", d.Label)
		}
		return d.isDone && d.Type != nil
	}
	outer := r.scope
	d.isStarted, r.scope = true, nil
	d.readBody(d)
	clear(r.untypedDecls)
	d.isDone, r.scope = true, outer
	r.orderedDecls = append(r.orderedDecls, &d.Decl)
	return d.Type != nil
}

// findOwner finds the schema of a resource or data source.
func (r *reader) findOwner(kind model.OwnerKind, name string, at hcl.Range) *model.Owner {
	if owner := r.pkg.Find(kind, name); owner != nil {
		return owner
	}
	r.reportError(Contradiction, at, "there is no %s %s", kind, name)
	r.suggestName(name, r.pkg.OfKind(kind), func(owner *model.Owner) string { return owner.Name })
	return nil
}

// isOwnProvider takes a channel of the provider, such as NAME-beta, for the provider.
func (r *reader) isOwnProvider(name string) bool {
	name, _, _ = strings.Cut(name, "-")
	own, _, _ := strings.Cut(r.pkg.ProviderName, "-")
	return name == own
}

// findCommentAbove returns the comment lines that directly precede a range.
func (r *reader) findCommentAbove(at hcl.Range) string {
	rest, found := strings.CutSuffix(strings.TrimRight(r.source[:at.Start.Byte], " \t"), "\n")
	var lines []string
	for found && rest != "" {
		start := strings.LastIndexByte(rest, '\n') + 1
		var comment string
		if comment, found = parseComment(rest[start:]); found {
			lines, rest = append(lines, comment), rest[:max(start-1, 0)]
		}
	}
	slices.Reverse(lines)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// findCommentAround adds the comment that ends a range's last line to the one above it.
func (r *reader) findCommentAround(at hcl.Range) string {
	rest, _, _ := strings.Cut(r.source[min(at.End.Byte, len(r.source)):], "\n")
	after, _ := parseComment(rest)
	return strings.TrimSpace(r.findCommentAbove(at) + "\n" + after)
}

func parseComment(line string) (string, bool) {
	if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
		return strings.TrimSpace(strings.TrimLeft(line, line[:1])), true
	}
	return "", false
}
