package main

import (
	"os/exec"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// listProbingRows time a first probe, and a diff from the cache.
func (b *bench) listProbingRows() []benchmarkRow {
	const older, newer = "aws-5.100.0", "aws-6.24.0"
	const maxMegabytes = 4000
	useCache := func(command *exec.Cmd, directory string) *exec.Cmd {
		command.Env = append(command.Env, "XDG_CACHE_HOME="+directory, "HOME="+directory)
		return command
	}
	newDiff := func(out string) *exec.Cmd {
		return harness.NewCommand("", harness.BuildSchemadiff(b), harness.FindProviderBinary(b, older), harness.FindProviderBinary(b, newer), "--output", out+"/changes")
	}
	return []benchmarkRow{{
		job: "first probe", input: newer, minTimeRatio: 1.0 / 20, maxMegabytes: maxMegabytes,
		ownSide: func(out string) []*exec.Cmd {
			binary := harness.FindProviderBinary(b, newer)
			command := harness.NewCommand("", harness.BuildSchemadiff(b), binary, binary, "--output", out+"/changes")
			return newCommandList(b.sumProcessMemory(useCache(command, out), out))
		},
		peerLabel: "tofu providers schema -json",
		peerSide: func(string) []*exec.Cmd {
			return newCommandList(harness.PrepareDump(b, harness.FindProviderBinary(b, newer)))
		},
	}, {
		job: "schemadiff of probed binaries, cached", input: "aws 5.100.0 to 6.24.0", minTimeRatio: 1.0 / 2,
		ownSide: func(out string) []*exec.Cmd {
			// The user's cache saves the two probes in a later run.
			b.getOrBuildInput("probe cache", func(directory string) string { return harness.ReadOutput(b, newDiff(directory)) })
			return newCommandList(newDiff(out))
		},
		peerLabel: "schemadiff of their dumps", peerSide: b.newSchemadiffSide(b.getDumpPath(older), b.getDumpPath(newer)),
	}}
}
