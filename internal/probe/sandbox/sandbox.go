// Package sandbox starts processes that have no network access and do not outlive their parent.
package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"time"
)

const dialTimeout = 5 * time.Second

// Process is a running command, in a process group of its own.
type Process struct {
	command    *exec.Cmd
	exitSignal chan struct{}
	err        error
}

// Start starts command. If isolated is true, the command and its descendants cannot open a connection.
func Start(command *exec.Cmd, isolated bool) (*Process, error) {
	p := &Process{command: command, exitSignal: make(chan struct{})}
	command.SysProcAttr = newProcessAttributes()
	// A descendant that inherited a pipe must not block Wait.
	command.WaitDelay = time.Second
	started := make(chan error)
	go func() {
		defer close(p.exitSignal)
		// The filter and the parent-death signal belong to this thread. It is never unlocked, so it ends with the goroutine.
		runtime.LockOSThread()
		killGroup, err := startGroup(command, isolated)
		started <- err
		if err == nil {
			p.err = command.Wait()
			killGroup()
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

func startGroup(command *exec.Cmd, isolated bool) (killGroup func(), err error) {
	if isolated {
		if err := isolateCommand(command); err != nil {
			return nil, err
		}
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	if killGroup, err = watchGroup(command.Process); err != nil {
		_, _ = command.Process.Kill(), command.Wait()
		return nil, fmt.Errorf("cannot watch the process group of %s: %w", command.Path, err)
	}
	return killGroup, nil
}

// ID returns the process id.
func (p *Process) ID() int { return p.command.Process.Pid }

// Wait blocks until the process has exited, and returns its exit error.
func (p *Process) Wait() error {
	<-p.exitSignal
	return p.err
}

// Kill terminates the process and its descendants, and waits for the process.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // It fails only when the process has already exited.
	<-p.exitSignal
}

// VerifyIsolation returns nil if a loopback listener of its own is reachable without isolation and unreachable with it.
func VerifyIsolation() error {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return fmt.Errorf("cannot listen on the loopback interface: %w", err)
	}
	defer func() { _ = listener.Close() }()
	address := listener.Addr().String()
	if err := dialAddress(address); err != nil {
		return fmt.Errorf("cannot connect to the loopback listener without isolation: %w", err)
	}
	connected, err := dialInSandbox(address)
	if err == nil && connected {
		err = errors.New("an isolated connection reached the loopback listener")
	}
	return err
}

func dialAddress(address string) error {
	connection, err := net.DialTimeout("tcp4", address, dialTimeout)
	if err != nil {
		return err
	}
	return connection.Close()
}
