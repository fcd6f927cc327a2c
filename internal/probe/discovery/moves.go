package discovery

import (
	"bytes"
	"context"
	"strings"

	"github.com/schemagen/schemagen/internal/probe/plugin"
	"github.com/schemagen/schemagen/model"
)

// The plugin framework logs these when it lists a resource's state movers, and when it calls one.
const (
	moversListedMessage = "Called provider defined Resource MoveState"
	moverCalledMessage  = "Calling provider defined Resource StateMover"
)

// probeMoves returns, for each resource that accepts a "moved" block, the provider's resource types that it accepts.
// It also returns the resources that crashed the provider or exceeded the timeout.
func probeMoves(pkg *model.Package, s *session) (movedFrom map[*model.Owner][]string, failed map[*model.Owner]bool) {
	movedFrom, failed = map[*model.Owner][]string{}, map[*model.Owner]bool{}
	resources := pkg.OfKind(model.Resource)
	traced := &session{ctx: s.ctx, options: s.options, settings: s.settings, isTraced: true}
	var targets []*prober
	for _, owner := range resources {
		if !s.options.shouldProbe(pkg, owner) {
			continue
		}
		p := &prober{pkg: pkg, owner: owner, session: traced}
		if p.hasStateMover() {
			targets = append(targets, p)
		}
		failed[owner] = p.hasFailed
	}
	traced.closeProcess()
	if traced.err != nil {
		s.err = traced.err
	}
	states := map[*model.Owner][]byte{}
	for _, p := range targets {
		p.session = s
		for _, source := range resources {
			if source == p.owner {
				continue
			}
			if states[source] == nil {
				states[source] = buildSourceState(source)
			}
			if reply := p.callMove(source, states[source]); reply != nil && reply.ErrorText() == "" && len(reply.State) > len(encodedNull) {
				movedFrom[p.owner] = append(movedFrom[p.owner], source.Name)
			}
		}
		failed[p.owner] = p.hasFailed
	}
	return movedFrom, failed
}

// hasStateMover reports whether the resource implements moves, and rejects a source type that does not exist.
// A provider that wraps its resources may implement moves for all with an empty list of movers, which only the log shows.
func (p *prober) hasStateMover() bool {
	reply := p.callMove(&model.Owner{Name: p.pkg.ProviderName + "_nonexistent_probe"}, []byte("{}"))
	if reply == nil {
		return false
	}
	log := p.session.client.ReadTrace()
	hasEmptyList := bytes.Contains(log, []byte(moversListedMessage)) && !bytes.Contains(log, []byte(moverCalledMessage))
	return !hasEmptyList && strings.Contains(reply.ErrorText(), "support for the given source resource")
}

// buildSourceState returns the JSON state of a resource that has its required attributes and its id.
func buildSourceState(source *model.Owner) []byte {
	state := buildEmptyObject(source.Body)
	for _, f := range source.Body.Fields {
		if f.Syntax == model.Attribute && f.Type.Kind != model.Dynamic && (f.Required || f.Name == "id") {
			state[f.Name] = buildLeaf(f.Type, (&node{field: f}).getSample(0))
		}
	}
	return []byte(formatValue(state))
}

func (p *prober) callMove(source *model.Owner, state []byte) *plugin.Reply {
	request := plugin.MoveRequest{
		SourceAddress: p.pkg.Source, SourceType: source.Name, TargetType: p.owner.Name,
		SourceSchemaVersion: source.SchemaVersion, SourceState: state,
	}
	return p.callProvider(func(ctx context.Context, client *plugin.Client) (*plugin.Reply, error) {
		return client.Move(ctx, request)
	})
}
