package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// side builds the commands that do a job, one after another, given an empty directory. Building is not timed.
type side func(out string) []*exec.Cmd

// benchmarkRow is one job on one input.
type benchmarkRow struct {
	job, input string
	ownSide    side
	// peerLabel names what the job is compared with. Rows that give the same name and input share one measurement.
	peerLabel string
	peerSide  side
	// baseline, if set, is the part of the job that both sides share. Its time is subtracted from each, which must be one command.
	baseline side
	// minTimeRatio and minMemoryRatio are the goals for the peer's time and memory, divided by ours.
	minTimeRatio, minMemoryRatio float64
	// maxMegabytes limits our memory, unless it is zero.
	maxMegabytes float64
}

type sample struct{ seconds, megabytes float64 }

// printReport measures a row, prints it, and reports whether it met its goal.
func (b *bench) printReport(r benchmarkRow) bool {
	key := r.peerLabel + " " + r.input
	var ours sample
	if r.baseline != nil {
		ours, b.peers[key] = b.measureAboveBaseline(r)
	} else {
		ours = b.measureSide(r.ownSide)
	}
	line := fmt.Sprintf("| %s | %s | %s | %.0f |", r.job, r.input, formatNumber(ours.seconds), ours.megabytes)
	if r.peerSide == nil {
		fmt.Println(line, "| | | | |")
		return true
	}
	if _, measured := b.peers[key]; !measured {
		b.peers[key] = b.measureSide(r.peerSide)
	}
	theirs := b.peers[key]
	met := theirs.seconds >= r.minTimeRatio*ours.seconds && theirs.megabytes >= r.minMemoryRatio*ours.megabytes && (r.maxMegabytes == 0 || ours.megabytes < r.maxMegabytes)
	fmt.Println(line, fmt.Sprintf("%s | %s | %.0f | %s | %s |", r.peerLabel, formatNumber(theirs.seconds), theirs.megabytes, formatNumber(theirs.seconds/ours.seconds), r.formatGoal(met)))
	return met
}

func (r benchmarkRow) formatGoal(met bool) string {
	var goals []string
	switch {
	case r.minTimeRatio >= 1:
		goals = append(goals, fmt.Sprintf("%g× speed", r.minTimeRatio))
	case r.minTimeRatio > 0:
		goals = append(goals, fmt.Sprintf("at most %.3g× time", 1/r.minTimeRatio))
	default:
		return ""
	}
	if r.minMemoryRatio > 0 {
		goals = append(goals, fmt.Sprintf("at most %.3g× memory", 1/r.minMemoryRatio))
	}
	if r.maxMegabytes > 0 {
		goals = append(goals, fmt.Sprintf("under %g MB", r.maxMegabytes))
	}
	if met {
		return strings.Join(goals, ", ") + ": met"
	}
	return strings.Join(goals, ", ") + ": **missed**"
}

func formatNumber(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%#.3g", x)
}

// ownTimeFileName names the file in which a job that times only a part of itself leaves the seconds.
const ownTimeFileName = "own-time"

// measureSide returns the median run. It stops repeating once the runs have taken a few seconds in all.
func (b *bench) measureSide(s side) sample {
	var samples []sample
	for spent := 0.0; len(samples) < b.runCount && spent < 4; {
		out := b.TempDir()
		commands := s(out)
		// Otherwise one run pays for writing out the files of the one before.
		syscall.Sync()
		var total sample
		for _, command := range commands {
			one := b.measureCommand(command)
			total = sample{total.seconds + one.seconds, max(total.megabytes, one.megabytes)}
		}
		spent += total.seconds
		for name, figure := range map[string]*float64{ownTimeFileName: &total.seconds, ownMemory: &total.megabytes} {
			if text, err := os.ReadFile(filepath.Join(out, name)); err == nil {
				_, err = fmt.Sscan(string(text), figure)
				harness.Must(b, err)
			}
		}
		samples = append(samples, total)
		defer func() { harness.Must(b, os.RemoveAll(out)) }()
	}
	return findMedian(samples)
}

// measureCommand starts a command from a fresh process, because a child's peak memory starts at its parent's.
func (b *bench) measureCommand(command *exec.Cmd) (s sample) {
	fresh := b.newSelfCommand(append([]string{"measure", command.Path}, command.Args[1:]...)...)
	fresh.Dir, fresh.Env = command.Dir, command.Env
	_, err := fmt.Sscan(harness.ReadOutput(b, fresh), &s.seconds, &s.megabytes)
	harness.Must(b, err)
	return s
}

func (b *bench) newSelfCommand(args ...string) *exec.Cmd {
	program, err := os.Executable()
	harness.Must(b, err)
	return harness.NewCommand("", program, args...)
}

func measureChild(b *bench, args []string) {
	command := exec.Command(args[0], args[1:]...)
	command.Stderr = os.Stderr
	start := time.Now()
	harness.Must(b, command.Run())
	fmt.Println(time.Since(start).Seconds(), float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
}

// measureAboveBaseline returns the median time by which each side exceeds the baseline. The machine's speed drifts by more
// than that difference, so each run of a side is compared with the mean of the baseline's runs just before and after it.
func (b *bench) measureAboveBaseline(r benchmarkRow) (ours, theirs sample) {
	run := func(s side) sample { return b.measureCommand(s(b.TempDir())[0]) }
	sides := []side{r.ownSide, r.peerSide}
	// The first runs build the inputs and fill the caches.
	for _, s := range sides {
		run(s)
	}
	syscall.Sync()
	differences, before := make([][]sample, len(sides)), run(r.baseline)
	for range b.runCount {
		for i, s := range sides {
			measured, after := run(s), run(r.baseline)
			measured.seconds -= (before.seconds + after.seconds) / 2
			differences[i], before = append(differences[i], measured), after
		}
	}
	return findMedian(differences[0]), findMedian(differences[1])
}

// findMedian returns the sample with the median time, or the faster of the two in the middle.
func findMedian(samples []sample) sample {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.seconds, b.seconds) })
	return samples[(len(samples)-1)/2]
}
