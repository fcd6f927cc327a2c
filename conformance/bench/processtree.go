package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// ownMemory names the file in which a job that measures its own memory leaves the megabytes.
const ownMemory = "own-memory"

// sumProcessMemory wraps command, so that its memory is that of all its processes together.
func (b *bench) sumProcessMemory(command *exec.Cmd, out string) *exec.Cmd {
	wrapped := b.newSelfCommand(append([]string{"sum-memory", filepath.Join(out, ownMemory)}, command.Args...)...)
	wrapped.Dir, wrapped.Env = command.Dir, command.Env
	return wrapped
}

// sumChildMemory runs args[1:], and writes to the file args[0] the greatest sum of the peak resident sizes of the
// processes that run at one time. A page that several of them share counts for each.
func sumChildMemory(b *bench, args []string) {
	const samplingInterval = 500 * time.Millisecond
	command := exec.Command(args[1], args[2:]...)
	command.Stderr = os.Stderr
	harness.Must(b, command.Start())
	exited := make(chan error)
	go func() { exited <- command.Wait() }()
	for peakKilobytes := 0; ; {
		peakKilobytes = max(peakKilobytes, sumPeakKilobytes(strconv.Itoa(command.Process.Pid)))
		select {
		case err := <-exited:
			harness.Must(b, err)
			harness.WriteFile(b, args[0], fmt.Sprint(peakKilobytes/1024))
			return
		case <-time.After(samplingInterval):
		}
	}
}

// sumPeakKilobytes returns the peak resident size of a process plus those of its descendants. One that has exited counts as zero.
func sumPeakKilobytes(processID string) (kilobytes int) {
	status, _ := os.ReadFile("/proc/" + processID + "/status")
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(peak, &kilobytes)
	lists, _ := filepath.Glob("/proc/" + processID + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			kilobytes += sumPeakKilobytes(child)
		}
	}
	return kilobytes
}
