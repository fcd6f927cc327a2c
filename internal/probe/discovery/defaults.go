package discovery

import (
	"encoding/json/jsontext"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schemagen/schemagen/model"
)

func (p *planner) requestAbsence(nodes []*node) []request {
	requests := make([]request, len(nodes))
	for i, n := range nodes {
		requests[i] = request{subject: n, presentNodes: []*node{n.parent}, absentNodes: []*node{n}}
		if sibling := findFieldToSet(n.parent, n); sibling != nil && p.avoidsEmptyBlocks {
			requests[i].presentNodes = []*node{sibling}
		}
	}
	return requests
}

// findDefaults plans creations that omit the optional fields, and returns the values that they get.
func (p *planner) findDefaults() (candidates map[*node]model.Value) {
	for _, n := range p.selectNodes(func(n *node) bool { return n.field.Required || n.field.IsBlock() }) {
		n.facts.Probed |= model.DefaultFact
	}
	optional := p.selectNodes(func(n *node) bool { return !n.facts.Probed.Has(model.DefaultFact) })
	if len(optional) == 0 {
		return nil
	}
	requests := p.requestAbsence(optional)
	if p.tryFirstBatch(requests, func(b *batch) *plan { return p.planCreate(b.config) }) == nil && p.findBaseConfig(p.planCreate) == nil {
		return nil
	}
	candidates = map[*node]model.Value{}
	discover := experiment{
		buildRequests: p.requestAbsence,
		runPlan:       func(c config, _ []*node) *plan { return p.planCreate(c) },
		recordPlan: func(result *plan, b *batch) {
			for _, n := range b.subjects {
				if value, isKnown := p.readDefault(result, n); isKnown && value == "" {
					n.facts.Probed |= model.DefaultFact
				} else if isKnown {
					candidates[n] = value
				}
			}
		},
	}
	p.runWithBisection(discover, p.packWithConflicts(requests))
	return candidates
}

// confirmDefaults states each candidate that a second plan, with other values in the required fields, gives too.
func (p *planner) confirmDefaults(candidates map[*node]model.Value) {
	record := func(result *plan, b *batch) {
		for _, n := range b.subjects {
			if value, _ := p.readDefault(result, n); value != "" && value == candidates[n] {
				n.facts.Default, n.facts.Probed = value, n.facts.Probed|model.DefaultFact
			}
		}
	}
	if p.combinedPlan != nil {
		record(p.combinedPlan.plan, &batch{subjects: p.combinedPlan.omittedNodes})
	}
	confirm := experiment{
		buildRequests: p.requestAbsence,
		runPlan: func(c config, _ []*node) *plan {
			varied := config{}
			for n, value := range c {
				if varied[n] = value; value == n.getSample(0) && p.baseRepairs[n] == nil && n.isValidSample(n.getSample(1)) || value == false {
					varied[n] = n.getSample(1)
				}
			}
			if result := p.planCreate(varied); result.errorText == "" {
				return result
			}
			return p.planCreate(c)
		},
		recordPlan: record,
	}
	unconfirmed := p.selectNodes(func(n *node) bool { return candidates[n] != "" && n.facts.Default == "" })
	// On the SDK, a computed field gets its value from code that may read any other field, so it has a plan of its own.
	isFromCode := func(n *node) bool { return n.field.Computed && !p.usesFramework }
	p.runWithBisection(confirm, p.packWithConflicts(p.requestAbsence(filterNodes(unconfirmed, func(n *node) bool { return !isFromCode(n) }))))
	p.runWithBisection(confirm, p.packIntoBatch(p.requestAbsence(filterNodes(unconfirmed, isFromCode)), p.getCallBudget()))
}

// readDefault returns the planned value of an omitted field, which is empty if the field has no default.
func (p *planner) readDefault(result *plan, n *node) (value model.Value, isKnown bool) {
	planned, found := lookUpValue(result.plannedState, n)
	if !found {
		return "", false
	}
	if planned == nil || planned == (unknown{}) || result.legacyTypeSystem && isEmptyValue(planned) {
		return "", !p.acceptsPartialPlans
	}
	converted, isConstant := p.convertDefault(planned, n.field.Type)
	if !isConstant {
		return "", false
	}
	value = formatValue(converted)
	return value, value != ""
}

// isEmptyValue reports whether value is an empty string or collection, which the SDK may plan in place of null.
func isEmptyValue(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == ""
}

// convertDefault prepares a planned value for JSON. It fails if a part is unknown or depends on this run.
func (p *planner) convertDefault(value any, t *model.Type) (converted any, isConstant bool) {
	if value != nil && (t.Kind == model.Dynamic || t.Kind == model.Tuple) {
		return nil, false
	}
	switch value := value.(type) {
	case unknown:
		return nil, false
	case string:
		if t.Kind == model.Number {
			return jsontext.Value(value), true
		}
		return value, !p.dependsOnRun(value)
	case []any:
		return p.convertElements(value, t)
	case map[string]any:
		members := map[string]any{}
		for key, member := range value {
			memberType := t.Elem
			if t.Shape != nil && t.Shape.Field(key) != nil {
				memberType = t.Shape.Field(key).Type
			}
			if memberType == nil {
				return nil, false
			}
			if members[key], isConstant = p.convertDefault(member, memberType); !isConstant {
				return nil, false
			}
		}
		return members, true
	}
	return value, true
}

func (p *planner) convertElements(values []any, t *model.Type) (elements []any, isConstant bool) {
	if !t.IsCollection() {
		return nil, false
	}
	elements = make([]any, len(values))
	for i, value := range values {
		if elements[i], isConstant = p.convertDefault(value, t.Elem); !isConstant {
			return nil, false
		}
	}
	if t.Kind == model.Set {
		slices.SortFunc(elements, func(a, b any) int { return strings.Compare(string(formatValue(a)), string(formatValue(b))) })
	}
	return elements, true
}

// dependsOnRun reports whether a planned string contains a provider setting, a sample, the temporary home or a date near today.
func (p *planner) dependsOnRun(value string) bool {
	const minSettingLength = 4
	for _, setting := range p.session.options.Settings {
		if text, isString := setting.(string); isString && len(text) >= minSettingLength && text != "true" && text != "false" && strings.Contains(value, text) {
			return true
		}
	}
	if len(value) >= len(time.DateOnly) && value[4] == '-' {
		if year, err := strconv.Atoi(value[:4]); err == nil && year >= time.Now().Year()-1 && year <= time.Now().Year()+1 {
			return true
		}
	}
	return strings.Contains(value, genericSamples[0]) || p.session.client != nil && strings.Contains(value, p.session.client.Home)
}
