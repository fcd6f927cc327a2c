package discovery

import (
	"context"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/probe/plugin"
	"github.com/schemagen/schemagen/model"
)

// observation is the interpreted reply to one validation.
type observation struct {
	rules          []rule
	sizeViolations []sizeViolation
	// blockedNodes holds the nodes at which the provider stops validating, because they break a rule or a limit.
	blockedNodes map[*node]bool
	// errors holds the other errors. Their details are normalized.
	errors   []plugin.Diagnostic
	warnings []plugin.Diagnostic
}

// wasValidated reports whether the provider ran the validators of n's value.
func (o *observation) wasValidated(n *node) bool {
	for ; n != nil; n = n.parent {
		if o.blockedNodes[n] {
			return false
		}
	}
	return true
}

// validateConfig returns nil if the call failed. It records every rule that the provider reports.
func (p *prober) validateConfig(c config) *observation {
	encoded := encodeValue(p.buildObject(p.root, c))
	reply := p.validations[string(encoded)]
	if reply == nil {
		reply = p.callProvider(func(ctx context.Context, client *plugin.Client) (*plugin.Reply, error) {
			return client.Validate(ctx, p.owner, encoded)
		})
		if reply == nil {
			return nil
		}
		reply.Diagnostics = p.normalizeDiagnostics(reply.Diagnostics)
		p.validations[string(encoded)] = reply
	}
	o := &observation{blockedNodes: map[*node]bool{}}
	for _, d := range reply.Diagnostics {
		if !d.IsError {
			o.warnings = append(o.warnings, d)
			continue
		}
		p.interpretError(o, d)
	}
	for _, r := range o.rules {
		p.recordRule(r)
	}
	return o
}

func (p *prober) interpretError(o *observation, d plugin.Diagnostic) {
	text := normalizePaths(d.Text())
	rules, isRule := p.parseRules(d, text)
	if violation, found := p.parseSizeViolation(text); found {
		violation.subject.recordSizeViolation(violation)
		o.sizeViolations = append(o.sizeViolations, violation)
		// The framework does not validate the fields of a container that has an error.
		o.blockedNodes[violation.subject] = o.blockedNodes[violation.subject] || violation.subject.isContainer()
	}
	subject := p.byPath[strings.TrimSuffix(d.Path, truncatedSuffix)]
	switch {
	case isRule:
		o.rules = append(o.rules, rules...)
		if match := sdkRuleSubject().FindStringSubmatch(d.Text()); match != nil {
			o.blockedNodes[p.byPath[resolvePath(match[1])]] = true
		}
		for _, r := range rules {
			if p.usesFramework && r.subject != nil && r.subject.isContainer() && d.Path == r.subject.getReportedPath() {
				o.blockedNodes[r.subject] = true
			}
		}
	case strings.Contains(d.Detail, " sum of ") || strings.Contains(d.Detail, " product of "):
		// A bound that depends on other fields is not a fact about this one.
	case d.Summary == "Missing required argument" || d.Summary == "Missing Configuration for Required Attribute":
	case d.Summary == "Invalid Block" && strings.Contains(d.Detail, "marked it as required"):
	case strings.Contains(strings.ToLower(d.Summary), "invalid or unknown key"):
		if id := p.root.findChild("id"); id != nil && (subject == id || d.Path == "") {
			id.isUnconfigurable = true
		}
	case subject != nil && (d.Summary == "Not enough list items" || d.Summary == "Too many list items"):
		// Where the path is truncated, only the detail has all of it.
		for word := range splitWords(d.Detail) {
			if named := p.byPath[word]; named != nil && named != subject && subject.containsNode(named) && strings.Contains(word, ".") {
				subject = named
			}
		}
		o.blockedNodes[subject] = true
	default:
		o.errors = append(o.errors, d)
		if d.Path == "" {
			p.hasGeneralError = true
			return
		}
	}
	p.hasFieldError = true
}

// attributeErrors assigns each error to one of the leaves under test. It returns the leaves of the errors that match several.
func (p *prober) attributeErrors(o *observation, c config, leaves []*node) (messages map[*node][]string, ambiguous map[*node]bool) {
	messages, ambiguous = map[*node][]string{}, map[*node]bool{}
	repeatCounts := map[plugin.Diagnostic]int{}
	for _, d := range o.errors {
		repeatCounts[d]++
	}
	for _, d := range o.errors {
		candidates, text := p.findCandidates(d, c, leaves), d.Text()
		if strings.Contains(text, "[Value(") {
			text = normalizePaths(text)
		}
		for _, n := range candidates {
			// Fields with one name and one validator give the same message once each.
			if len(candidates) > repeatCounts[d] {
				ambiguous[n] = true
			} else if !slices.Contains(messages[n], text) {
				messages[n] = append(messages[n], text)
			}
		}
	}
	return messages, ambiguous
}

// findCandidates returns the leaves that may have caused d.
func (p *prober) findCandidates(d plugin.Diagnostic, c config, leaves []*node) []*node {
	subject := p.byPath[d.Path]
	for path := d.Path; subject == nil; subject = p.byPath[path] {
		path = path[:max(0, strings.LastIndexByte(path, '.'))]
	}
	if isLeaf(subject) {
		return []*node{subject}
	}
	text := normalizePaths(d.Text())
	words := splitWords(text)
	candidates := filterNodes(leaves, subject.containsNode)
	if named := filterNodes(candidates, func(n *node) bool { return words[n.path] }); named != nil {
		return named
	}
	if subject.field.Type.Kind != model.Set && !strings.HasSuffix(d.Path, truncatedSuffix) {
		return nil // The path is complete, so the error concerns the container.
	}
	for word := range words {
		if named := p.byPath[word]; named != nil && named != subject && subject.containsNode(named) {
			return nil // The error concerns a field that is not under test.
		}
	}
	candidates = filterNodes(candidates, func(n *node) bool { return n.reportedAt == subject })
	narrow := func(keep func(*node) bool) {
		if kept := filterNodes(candidates, keep); kept != nil {
			candidates = kept
		}
	}
	narrow(func(n *node) bool { return words[n.field.Name] })
	narrow(func(n *node) bool {
		value, _ := c[n].(string)
		return len(value) > 1 && strings.Contains(text, value)
	})
	return candidates
}
