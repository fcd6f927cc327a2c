// Command bench times whole processes, ours beside the peers', and prints a Markdown table.
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
)

// helperCommands are the jobs for which the program starts itself again.
var helperCommands = map[string]func(b *bench, args []string){
	"measure": measureChild, "sum-memory": sumChildMemory, "api": callAPI, "edit": editCopy, "multiply": multiplyDump,
}

func main() {
	pattern := flag.String("run", ".", "run only the rows whose job and input match")
	runs := flag.Int("runs", 15, "how often to run each side at most; a slow side runs once")
	flag.Parse()
	b := &bench{runCount: *runs, inputs: map[string]string{}, peers: map[string]sample{}}
	if helper := helperCommands[flag.Arg(0)]; helper != nil {
		helper(b, flag.Args()[1:])
		b.exitWithStatus(0)
	}
	expected, err := regexp.Compile(*pattern)
	if err != nil {
		b.Fatalf("%v", err)
	}
	fmt.Println("| Job | Input | Seconds | Peak MB | Beside | Seconds | Peak MB | Times faster | Goal |")
	fmt.Println("|---|---|--:|--:|---|--:|--:|--:|---|")
	missed := 0
	for _, r := range slices.Concat(b.listGenerationRows(), b.listCommandRows(), b.listDiffRows(), b.listUsedByRows(), b.listScaleRows(), b.listFirstUseRows(), b.listProbingRows(), b.listProviderRows()) {
		if expected.MatchString(r.job+" "+r.input) && !b.printReport(r) {
			missed++
		}
	}
	if missed > 0 {
		b.Fatalf("%d rows missed their goal", missed)
	}
	b.exitWithStatus(0)
}

// bench is one run of the benchmarks. It implements harness.T.
type bench struct {
	runCount int
	scratch  string
	// inputs holds the path of each input that has been built, and peers what each peer took, by name.
	inputs map[string]string
	peers  map[string]sample
}

func (b *bench) Helper() {}

func (b *bench) Fatalf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
	b.exitWithStatus(1)
}

func (b *bench) TempDir() string {
	var err error
	if b.scratch == "" {
		b.scratch, err = os.MkdirTemp("", "schemagen-bench-")
	}
	dir := b.scratch
	if err == nil {
		dir, err = os.MkdirTemp(b.scratch, "")
	}
	if err != nil {
		b.Fatalf("%v", err)
	}
	return dir
}

func (b *bench) exitWithStatus(status int) {
	_ = os.RemoveAll(b.scratch)
	os.Exit(status)
}
