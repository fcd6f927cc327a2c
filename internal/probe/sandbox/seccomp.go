//go:build linux && (amd64 || arm64)

package sandbox

import (
	"fmt"
	"os/exec"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Offsets in the kernel's struct seccomp_data. An argument's low word comes first on both architectures.
const (
	numberOffset       = 0
	architectureOffset = 4
	domainOffset       = 16
	typeOffset         = 24
	// groupHighOffset is the high word of setpgid's second argument.
	groupHighOffset = 28

	// x32Bit marks a system call of the x32 ABI, which has other numbers.
	x32Bit = 0x40000000
	// socketTypeMask removes SOCK_NONBLOCK and SOCK_CLOEXEC.
	socketTypeMask = 0xf
	// leaderMarker, in the high word of a group id, identifies the setpgid that creates the command's group. The kernel reads only the low word.
	leaderMarker = 1
)

// buildFilter allows only Unix stream sockets, and no connect: a plugin listens, and its host connects.
// That also excludes local daemons that would relay a request, such as a resolver or a container engine.
func buildFilter() []unix.SockFilter {
	architecture := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	jumpIfEqual := func(value uint32, skipIfTrue, skipIfFalse uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jt: skipIfTrue, Jf: skipIfFalse}
	}
	deny := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)}
	allow := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}
	ignore := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO}

	filter := []unix.SockFilter{
		load(architectureOffset), jumpIfEqual(architecture, 1, 0), deny,
		load(numberOffset), {Code: unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K, K: x32Bit, Jf: 1}, deny,
	}
	// io_uring opens sockets without these system calls, ptrace and pidfd_getfd use another process's, and setsid leaves the process group.
	for _, number := range []uint32{unix.SYS_CONNECT, unix.SYS_IO_URING_SETUP, unix.SYS_PTRACE, unix.SYS_PIDFD_GETFD, unix.SYS_SETSID} {
		filter = append(filter, jumpIfEqual(number, 0, 1), deny)
	}
	// Any other setpgid succeeds without effect, so that a descendant stays in the group.
	filter = append(filter, jumpIfEqual(unix.SYS_SETPGID, 0, 4), load(groupHighOffset), jumpIfEqual(leaderMarker, 0, 1), allow, ignore)
	return append(filter,
		jumpIfEqual(unix.SYS_SOCKET, 2, 0), jumpIfEqual(unix.SYS_SOCKETPAIR, 1, 0), allow,
		load(domainOffset), jumpIfEqual(unix.AF_UNIX, 1, 0), deny,
		load(typeOffset), unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: socketTypeMask},
		jumpIfEqual(unix.SOCK_STREAM, 1, 0), deny, allow,
	)
}

func isolateCommand(command *exec.Cmd) error {
	command.SysProcAttr.Pgid = leaderMarker << 32
	return installFilter()
}

// installFilter filters the calling thread, which must be locked. A child inherits the filter.
func installFilter() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("cannot set no_new_privs: %w", err)
	}
	filter := buildFilter()
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return fmt.Errorf("cannot install a seccomp filter: %w", errno)
	}
	return nil
}

func dialInSandbox(address string) (connected bool, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread() // The filtered thread ends with the goroutine.
		err = installFilter()
		connected = err == nil && dialAddress(address) == nil
	}()
	<-done
	return connected, err
}
