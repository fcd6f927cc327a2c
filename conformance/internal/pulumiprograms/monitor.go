package pulumiprograms

import (
	"context"
	"net"
	"strings"
	"sync"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"
)

// Monitor mocks Pulumi's engine on a loopback port, and records requests in the same way for every language.
type Monitor struct {
	pulumirpc.UnimplementedResourceMonitorServer
	server  *grpc.Server
	address string

	mutex    sync.Mutex
	requests []proto.Message
}

// StartMonitor starts a server, which [Monitor.Stop] stops.
func StartMonitor(ctx context.Context) (*Monitor, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	m := &Monitor{server: grpc.NewServer(), address: listener.Addr().String()}
	pulumirpc.RegisterResourceMonitorServer(m.server, m)
	pulumirpc.RegisterEngineServer(m.server, engine{})
	// If serving fails, so does the program.
	go func() { _ = m.server.Serve(listener) }()
	return m, nil
}

// Environment returns the variables that connect a program of any language to the monitor.
func (m *Monitor) Environment() (entries []string) {
	for _, prefix := range []string{"PULUMI_", "PULUMI_NODEJS_"} {
		entries = append(entries, prefix+"PROJECT=project", prefix+"STACK=stack", prefix+"MONITOR="+m.address, prefix+"ENGINE="+m.address)
	}
	return entries
}

// Stop returns the recorded requests.
func (m *Monitor) Stop() []proto.Message {
	m.server.GracefulStop()
	return m.requests
}

func (m *Monitor) recordRequest(request proto.Message) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.requests = append(m.requests, request)
}

func formatURN(token, name string) string { return "urn:pulumi:stack::project::" + token + "::" + name }

func newResult(token string) *structpb.Struct {
	if strings.HasSuffix(token, "/terraformConfig") {
		return &structpb.Struct{Fields: map[string]*structpb.Value{"result": structpb.NewStructValue(&structpb.Struct{})}}
	}
	return &structpb.Struct{Fields: map[string]*structpb.Value{"result": structpb.NewStringValue("result")}}
}

// GetDeploymentInfo reports every feature of the protocol as supported.
func (*Monitor) GetDeploymentInfo(context.Context, *emptypb.Empty) (*pulumirpc.DeploymentInfo, error) {
	info := &pulumirpc.DeploymentInfo{Project: "project", Stack: "stack"}
	for feature := range pulumirpc.ResourceMonitorFeature_name {
		info.SupportedFeatures = append(info.SupportedFeatures, pulumirpc.ResourceMonitorFeature(feature))
	}
	return info, nil
}

// SupportsFeature reports every feature as supported.
func (*Monitor) SupportsFeature(context.Context, *pulumirpc.SupportsFeatureRequest) (*pulumirpc.SupportsFeatureResponse, error) {
	return &pulumirpc.SupportsFeatureResponse{HasSupport: true}, nil
}

// RegisterPackage records the request.
func (m *Monitor) RegisterPackage(_ context.Context, request *pulumirpc.RegisterPackageRequest) (*pulumirpc.RegisterPackageResponse, error) {
	m.recordRequest(request)
	return &pulumirpc.RegisterPackageResponse{Ref: "package-reference"}, nil
}

// RegisterResource records the request.
func (m *Monitor) RegisterResource(_ context.Context, request *pulumirpc.RegisterResourceRequest) (*pulumirpc.RegisterResourceResponse, error) {
	m.recordRequest(request)
	return &pulumirpc.RegisterResourceResponse{Urn: formatURN(request.GetType(), request.GetName()), Id: "id", Object: &structpb.Struct{}}, nil
}

// RegisterResourceOutputs accepts the outputs of the stack.
func (*Monitor) RegisterResourceOutputs(context.Context, *pulumirpc.RegisterResourceOutputsRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, nil
}

// ReadResource records the request.
func (m *Monitor) ReadResource(_ context.Context, request *pulumirpc.ReadResourceRequest) (*pulumirpc.ReadResourceResponse, error) {
	m.recordRequest(request)
	return &pulumirpc.ReadResourceResponse{Urn: formatURN(request.GetType(), request.GetName()), Properties: &structpb.Struct{}}, nil
}

// ExistsResource records the request.
func (m *Monitor) ExistsResource(_ context.Context, request *pulumirpc.ExistsResourceRequest) (*pulumirpc.ExistsResourceResponse, error) {
	m.recordRequest(request)
	return &pulumirpc.ExistsResourceResponse{Exists: true}, nil
}

// Invoke records the request.
func (m *Monitor) Invoke(_ context.Context, request *pulumirpc.ResourceInvokeRequest) (*pulumirpc.ResourceInvokeResponse, error) {
	// A runtime reads a resource in this way when it rebuilds one from a reference.
	if request.GetTok() == "pulumi:pulumi:getResource" {
		resource, err := structpb.NewStruct(object{"urn": request.GetArgs().AsMap()["urn"], "id": "id", "state": object{}})
		return &pulumirpc.ResourceInvokeResponse{Return: resource}, err
	}
	m.recordRequest(request)
	return &pulumirpc.ResourceInvokeResponse{Return: newResult(request.GetTok())}, nil
}

// Call records the request.
func (m *Monitor) Call(_ context.Context, request *pulumirpc.ResourceCallRequest) (*pulumirpc.CallResponse, error) {
	m.recordRequest(request)
	return &pulumirpc.CallResponse{Return: newResult(request.GetTok())}, nil
}

type engine struct {
	pulumirpc.UnimplementedEngineServer
}

func (engine) Log(context.Context, *pulumirpc.LogRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, nil
}

func (engine) SetRootResource(context.Context, *pulumirpc.SetRootResourceRequest) (*pulumirpc.SetRootResourceResponse, error) {
	return &pulumirpc.SetRootResourceResponse{}, nil
}
