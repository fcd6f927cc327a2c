package discovery

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/probe/plugin"
	"github.com/schemagen/schemagen/model"
)

const (
	sizeFacts = model.MinSizeFact | model.MaxSizeFact
	// An upper limit is found if it is below these numbers of scalars and of objects, which cost much more to validate.
	scalarTrialSize = 101
	objectTrialSize = 11
)

var (
	sdkSizeMessage       = lazy.Regexp(`Attribute ([\w.]+) (?:requires (\d+) item minimum|supports (\d+) item maximum), but config has (?:only )?(\d+)`)
	frameworkSizeMessage = lazy.Regexp(`([\w.]+) (?:list|set|map) must contain (?:at least (\d+) elements)?(?: and )?(?:at most (\d+) elements)?, got: (\d+)`)
	requiredBlockMessage = lazy.Regexp(`Block ([\w.]+) must have a configuration value`)
)

// sizedValue is the value of a collection that has size elements, each based on sample.
type sizedValue struct {
	size   int
	sample any
}

// sizeViolation is the provider's objection to the number of a collection's elements.
type sizeViolation struct {
	subject *node
	// fact is the limit that was violated, and limit its value.
	fact  model.FactSet
	limit int
}

// parseSizeViolation returns false unless text, the normalized text of an error, is about the size of a settable collection.
func (t *tree) parseSizeViolation(text string) (violation sizeViolation, found bool) {
	var match []string
	switch {
	case strings.Contains(text, " item m"):
		match = sdkSizeMessage().FindStringSubmatch(text)
	case strings.Contains(text, " elements, got: "):
		match = frameworkSizeMessage().FindStringSubmatch(text)
	case strings.Contains(text, "marked it as required"):
		if required := requiredBlockMessage().FindStringSubmatch(text); required != nil {
			match = []string{required[0], required[1], "1", "", "0"}
		}
	}
	if match == nil {
		return violation, false
	}
	// A limit that the message omits is zero.
	least, _ := strconv.Atoi(match[2])
	greatest, _ := strconv.Atoi(match[3])
	size, _ := strconv.Atoi(match[4])
	violation = sizeViolation{subject: t.byPath[resolvePath(match[1])], fact: model.MaxSizeFact, limit: greatest}
	if size < least {
		violation.fact, violation.limit = model.MinSizeFact, least
	}
	return violation, violation.subject != nil && violation.subject.field.Type.IsCollection() && violation.limit > 0
}

func (n *node) recordSizeViolation(violation sizeViolation) {
	if n.sizeLimits == nil {
		n.sizeLimits = map[model.FactSet]int{}
	}
	// A required block reports a minimum of one, beside any greater one.
	n.sizeLimits[violation.fact] = max(n.sizeLimits[violation.fact], violation.limit)
}

// probeSizes finds the limits on the number of elements that validators enforce and the schema does not state.
func (p *prober) probeSizes() {
	for _, n := range p.selectNodes(isAnyNode) {
		// The SDK's blocks have their limits in the schema, and its maps have none. An absent block was validated with its empty parent.
		switch {
		case !n.field.Type.IsCollection() || (n.field.IsBlock() || n.field.Type.Kind == model.Map) && !p.usesFramework:
			n.facts.Probed |= sizeFacts
		case n.field.IsBlock() && n.parent.facts.Probed.Has(model.AtLeastOneOfFact) && n.sizeLimits[model.MinSizeFact] == 0:
			n.facts.Probed |= model.MinSizeFact
		}
	}
	collections := p.selectNodes(func(n *node) bool { return n.facts.Probed&sizeFacts != sizeFacts })
	containers := filterNodes(collections, (*node).isContainer)
	// Most limits on objects are 1, so that is checked before any large trial.
	p.confirmSizes(model.MaxSizeFact, containers, func(*node) int { return 1 })
	for _, group := range groupCollections(collections) {
		p.trySize(filterNodes(group, func(n *node) bool { return !n.field.IsBlock() }), model.MinSizeFact, func(*node) int { return 0 })
		p.trySize(group, model.MaxSizeFact, getTrialSize)
	}
	for _, fact := range []model.FactSet{model.MinSizeFact, model.MaxSizeFact} {
		limited := filterNodes(collections, func(n *node) bool {
			return 0 < n.sizeLimits[fact] && n.sizeLimits[fact] < scalarTrialSize && !n.facts.Stated().Has(fact)
		})
		p.confirmSizes(fact, limited, func(n *node) int { return n.sizeLimits[fact] })
	}
}

// groupCollections returns the containers of each depth, then the leaves. An error on a container hides those inside it.
func groupCollections(collections []*node) [][]*node {
	return append(groupByDepth(filterNodes(collections, (*node).isContainer), getDepth), filterNodes(collections, isLeaf))
}

