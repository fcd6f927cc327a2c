package sandbox

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func newProcessAttributes() *syscall.SysProcAttr {
	// The parent-death signal covers the time until watchGroup returns.
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// watchGroup has the kernel kill leader's process group when this process ends, or when killGroup is called.
// Closing one end of a pipe signals the owner of the other end. Both ends are set up, because either may be closed first.
func watchGroup(leader *os.Process) (killGroup func(), err error) {
	var pipe [2]int
	if err := unix.Pipe2(pipe[:], unix.O_CLOEXEC); err != nil {
		return nil, err
	}
	for _, descriptor := range pipe {
		_, ownerErr := unix.FcntlInt(uintptr(descriptor), unix.F_SETOWN, -leader.Pid)
		_, signalErr := unix.FcntlInt(uintptr(descriptor), unix.F_SETSIG, int(unix.SIGKILL))
		_, flagErr := unix.FcntlInt(uintptr(descriptor), unix.F_SETFL, unix.O_ASYNC)
		err = errors.Join(err, ownerErr, signalErr, flagErr)
	}
	killGroup = func() {
		_ = unix.Kill(-leader.Pid, unix.SIGKILL) // It fails when the group is empty.
		_, _ = unix.Close(pipe[0]), unix.Close(pipe[1])
	}
	if err != nil {
		killGroup()
		return nil, err
	}
	return killGroup, nil
}
