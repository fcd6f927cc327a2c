package testprovider

import (
	"os/exec"
	"syscall"
)

// requestOwnGroup has child try to leave the provider's process group.
func requestOwnGroup(child *exec.Cmd) { child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