func getTrialSize(n *node) int {
	if n.field.Shape() != nil {
		return objectTrialSize
	}
	return scalarTrialSize
}

// trySize records fact as absent for each node that has no known limit and accepts its size.
func (p *prober) trySize(nodes []*node, fact model.FactSet, getSize func(*node) int) {
	unlimited := filterNodes(nodes, func(n *node) bool { return n.sizeLimits[fact] == 0 })
	p.validateSizes(p.packAllRequests(requestPresence(unlimited)), getSize, func(o *observation, n *node) {
		if n.sizeLimits[fact] == 0 && o.wasValidated(n) && !p.mayHideSizeViolation(o, n) {
			n.facts.Probed |= fact
		}
	})
}

// mayHideSizeViolation reports whether another error may have kept the framework from n's validators. The SDK checks the size first.
func (p *prober) mayHideSizeViolation(o *observation, n *node) bool {
	return p.usesFramework && slices.ContainsFunc(o.errors, func(d plugin.Diagnostic) bool {
		subject := p.byPath[d.Path]
		return subject != nil && subject != p.root && subject.containsNode(n) && !strings.Contains(d.Detail, " elements, got: ")
	})
}

// confirmSizes states the limit of each node that reports it when it is one element beyond it.
func (p *prober) confirmSizes(fact model.FactSet, nodes []*node, getLimit func(*node) int) {
	offset := map[model.FactSet]int{model.MinSizeFact: -1, model.MaxSizeFact: +1}[fact]
	for _, group := range groupCollections(nodes) {
		p.validateSizes(p.packAllRequests(requestPresence(group)), func(n *node) int { return getLimit(n) + offset }, func(o *observation, n *node) {
			limit := getLimit(n)
			if !slices.Contains(o.sizeViolations, sizeViolation{subject: n, fact: fact, limit: limit}) {
				return
			}
			if fact == model.MinSizeFact {
				n.getConstraints().MinSize = limit
			} else {
				n.getConstraints().MaxSize = limit
			}
			n.facts.Probed |= fact
		})
	}
}

// validateSizes validates each batch with its subjects resized, and passes each subject to record.
func (p *prober) validateSizes(batches []*batch, getSize func(*node) int, record func(*observation, *node)) {
	for _, b := range batches {
		for _, n := range b.subjects {
			b.config[n] = sizedValue{size: getSize(n), sample: b.config[n]}
		}
		if o := p.validateConfig(b.config); o != nil {
			for _, n := range b.subjects {
				record(o, n)
			}
		}
	}
}

// buildCollection returns the value of the collection n.
func (p *prober) buildCollection(n *node, c config, value sizedValue) any {
	list, members := []any{}, map[string]any{}
	for index := range value.size {
		// The elements of a set must differ.
		variant := 0
		if n.field.Type.Kind == model.Set {
			variant = index
		}
		var element any
		switch {
		case n.isContainer() && index > 0 && p.usesFramework && p.owner.Kind != model.Provider:
			// An unknown element counts, is never a duplicate, and has nothing inside it to validate. But the SDK
			// then skips its limits, and it also validates the block of a provider that is built on both.
			element = unknown{}
		case n.isContainer():
			element = wrapInCollections(n.field.Type.Elem, p.buildObjectVariant(n, c, variant))
		default:
			element = buildLeaf(n.field.Type.Elem, varySample(value.sample, variant))
		}
		list, members[mapKey+strconv.Itoa(index)] = append(list, element), element
	}
	if n.field.Type.Kind == model.Map {
		return members
	}
	return list
}

// buildObjectVariant is [prober.buildObject] with another value in one field, unless variant is zero.
func (p *prober) buildObjectVariant(n *node, c config, variant int) map[string]any {
	object := p.buildObject(n, c)
	leaves := filterNodes(n.children, isLeaf)
	switch index := slices.IndexFunc(leaves, (*node).acceptsAnySample); {
	case variant > 0 && index >= 0:
		object[leaves[index].field.Name] = buildLeaf(leaves[index].field.Type, varySample(leaves[index].getSample(0), variant))
	case variant == 1 && leaves != nil:
		object[leaves[0].field.Name] = buildLeaf(leaves[0].field.Type, leaves[0].getSample(1))
	case variant > 1 && leaves != nil:
		object[leaves[0].field.Name] = buildLeaf(leaves[0].field.Type, varySample(leaves[0].getSample(0), variant))
	}
	return object
}

func varySample(sample any, variant int) any {
	switch value := sample.(type) {
	case string:
		if variant > 0 {
			return fmt.Sprint(value, variant)
		}
	case float64:
		return value + float64(variant)
	case bool:
		return value != (variant%2 == 1)
	}
	return sample
}
