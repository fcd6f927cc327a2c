package golang

import (
	"hash/crc32"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
)

// shardThreshold is the weight above which a package declares everything in shards, and exports aliases.
const shardThreshold = 600

// sizeTier is a range of components that share shards only with each other.
type sizeTier struct{ maxComponentWeight, maxShardWeight int }

// weightClasses keep a small resource in a small shard. Smaller ones would slow a build of the whole package,
// since each shard costs the compiler as much as 33 output types.
var weightClasses = []sizeTier{{12, 320}, {64, 560}, {math.MaxInt, 560}, anyOutputClass: {math.MaxInt, 880}}

// anyOutputClass holds the components that name pulumi.AnyOutput. Its methods name every output
// type of Pulumi's library, whose generic forms cost each shard as much as 200 output types.
const anyOutputClass = 3

// shardPrefix and a shard's number make the name under which files import it.
const shardPrefix = "shard"

func isShardImportName(name string) bool {
	number, hasPrefix := strings.CutPrefix(name, shardPrefix)
	_, err := strconv.Atoi(number)
	return hasPrefix && err == nil
}

// shard is a hidden package that holds some of the declarations of a large one. It imports no other shard.
type shard struct {
	// number is a digit for its weight class, then its index in a binary heap. The go command starts packages
	// in the order of their paths, so the heavy classes have the low digits and no core is left with one at the end.
	number string
	decls  []*GoDecl
}

func (s *shard) formatImportName() string { return shardPrefix + s.number }

// formatDirectory returns the path from the package that exports the shard.
func (s *shard) formatDirectory() string { return "internal/shard-" + s.number }

// component is a set of declarations that name no others in their package, and that no others name.
type component struct {
	decls  []*GoDecl
	weight int
	// hash depends only on the first token, so that a component keeps its shard from one release to the next.
	hash uint32
}

// computeWeight estimates the cost of compiling the declaration in output types, each of which has some fifty methods and wrappers.
func (d *GoDecl) computeWeight() int {
	weight := 1 + len(d.Collections)
	if d.HasPointer {
		weight++
	}
	if d.Resource != nil || d.Function != nil {
		weight++
	}
	return weight
}

// assignOwnerPackages gives each resource and function of a large package a package of its own beneath it.
func (g *Go) assignOwnerPackages() {
	if g.IsGeneric {
		return
	}
	directories := casing.Set{IgnoreCase: true}
	for _, p := range append([]*GoPackage{g.Internal(), g.newPackage(genericDirectory, "")}, g.Packages...) {
		for directory := p.Dir; directory != "." && directory != ""; directory = path.Dir(directory) {
			directories.Add(directory)
		}
	}
	for _, p := range g.Packages {
		weight := 0
		for _, decl := range p.Decls {
			weight += decl.computeWeight()
		}
		p.isSharded = weight > shardThreshold
		for _, decl := range p.Decls {
			if p.isSharded && (decl.Resource != nil || decl.Function != nil) {
				name := gosyntax.ToDirectoryName(gosyntax.ToPackageName(strings.ToLower(decl.Name)))
				decl.OwnDirectory = directories.ReserveUnique(path.Join(p.Dir, name))
			}
		}
	}
}

