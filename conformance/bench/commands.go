package main

import (
	"os/exec"
	"slices"
	"strings"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func (b *bench) newCommandRow(job, input string, args func(out string) []string) benchmarkRow {
	return benchmarkRow{job: job, input: input, ownSide: func(out string) []*exec.Cmd { return b.newSchemagenCommands(args(out)...) }}
}

// listCommandRows cover every command of schemagen, on a small and a large input.
func (b *bench) listCommandRows() (rows []benchmarkRow) {
	for _, release := range []string{smallProvider, azurerm} {
		regenerate := func(job string, flags ...string) benchmarkRow {
			return b.newCommandRow(job, release, func(string) []string {
				tree := b.getGeneratedSDK(b.getDumpFile(release), "cdktf-typescript") + "/.."
				return append([]string{"generate", b.getDumpFile(release), "--target", "cdktf-typescript", "--out", tree}, flags...)
			})
		}
		rows = append(rows, regenerate("cdktf-typescript, nothing to change"), regenerate("cdktf-typescript --check", "--check"))
		importRow := b.newCommandRow("import", release, func(out string) []string { return []string{"import", b.getDumpFile(release), "--out", out} })
		rows = append(rows, b.newAPIRow(importRow, "import", func() []string { return []string{b.getDumpFile(release)} }))
		for _, command := range []string{"check", "fmt"} {
			commandRow := b.newCommandRow(command, release, func(string) []string { return []string{command, b.getCanonicalSchema(release)} })
			rows = append(rows, b.newAPIRow(commandRow, command, func() []string { return []string{b.getCanonicalSchema(release)} }))
		}
		for _, target := range schemagen.Targets() {
			commandRow := benchmarkRow{job: target, input: release, ownSide: b.newGenerateCommands(b.getDumpPath(release), target)}
			rows = append(rows, b.newAPIRow(commandRow, "generate", func() []string { return []string{b.getDumpFile(release), target} }))
		}
	}
	initRow := b.newCommandRow("init", "nothing", func(out string) []string { return []string{"init", out + "/cloud"} })
	return slices.Concat(rows, []benchmarkRow{initRow}, b.listSourceRows())
}

// listSourceRows cover the sources and flags that no other row does.
func (b *bench) listSourceRows() (rows []benchmarkRow) {
	for _, name := range []string{"random", "vault"} {
		for _, flags := range [][]string{{"--no-probe"}, nil} {
			rows = append(rows, benchmarkRow{job: strings.Join(append([]string{"import a binary"}, flags...), " "), input: name, ownSide: func(out string) []*exec.Cmd {
				commands := b.newSchemagenCommands(append([]string{"import", b.getProviderBinary(name), "--out", out + "/schema"}, flags...)...)
				// Every run is a first probe.
				commands[0].Env = append(commands[0].Env, "XDG_CACHE_HOME="+out+"/cache")
				return commands
			}})
		}
	}
	for _, release := range []string{"command-1.2.1", "kubernetes-3.19.4"} {
		rows = append(rows, b.newCommandRow("three Pulumi SDKs --adopt", release, func(out string) []string {
			schema := harness.GetCorpusPath(b, "published", release+".json")
			args := []string{"generate", schema, "--adopt", "--package-version", "1.0.0"}
			for _, language := range pulumiLanguages {
				harness.Run(b, "", harness.BuildPeer(b, "pulumigen"), language, schema, out+"/"+language)
				args = append(args, "--target", "pulumi-"+language+"="+out+"/"+language)
			}
			return args
		}))
	}
	for _, release := range []string{smallProvider, azurerm} {
		rows = append(rows, b.newCommandRow("check --docs", release, func(string) []string {
			return []string{"check", b.getDumpFile(release), "--docs", harness.GetCorpusPath(b, "docs", release)}
		}))
	}
	return rows
}
