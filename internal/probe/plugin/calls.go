package plugin

import (
	"context"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/schemagen/schemagen/model"
)

// terraformVersion is the host version that the provider receives. It is fixed so that results are reproducible.
const terraformVersion = "1.14.0"

// Diagnostic is an error or a warning from the provider.
type Diagnostic struct {
	IsError         bool
	Summary, Detail string
	// Path is the dotted attribute names, without indexes and keys. The protocol ends a path at the first set.
	Path string
}

// Text returns the summary and the detail.
func (d Diagnostic) Text() string { return strings.TrimSuffix(d.Summary+": "+d.Detail, ": ") }

// Reply is the provider's response to a call. Only Diagnostics is set by every call.
type Reply struct {
	Diagnostics []Diagnostic
	// State is the planned or moved state, in MessagePack.
	State []byte
	// RequiresReplace holds paths in the form of [Diagnostic.Path].
	RequiresReplace []string
	// LegacyTypeSystem marks a resource on the SDK, which does not always distinguish null from a zero value.
	LegacyTypeSystem bool
}

// ErrorText returns the text of the errors, one a line, or "".
func (r *Reply) ErrorText() string {
	var lines []string
	for _, d := range r.Diagnostics {
		if d.IsError {
			lines = append(lines, d.Text())
		}
	}
	return strings.Join(lines, "\n")
}

func decodeReply(reply message, diagnosticsNumber protowire.Number) *Reply {
	const errorSeverity = 1
	decoded := &Reply{}
	for d := range reply.getRepeatedField(diagnosticsNumber) {
		decoded.Diagnostics = append(decoded.Diagnostics, Diagnostic{
			IsError: d.getField(1).integer == errorSeverity, Summary: d.getString(2), Detail: d.getString(3), Path: decodePath(d.getField(4).bytes),
		})
	}
	return decoded
}

func decodePath(encoded message) (path string) {
	for step := range encoded.getRepeatedField(1) {
		if name := step.getString(1); name != "" {
			path = model.JoinPath(path, name)
		}
	}
	return path
}

// appendCapabilities declares support for write-only attributes, which validation otherwise rejects.
func (m message) appendCapabilities(number protowire.Number) message {
	return m.appendBytes(number, message(nil).appendInteger(2, 1))
}

var validateMethods = map[model.OwnerKind]method{
	model.Provider:     {"PrepareProviderConfig", "ValidateProviderConfig"},
	model.Resource:     {"ValidateResourceTypeConfig", "ValidateResourceConfig"},
	model.DataSource:   {"ValidateDataSourceConfig", "ValidateDataResourceConfig"},
	model.Ephemeral:    {"ValidateEphemeralResourceConfig", "ValidateEphemeralResourceConfig"},
	model.Action:       {"ValidateActionConfig", "ValidateActionConfig"},
	model.ListResource: {"ValidateListResourceConfig", "ValidateListResourceConfig"},
	model.StateStore:   {"ValidateStateStoreConfig", "ValidateStateStoreConfig"},
}

// CanValidate reports whether the protocol validates configuration for owners of that kind.
func CanValidate(kind model.OwnerKind) bool { return validateMethods[kind] != method{} }

// Validate validates the configuration of owner, given in MessagePack.
func (c *Client) Validate(ctx context.Context, owner *model.Owner, config []byte) (*Reply, error) {
	if owner.Kind == model.Provider {
		reply, err := c.invokeMethod(ctx, validateMethods[owner.Kind], message(nil).appendNestedMessage(1, config))
		return decodeReply(reply, 2), err
	}
	request := message(nil).appendString(1, owner.Name).appendNestedMessage(2, config)
	if owner.Kind == model.Resource {
		request = request.appendCapabilities(3)
	}
	reply, err := c.invokeMethod(ctx, validateMethods[owner.Kind], request)
	return decodeReply(reply, 1), err
}

// Configure configures the provider.
func (c *Client) Configure(ctx context.Context, config []byte) (*Reply, error) {
	request := message(nil).appendString(1, terraformVersion).appendNestedMessage(2, config).appendCapabilities(3)
	reply, err := c.invokeMethod(ctx, method{"Configure", "ConfigureProvider"}, request)
	return decodeReply(reply, 1), err
}

// PlanRequest holds the three values of a plan, in MessagePack.
type PlanRequest struct{ PriorState, ProposedState, Config []byte }

// Plan plans a change to a resource.
func (c *Client) Plan(ctx context.Context, typeName string, values PlanRequest) (*Reply, error) {
	request := message(nil).appendString(1, typeName).
		appendNestedMessage(2, values.PriorState).appendNestedMessage(3, values.ProposedState).appendNestedMessage(4, values.Config).appendCapabilities(7)
	reply, err := c.invokeMethod(ctx, method{"PlanResourceChange", "PlanResourceChange"}, request)
	decoded := decodeReply(reply, 4)
	decoded.State, decoded.LegacyTypeSystem = reply.getField(1).bytes.getField(1).bytes, reply.getField(5).integer != 0
	for path := range reply.getRepeatedField(2) {
		decoded.RequiresReplace = append(decoded.RequiresReplace, decodePath(path))
	}
	return decoded, err
}

// MoveRequest describes a "moved" block between two resource types.
type MoveRequest struct {
	SourceAddress, SourceType, TargetType string
	SourceSchemaVersion                   int64
	// SourceState is JSON.
	SourceState []byte
}

// Move converts the state of one resource type to another's. It changes no infrastructure.
func (c *Client) Move(ctx context.Context, move MoveRequest) (*Reply, error) {
	request := message(nil).appendString(1, move.SourceAddress).appendString(2, move.SourceType).
		appendInteger(3, uint64(move.SourceSchemaVersion)).appendNestedMessage(4, move.SourceState).appendString(5, move.TargetType)
	reply, err := c.invokeMethod(ctx, method{"MoveResourceState", "MoveResourceState"}, request)
	decoded := decodeReply(reply, 2)
	decoded.State = reply.getField(1).bytes.getField(1).bytes
	return decoded, err
}
