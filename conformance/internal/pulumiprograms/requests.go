package pulumiprograms

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/sig"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// Requests is what a program sent.
type Requests struct {
	// Lines holds each request as JSON, without secret marks and source positions, sorted.
	Lines []string
	// Leaks holds the strings with [SecretPrefix] that lack a secret mark. The runtimes remove the marks from a function's arguments.
	Leaks []string
	// SecretOutputs holds NAME.PROPERTY for each additional secret output of a resource.
	SecretOutputs []string
}

// NormalizeRequests converts recorded requests to a form that does not depend on their order or on the SDK's source files.
func NormalizeRequests(recorded []proto.Message) (requests Requests, err error) {
	for _, message := range recorded {
		var fields object
		text, err := protojson.Marshal(message)
		if err == nil {
			err = json.Unmarshal(text, &fields)
		}
		if err != nil {
			return requests, err
		}
		kind := string(proto.MessageName(message).Name())
		for _, key := range []string{"sourcePosition", "stackTrace", "parentStackTraceHandle"} {
			delete(fields, key)
		}
		secretOutputs, _ := fields["additionalSecretOutputs"].([]any)
		for _, property := range secretOutputs {
			requests.SecretOutputs = append(requests.SecretOutputs, fmt.Sprint(fields["name"], ".", property))
		}
		delete(fields, "additionalSecretOutputs")
		// An intended difference: Pulumi's SDKs leave the choice of the plugin for this request to the engine.
		if kind == "ExistsResourceRequest" {
			delete(fields, "version")
			delete(fields, "pluginDownloadURL")
		}
		for _, key := range []string{"dependencies", "dependsOn", "replaceOnChanges"} {
			if set, isList := fields[key].([]any); isList {
				slices.SortFunc(set, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			}
		}
		requests.removeMarks(fields, kind == "ResourceInvokeRequest")
		removeUnusedDependencies(fields)
		if text, err = json.Marshal(fields); err != nil {
			return requests, err
		}
		line := fmt.Sprint(kind, " ", cmp.Or(fields["name"], fields["id"], fields["tok"]), " ", string(text))
		// A runtime may register a package once or for each resource.
		if kind != "RegisterPackageRequest" || !slices.Contains(requests.Lines, line) {
			requests.Lines = append(requests.Lines, line)
		}
	}
	slices.Sort(requests.Lines)
	return requests, nil
}

// removeUnusedDependencies deletes the empty dependency list of an input that the request omits.
// An intended difference: Pulumi's TypeScript SDK sends one, and a null, for an omitted object that has defaults.
func removeUnusedDependencies(fields object) {
	inputs, _ := fields["object"].(object)
	dependencies, _ := fields["propertyDependencies"].(object)
	maps.DeleteFunc(dependencies, func(name string, list any) bool {
		return inputs[name] == nil && len(list.(object)) == 0
	})
	if len(dependencies) == 0 {
		delete(fields, "propertyDependencies")
	}
}

// removeMarks unwraps secrets and output values, and records the leaks. Dependencies remain in their own fields of the request.
func (r *Requests) removeMarks(value any, isMarked bool) any {
	switch typed := value.(type) {
	case string:
		if !isMarked && strings.Contains(typed, SecretPrefix) {
			r.Leaks = append(r.Leaks, typed)
		}
	case []any:
		for i, element := range typed {
			typed[i] = r.removeMarks(element, isMarked)
		}
	case object:
		if signature := typed[sig.Key]; signature == sig.Secret || signature == sig.OutputValue {
			return r.removeMarks(typed["value"], isMarked || signature == sig.Secret || typed["secret"] == true)
		}
		for key, member := range typed {
			typed[key] = r.removeMarks(member, isMarked)
		}
		// The engine treats null as absent.
		maps.DeleteFunc(typed, func(_ string, member any) bool { return member == nil })
	}
	return value
}
