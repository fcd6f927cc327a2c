// Package plugin is a client of Terraform's provider protocols 5 and 6.
// It has no call that applies, reads or imports a resource, or that invokes an action.
package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/schemagen/schemagen/internal/probe/sandbox"
	"github.com/schemagen/schemagen/internal/probe/scratch"
)

const (
	defaultHeapMegabytes = 750
	startTimeout         = 2 * time.Minute
	// maxTemporaryPathLength reserves space for a socket's name within the 104 bytes of a Unix socket address.
	maxTemporaryPathLength = 64
	// flowControlWindow is fixed, because gRPC's dynamic window costs a ping for each reply.
	flowControlWindow = 1 << 24
)

// Client is one running provider process.
type Client struct {
	// Protocol is 5 or 6.
	Protocol int
	// Home is the process's temporary home directory and working directory.
	Home string

	directory  *scratch.Directory
	host       *goplugin.Client
	runner     *sandboxRunner
	connection *grpc.ClientConn
	// trace is the standard error of a traced process, and traceOffset the length that has been read.
	trace       *os.File
	traceOffset int64
}

// StartOptions configure a provider process.
type StartOptions struct {
	// IsIsolated denies the process all network access.
	IsIsolated bool
	// IsTraced turns on the plugin framework's trace log; see [Client.ReadTrace].
	IsTraced bool
	// HeapMegabytes is the soft limit on the memory of a provider written in Go. Zero selects a default.
	HeapMegabytes int
	// Environment holds additional variables, as NAME=VALUE.
	Environment []string
	// Commands holds scripts by name. They are the only commands on the process's PATH.
	Commands map[string][]byte
}

// Start runs a provider with a temporary home and none of this process's environment.
// The caller must call [Client.Close].
func Start(ctx context.Context, executable string, options StartOptions) (*Client, error) {
	parent := os.TempDir()
	if len(parent) > maxTemporaryPathLength && runtime.GOOS != "windows" {
		parent = "/tmp"
	}
	directory, err := scratch.Create(parent)
	if err != nil {
		return nil, err
	}
	home := directory.Path
	c := &Client{Home: home, directory: directory, runner: &sandboxRunner{isIsolated: options.IsIsolated}}
	environment, stderr := append(buildEnvironment(home), options.Environment...), io.Writer(&c.runner.stderr)
	environment = append(environment, fmt.Sprintf("GOMEMLIMIT=%dMiB", cmp.Or(options.HeapMegabytes, defaultHeapMegabytes)))
	if len(options.Commands) > 0 {
		environment = append(environment, "PATH="+home)
	}
	for name, script := range options.Commands {
		if err := writeScript(filepath.Join(home, name), script); err != nil {
			directory.Remove()
			return nil, err
		}
	}
	if options.IsTraced {
		// Unlike a pipe, a file has all of a call's log by the time of its reply.
		if c.trace, err = os.CreateTemp(home, "trace"); err != nil {
			directory.Remove()
			return nil, err
		}
		environment, stderr = append(environment, "TF_LOG_SDK_FRAMEWORK=trace"), c.trace
	}
	plugins := goplugin.PluginSet{"provider": connectionPlugin{}}
	c.host = goplugin.NewClient(&goplugin.ClientConfig{
		MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
		MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		VersionedPlugins: map[int]goplugin.PluginSet{5: plugins, 6: plugins},
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC},
		SkipHostEnv:      true,
		StartTimeout:     startTimeout,
		Logger:           hclog.NewNullLogger(),
		UnixSocketConfig: &goplugin.UnixSocketConfig{TempDir: home},
		GRPCDialOptions:  []grpc.DialOption{grpc.WithStaticStreamWindowSize(flowControlWindow), grpc.WithStaticConnWindowSize(flowControlWindow)},
		RunnerFunc: func(_ hclog.Logger, handshake *exec.Cmd, _ string) (runner.Runner, error) {
			c.runner.command = exec.CommandContext(ctx, executable)
			c.runner.command.Dir, c.runner.command.Stderr = home, stderr
			c.runner.command.Env = slices.Concat(handshake.Env, environment)
			return c.runner, nil
		},
	})
	if err := c.connectToProvider(); err != nil {
		c.Close()
		// go-plugin follows its first line with advice for the authors of hosts.
		summary, _, _ := strings.Cut(err.Error(), "\n")
		return nil, errors.New(strings.TrimSpace(summary + "\n" + string(c.runner.stderr)))
	}
	return c, nil
}

// writeScript excludes forks, because a file cannot be executed while a child holds it open for writing.
func writeScript(path string, script []byte) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, script, 0o700)
}

