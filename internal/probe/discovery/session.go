package discovery

import (
	"context"
	"fmt"
	"time"

	"github.com/schemagen/schemagen/internal/probe/plugin"
)

const (
	initializeTimeout = 5 * time.Minute
	// configureTimeoutFactor allows for the SDK, which checks every resource's schema when it is configured.
	configureTimeoutFactor = 6
)

// session is one provider process that serves one call at a time, so a crash has one cause. It restarts the process on demand.
type session struct {
	ctx     context.Context
	options *Options
	client  *plugin.Client
	// isTraced is that of [plugin.StartOptions].
	isTraced bool
	// isShared marks a result of [session.share].
	isShared bool
	// settings is the encoded provider configuration, or nil to leave the provider unconfigured.
	settings []byte
	// configureError is the provider's objection to the settings.
	configureError string
	// err is set once the provider cannot be started.
	err error
}

type callFunc func(context.Context, *plugin.Client) (*plugin.Reply, error)

// callProvider returns the call's error, after stopping a process that has crashed or exceeded timeout.
func (s *session) callProvider(timeout time.Duration, call callFunc) (*plugin.Reply, error) {
	s.startIfStopped()
	if s.err != nil {
		return nil, s.err
	}
	ctx, cancel := s.client.WithTimeout(s.ctx, timeout)
	defer cancel()
	reply, err := call(ctx, s.client)
	if !s.isShared && (plugin.IsTimeout(err) || plugin.IsDisconnected(err)) {
		s.closeProcess()
	}
	return reply, err
}

// share returns a copy of s for concurrent calls. It never stops the process, so the caller must close s after a failure.
func (s *session) share() *session {
	s.startIfStopped()
	shared := *s
	shared.isShared = true
	return &shared
}

func (s *session) startIfStopped() {
	if s.client == nil && s.err == nil {
		s.err = s.startProcess()
	}
}

func (s *session) startProcess() (err error) {
	process := s.options.Process
	process.IsTraced = s.isTraced
	if s.client, err = plugin.Start(s.ctx, s.options.Executable, process); err != nil {
		return fmt.Errorf("cannot restart the provider: %w", err)
	}
	if !s.options.IsSchemaOptional {
		initialize := func(ctx context.Context, c *plugin.Client) (*plugin.Reply, error) { return nil, c.Initialize(ctx) }
		if _, err := s.callProvider(initializeTimeout, initialize); err != nil {
			return fmt.Errorf("cannot initialise the restarted provider: %w", err)
		}
	}
	if s.settings == nil {
		return nil
	}
	reply, err := s.callProvider(configureTimeoutFactor*s.options.CallTimeout, func(ctx context.Context, c *plugin.Client) (*plugin.Reply, error) {
		return c.Configure(ctx, s.settings)
	})
	if err == nil {
		s.configureError = reply.ErrorText()
		return nil
	}
	// Most resources can be planned without configuration.
	s.closeProcess()
	s.settings, s.configureError = nil, err.Error()
	return s.startProcess()
}

func (s *session) closeProcess() {
	if s.client != nil {
		s.client.Close()
		s.client = nil
	}
}
