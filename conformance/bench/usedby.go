package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/upgrades"
	"github.com/schemagen/schemagen/internal/tfconfig"
)

const directoryCount = 1000

// listUsedByRows checks directories of configuration against two binaries whose probed facts are cached.
func (b *bench) listUsedByRows() []benchmarkRow {
	before, after := upgrades.Release{Name: "aws", Version: "5.100.0"}, upgrades.Release{Name: "aws", Version: "6.24.0"}
	newCheck := func(directory string) *exec.Cmd {
		return harness.NewCommand(directory, harness.BuildSchemadiff(b), before.FindBinary(b), after.FindBinary(b), "--used-by", "cases", "--output", "changes")
	}
	selectCases := sync.OnceValue(func() (valid []upgrades.Case) {
		cases := before.SelectRunnable(upgrades.ReadDocsExamples(b, b.getCorpusPath("docs", before.String())()))
		for i, errs := range before.Validate(b, cases) {
			if len(errs) == 0 && !cases[i].ConfiguresProvider() {
				valid = append(valid, cases[i])
			}
		}
		directory := b.TempDir()
		upgrades.WriteCases(b, filepath.Join(directory, "cases"), valid[:1])
		harness.ReadOutput(b, newCheck(directory))
		return valid[:directoryCount]
	})
	return append(b.listUsedByScaleRows(), benchmarkRow{
		job: "schemadiff --used-by", input: "1,000 directories, aws 5.100.0 to 6.24.0", minTimeRatio: 10,
		ownSide: func(out string) []*exec.Cmd {
			upgrades.WriteCases(b, filepath.Join(out, "cases"), selectCases())
			return newCommandList(newCheck(out))
		},
		peerLabel: "one tofu validate",
		peerSide:  func(out string) []*exec.Cmd { return newCommandList(after.PrepareValidation(b, out, selectCases())) },
	})
}

// listUsedByScaleRows check that ten times the schema and ten times the directories cost at most twelve times as much.
func (b *bench) listUsedByScaleRows() (rows []benchmarkRow) {
	const oldRelease, newRelease, growth = "aws-5.100.0", "aws-6.24.0", 1.0 / 12
	listCases := sync.OnceValue(func() []upgrades.Case {
		return slices.DeleteFunc(upgrades.ReadDocsExamples(b, b.getCorpusPath("docs", oldRelease)()), func(each upgrades.Case) bool {
			configuration := each.Files["main.tf"]
			_, err := tfconfig.Parse("main.tf", []byte(configuration))
			return err != nil || strings.Contains(configuration, "module \"")
		})[:directoryCount]
	})
	typeName := regexp.MustCompile(`\baws_\w+`)
	newSide := func(isTenfold bool, flags []string) side {
		return func(out string) []*exec.Cmd {
			cases, dumps := listCases(), []string{b.getDumpFile(oldRelease), b.getDumpFile(newRelease)}
			if isTenfold {
				dumps = []string{b.getDerivedInput("multiply", dumps[0], oldRelease+".json"), b.getDerivedInput("multiply", dumps[1], newRelease+".json")}
				for i := range 9 * directoryCount {
					// The suffix is that of a copy in multiplyDump.
					configuration := typeName.ReplaceAllString(cases[i%directoryCount].Files["main.tf"], "${0}_c"+strconv.Itoa(i/directoryCount))
					cases = append(cases, upgrades.Case{Files: map[string]string{"main.tf": configuration}})
				}
			}
			upgrades.WriteCases(b, filepath.Join(out, "cases"), cases)
			return newCommandList(harness.NewCommand(out, harness.BuildSchemadiff(b), slices.Concat(dumps, []string{"--used-by", "cases", "--output", "changes"}, flags)...))
		}
	}
	for _, flags := range [][]string{nil, {"--fix"}} {
		job := strings.Join(append([]string{"schemadiff --used-by"}, flags...), " ")
		rows = append(rows, benchmarkRow{
			job: job, input: "ten times aws, 10,000 directories", ownSide: newSide(true, flags),
			peerLabel: job + " on aws, 1,000 directories", peerSide: newSide(false, flags), minTimeRatio: growth, minMemoryRatio: growth,
		})
	}
	return rows
}
