package program

import (
	"encoding/json"
	"sync"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

// engine records what a program sends. A resource's outputs are its inputs, and a call's are the reply.
type engine struct {
	*testing.T
	ctx   *pulumi.Context
	reply map[string]any

	mu        sync.Mutex
	resources map[string]pulumi.MockResourceArgs
	call      pulumi.MockCallArgs
}

func (e *engine) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.resources[args.Name] = args
	return args.Name + "-id", args.Inputs, nil
}

func (e *engine) Call(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.call = args
	return resource.NewPropertyMapFromMap(e.reply), nil
}

func (e *engine) MethodCall(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	return e.Call(args)
}

func run(t *testing.T, config map[string]string, program func(*engine)) {
	e := &engine{T: t, resources: map[string]pulumi.MockResourceArgs{}}
	err := pulumi.RunErr(func(ctx *pulumi.Context) error {
		e.ctx = ctx
		program(e)
		return nil
	}, pulumi.WithMocks("project", "stack", e), func(info *pulumi.RunInfo) { info.Config = config })
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (e *engine) await(o pulumi.Output) internals.UnsafeAwaitOutputResult {
	return must(internals.UnsafeAwaitOutput(e.Context(), o))
}

// sent waits for a resource, and returns its registration.
func (e *engine) sent(r pulumi.Resource) pulumi.MockResourceArgs {
	e.await(r.URN())
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.resources[r.PulumiResourceName()]
}

// expect compares a value, an output or a map of properties with JSON. A secret property reads {"secret":VALUE}.
func (e *engine) expect(actual any, expected string) {
	e.Helper()
	switch value := actual.(type) {
	case pulumi.Output:
		actual = e.await(value).Value
	case resource.PropertyMap:
		actual = value.MapRepl(nil, readable)
	}
	if text := string(must(json.Marshal(actual))); text != expected {
		e.Errorf("\n got %s\nwant %s", text, expected)
	}
}

func readable(value resource.PropertyValue) (any, bool) {
	switch {
	case value.IsSecret():
		return map[string]any{"secret": value.SecretValue().Element.MapRepl(nil, readable)}, true
	case value.IsResourceReference():
		return value.ResourceReferenceValue().URN.Name(), true
	}
	return nil, false
}