func buildEnvironment(home string) []string {
	// Logging and garbage collection would cost a provider more than the calls do, and each core has a process of its own.
	environment := []string{"TF_LOG_SDK=off", "TF_LOG_SDK_PROTO=off", "TF_LOG_SDK_FRAMEWORK=off", "TF_LOG_SDK_HELPER_SCHEMA=off", "TF_LOG_SDK_MUX=off"}
	environment = append(environment, "GOMAXPROCS=1", "GOGC=800", "GODEBUG=gcstoptheworld=1,madvdontneed=0")
	// HTTP clients retry a failed name look-up for minutes. With a proxy whose port is out of range, they fail at once, before any socket.
	const invalidProxy = "http://no-network.invalid:99999"
	environment = append(environment, "HTTP_PROXY="+invalidProxy, "HTTPS_PROXY="+invalidProxy)
	directoryVariables := []string{"HOME", "TMPDIR", goplugin.EnvUnixSocketDir}
	if runtime.GOOS == "windows" {
		directoryVariables = []string{"USERPROFILE", "TMP", "TEMP"}
	}
	for _, name := range directoryVariables {
		environment = append(environment, name+"="+home)
	}
	return environment
}

func (c *Client) connectToProvider() error {
	protocol, err := c.host.Client()
	if err != nil {
		return err
	}
	c.Protocol, c.connection = c.host.NegotiatedVersion(), protocol.(*goplugin.GRPCClient).Conn
	return nil
}

// WithTimeout returns a context that ends when the provider has been idle, or has computed, for about timeout.
// Time that it spends waiting for a processor does not count, so a loaded machine gives the same results.
func (c *Client) WithTimeout(parent context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	const (
		checkCount = 4
		// idleDivisor gives the share of an interval that an idle process may use.
		idleDivisor = 200
	)
	ctx, cancel := context.WithCancel(parent)
	interval := timeout / checkCount
	timer := time.AfterFunc(interval, func() {
		defer cancel()
		start := c.runner.process.CPUTime()
		for previous, idleCount := start, 1; idleCount < checkCount && previous-start < timeout; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(interval):
			}
			current := c.runner.process.CPUTime()
			if current-previous <= interval/idleDivisor {
				idleCount++
			}
			previous = current
		}
	})
	return ctx, func() {
		timer.Stop()
		cancel()
	}
}

// ReadTrace returns what a traced provider has logged since the previous call.
func (c *Client) ReadTrace() []byte {
	log, _ := io.ReadAll(io.NewSectionReader(c.trace, c.traceOffset, math.MaxInt64-c.traceOffset))
	c.traceOffset += int64(len(log))
	return log
}

// Close kills the provider and removes its home.
func (c *Client) Close() {
	_ = c.runner.Kill(context.Background())
	c.host.Kill()
	if c.trace != nil {
		_ = c.trace.Close()
	}
	c.directory.Remove()
}

// method holds the names of one call in protocols 5 and 6.
type method struct{ protocol5, protocol6 string }

func (c *Client) invokeMethod(ctx context.Context, m method, request message) (reply message, err error) {
	name := m.protocol6
	if c.Protocol == 5 {
		name = m.protocol5
	}
	path := fmt.Sprintf("/tfplugin%d.Provider/%s", c.Protocol, name)
	err = c.connection.Invoke(ctx, path, request, &reply, grpc.ForceCodec(rawCodec{}), grpc.MaxCallRecvMsgSize(math.MaxInt32))
	return reply, err
}

// connectionPlugin only selects gRPC: the client uses the connection directly.
type connectionPlugin struct {
	goplugin.NetRPCUnsupportedPlugin
}

// sandboxRunner starts go-plugin's process through package sandbox.
type sandboxRunner struct {
	command    *exec.Cmd
	isIsolated bool
	process    *sandbox.Process
	stdout     io.ReadCloser
	stderr     prefixBuffer
}

func (r *sandboxRunner) Start(context.Context) (err error) {
	reader, writer := io.Pipe()
	r.stdout, r.command.Stdout = reader, writer
	if r.process, err = sandbox.Start(r.command, r.isIsolated); err != nil {
		return err
	}
	go func() {
		_ = r.process.Wait()
		_ = writer.Close()
	}()
	return nil
}

func (r *sandboxRunner) Kill(context.Context) error {
	if r.process != nil {
		_ = r.stdout.Close() // Output that nothing reads would block the wait.
		r.process.Kill()
	}
	return nil
}

func (r *sandboxRunner) ID() string {
	if r.process == nil {
		return ""
	}
	return strconv.Itoa(r.process.ID())
}

func (r *sandboxRunner) Wait(context.Context) error      { return r.process.Wait() }
func (r *sandboxRunner) Diagnose(context.Context) string { return "" }
func (r *sandboxRunner) Name() string                    { return r.command.Path }
func (r *sandboxRunner) Stdout() io.ReadCloser           { return r.stdout }
func (r *sandboxRunner) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }

func (r *sandboxRunner) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (r *sandboxRunner) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

// prefixBuffer keeps the start of a process's output, which explains a failure to start.
type prefixBuffer []byte

func (b *prefixBuffer) Write(data []byte) (int, error) {
	const limit = 1024
	*b = append(*b, data[:min(len(data), limit-len(*b))]...)
	return len(data), nil
}

// IsTimeout reports whether a call failed because its context ended.
func IsTimeout(err error) bool {
	return status.Code(err) == codes.DeadlineExceeded || status.Code(err) == codes.Canceled
}

// IsDisconnected reports whether a call failed because the provider's process has crashed.
func IsDisconnected(err error) bool { return status.Code(err) == codes.Unavailable }