// assignShards divides the declarations of a package among shards. With keepsOwners, a resource or
// function is in none, and nor is a type that leads to one, so that no shard imports the package.
func (g *Go) assignShards(p *GoPackage, keepsOwners bool) []*shard {
	isKept := func(decl *GoDecl) bool { return keepsOwners && (decl.Resource != nil || decl.Function != nil) }
	graph := g.buildReferenceGraph(p, isKept)
	componentsByClass := make([][]component, len(weightClasses))
	seen := make(map[*GoDecl]bool, len(p.Decls))
	for _, first := range p.Decls {
		if seen[first] {
			continue
		}
		c := component{hash: crc32.ChecksumIEEE([]byte(first.Symbol.Token))}
		c.decls = listReachableDecls(first, seen, func(decl *GoDecl, visit func(*GoDecl)) {
			for _, adjacentDecl := range graph.adjacent[decl] {
				visit(adjacentDecl)
			}
		})
		if slices.ContainsFunc(c.decls, isKept) {
			continue
		}
		for _, decl := range c.decls {
			c.weight += decl.computeWeight()
		}
		class := slices.IndexFunc(weightClasses, func(class sizeTier) bool { return c.weight <= class.maxComponentWeight })
		if slices.ContainsFunc(c.decls, func(decl *GoDecl) bool { return graph.hasUntypedMember[decl] }) {
			class = anyOutputClass
		}
		componentsByClass[class] = append(componentsByClass[class], c)
	}
	var shards []*shard
	for class, components := range componentsByClass {
		maxWeight, classDigit := weightClasses[class].maxShardWeight, strconv.Itoa(len(weightClasses)-class)
		shards = append(shards, splitComponents(components, maxWeight, classDigit, 1, 0)...)
	}
	return shards
}

// referenceGraph holds what the declarations of a package name.
type referenceGraph struct {
	// adjacent has both directions of each reference inside the package.
	adjacent map[*GoDecl][]*GoDecl
	// hasUntypedMember marks the declarations with a property of type any, outside a collection.
	hasUntypedMember map[*GoDecl]bool
}

// buildReferenceGraph omits the references of the declarations for which isSkipped is true.
func (g *Go) buildReferenceGraph(p *GoPackage, isSkipped func(*GoDecl) bool) referenceGraph {
	graph := referenceGraph{make(map[*GoDecl][]*GoDecl, len(p.Decls)), map[*GoDecl]bool{}}
	for _, decl := range p.Decls {
		if isSkipped(decl) {
			continue
		}
		g.visitUses(decl, func(t *pulumi.Type, _ bool) {
			inner := t.Innermost()
			switch named := g.findDecl(inner); {
			case named != nil && named.Package == p:
				graph.adjacent[decl] = append(graph.adjacent[decl], named)
				graph.adjacent[named] = append(graph.adjacent[named], decl)
			case inner == t && goBuiltins[t.Kind] == nil && g.Type(t).builtin == goAny:
				graph.hasUntypedMember[decl] = true
			}
		})
	}
	return graph
}

// splitComponents halves the components by one bit of their hashes after another, until no part is above maxWeight.
func splitComponents(components []component, maxWeight int, classDigit string, heapIndex, depth int) []*shard {
	const maxDepth = 24
	weight := 0
	for _, c := range components {
		weight += c.weight
	}
	if weight == 0 {
		return nil
	}
	if weight <= maxWeight || len(components) == 1 || depth == maxDepth {
		whole := &shard{number: classDigit + strconv.Itoa(heapIndex)}
		for _, c := range components {
			whole.decls = append(whole.decls, c.decls...)
		}
		return []*shard{whole}
	}
	var even, odd []component
	for _, c := range components {
		if c.hash>>depth&1 == 0 {
			even = append(even, c)
		} else {
			odd = append(odd, c)
		}
	}
	return append(splitComponents(even, maxWeight, classDigit, 2*heapIndex, depth+1), splitComponents(odd, maxWeight, classDigit, 2*heapIndex+1, depth+1)...)
}

// listReachableDecls lists first, then the declarations that it leads to and that are not in seen. It adds them all to seen.
func listReachableDecls(first *GoDecl, seen map[*GoDecl]bool, visitEdges func(*GoDecl, func(*GoDecl))) []*GoDecl {
	found := []*GoDecl{first}
	seen[first] = true
	visit := func(next *GoDecl) {
		if !seen[next] {
			seen[next], found = true, append(found, next)
		}
	}
	for i := 0; i < len(found); i++ {
		visitEdges(found[i], visit)
	}
	slices.SortFunc(found[1:], func(a, b *GoDecl) int { return strings.Compare(a.Name, b.Name) })
	return found
}
