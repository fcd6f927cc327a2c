package sandbox

import (
	"fmt"
	"net"
	"os/exec"
)

const (
	sandboxExec = "/usr/bin/sandbox-exec"
	netcat      = "/usr/bin/nc"
	// A plugin listens on a Unix socket, and its host connects.
	profile = `(version 1) (allow default) (deny network-outbound) (deny network-bind network-inbound (local ip "*:*"))`
)

func isolateCommand(command *exec.Cmd) error {
	command.Args = append([]string{sandboxExec, "-p", profile, command.Path}, command.Args[1:]...)
	command.Path = sandboxExec
	return nil
}

func dialInSandbox(address string) (connected bool, err error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return false, err
	}
	// These two runs show that a failure of the third is the sandbox's doing.
	if err := exec.Command(netcat, "-z", host, port).Run(); err != nil {
		return false, fmt.Errorf("%s cannot connect to the loopback listener without isolation: %w", netcat, err)
	}
	if err := exec.Command(sandboxExec, "-p", profile, "/usr/bin/true").Run(); err != nil {
		return false, fmt.Errorf("%s cannot apply the profile: %w", sandboxExec, err)
	}
	process, err := Start(exec.Command(netcat, "-z", host, port), true)
	if err != nil {
		return false, err
	}
	return process.Wait() == nil, nil
}
