//go:build unix && !linux

package sandbox

import (
	"os"
	"os/exec"
	"syscall"
)

func newProcessAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// watchGroup has a watchdog kill leader's process group when this process ends, or when killGroup is called.
// The watchdog is a member of the group, and waits for the end of a pipe that only this process can write to.
func watchGroup(leader *os.Process) (killGroup func(), err error) {
	watchdog := exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Pid}
	pipe, err := watchdog.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := watchdog.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = pipe.Close()
		_ = watchdog.Wait() // It reports the watchdog's own signal.
	}, nil
}
